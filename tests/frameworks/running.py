"""Starts each framework's own A2A server, from the environment that `make frameworks` installs.

To try another version, change its line in requirements/NAME.in and run `make framework-pins`.
"""

import asyncio
import json
import shutil
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp

from tests.frameworks.manual import write_examples
from tests.support.ports import free_port
from threadesk.adapters.runtime.process import bind

SERVERS = Path(__file__).parent / "servers"
ENVIRONMENTS = Path(__file__).parents[2] / ".tools" / "frameworks"
PASSWORD = "swordfish-7391"  # in the raw result of the tool `lookup`
CALLER_TOKEN = "b7e1c94a0d52f8366ac1e07d9f43"
START_SECONDS = 180

# Without these, the frameworks look for cloud credentials and send telemetry.
OFFLINE = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "NO_GCE_CHECK": "true",
    "OTEL_SDK_DISABLED": "true",
    "LANGSMITH_TRACING": "false",
    "LANGGRAPH_CLI_NO_ANALYTICS": "1",
    "LANGGRAPH_NO_VERSION_CHECK": "1",
    "AGNO_TELEMETRY": "false",
    "DO_NOT_TRACK": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
}


@dataclass(frozen=True)
class Program:
    environment: str
    command: str


@dataclass(frozen=True)
class Framework:
    program: Program
    path: str = ""  # of the agent on its server
    graph: str | None = None  # LangGraph's server gives each graph a path of its own


LANGGRAPH = Program("langgraph", "langgraph dev --no-browser --no-reload --host 127.0.0.1 --port {port}")
FRAMEWORKS = {
    "adk": Framework(Program("adk", "python adk_server.py")),
    "adk-newer": Framework(Program("adk", "python adk_server.py newer")),
    "langgraph-interrupt": Framework(LANGGRAPH, graph="interrupt"),
    "langgraph-middleware": Framework(LANGGRAPH, graph="middleware"),
    "strands": Framework(Program("strands", "python strands_server.py")),
    "kagent": Framework(Program("kagent", "python kagent_server.py")),
    "agno": Framework(Program("agno", "python agno_server.py"), path="/a2a/agents/shop"),
    "pydantic-ai": Framework(Program("pydantic-ai", "python pydantic_ai_server.py")),
}
# Only the tests that name these run against them.
VARIANTS = {
    "langgraph-per-call": Framework(LANGGRAPH, graph="per_call"),
    "adk-manual": Framework(Program("adk", "python adk_agent.py")),
    "strands-manual": Framework(Program("strands", "python strands_agent.py")),
    "agno-caller": Framework(Program("agno", "python agno_agent.py"), path="/a2a/agents/shop"),
    "pydantic-ai-caller": Framework(Program("pydantic-ai", "python pydantic_ai_agent.py")),
}
SERVED = FRAMEWORKS | VARIANTS


@dataclass
class Server:
    url: str
    folder: Path


@dataclass
class Agent:
    name: str  # a key of SERVED
    url: str
    refund_log: Path

    @property
    def refunds(self):
        """The arguments of each real run of the guarded tool."""
        return [json.loads(line) for line in self.refund_log.read_text().splitlines()]


class Servers(AsyncExitStack):
    """Starts a server when it is first needed, and ends them all on exit."""

    def __init__(self, folder, model_url, oauth_url):
        super().__init__()
        self._folder = folder
        self._model_url = model_url
        self._oauth_url = oauth_url
        self._running = {}
        self.bot_port = free_port()  # a server outlives each test's bot, so they all listen here

    async def agent(self, name):
        """The framework's agent, with an empty log of refunds."""
        framework = SERVED[name]
        if framework.program not in self._running:
            self._running[framework.program] = await self._start(framework.program, self._folder / name)
        server = self._running[framework.program]
        path = await _graph_path(server.url, framework.graph) if framework.graph else framework.path
        refund_log = server.folder / "refunds.jsonl"
        refund_log.write_text("")
        return Agent(name, server.url + path, refund_log)

    async def _start(self, program, folder):
        # The servers write files beside their programs.
        shutil.copytree(SERVERS, folder, dirs_exist_ok=True)
        write_examples(folder)
        with bind(0) as probe:
            port = probe.getsockname()[1]
        executable, *arguments = program.command.format(port=port).split()
        programs = ENVIRONMENTS / program.environment / "bin"
        assert programs.exists(), f"{program.environment} is not installed. Run `make frameworks`."
        log_path = folder / "server.log"
        with log_path.open("w") as log:
            process = await asyncio.create_subprocess_exec(
                programs / executable,
                *arguments,
                env=self._env(folder, port),
                cwd=folder,
                stdout=log,
                stderr=log,
            )
        self.push_async_callback(_end, process)
        url = f"http://127.0.0.1:{port}"
        async with asyncio.timeout(START_SECONDS):
            while not await _answers(url):
                assert process.returncode is None, f"The server ended:\n{log_path.read_text()[-3000:]}"
                await asyncio.sleep(0.2)
        return Server(url, folder)

    def _env(self, folder, port):
        """Nothing is inherited, so no server can find a real credential."""
        return OFFLINE | {
            "HOME": str(folder),
            "PORT": str(port),
            "MODEL_URL": f"{self._model_url}/v1",
            "OAUTH_URL": self._oauth_url,
            "REFUND_LOG": str(folder / "refunds.jsonl"),
            "DATABASE_PASSWORD": PASSWORD,
            "THREADESK_URL": f"http://127.0.0.1:{self.bot_port}",
            "THREADESK_TOKEN": CALLER_TOKEN,
            "KAGENT_URL": self._model_url,  # required, but not called in local mode
            "KAGENT_NAME": "shop",
            "KAGENT_NAMESPACE": "tests",
        }


async def _answers(url):
    try:
        async with aiohttp.request("GET", url):
            return True
    except aiohttp.ClientConnectionError:
        return False


async def _graph_path(url, graph):
    async with aiohttp.request("POST", f"{url}/assistants/search", json={"graph_id": graph}) as response:
        [assistant] = await response.json()
    return f"/a2a/{assistant['assistant_id']}"


async def _end(process):
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()
