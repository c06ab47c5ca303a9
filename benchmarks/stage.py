"""`threadesk up` or `threadesk bot` against a playground, on default settings, for a benchmark to measure."""

import asyncio
import os
import re
import sys
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import psutil

from tests.support.ports import free_port
from threadesk.adapters.playground import Playground

THREADESK = Path(sys.executable).with_name("threadesk")
PATIENCE = 120  # seconds for a start


def pasted(number: int) -> str:
    """A request that the chain takes to an approval card in one round."""
    return f'```def add_{number}(a, b):\n    """Add two numbers."""\n    return a + b```\nadd_{number}(2, 3) == 5'


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


@dataclass
class Stage:
    home: Path
    env: dict[str, str]  # also fit for another `threadesk` command beside it
    root: psutil.Process
    urls: dict[str, str]  # of the bot and each agent
    seconds_to_ready: float = 0.0

    @property
    def log(self) -> str:
        return (self.home / "stage.log").read_text()

    def family(self) -> dict[str, psutil.Process]:
        """By name: up, bot and each agent. The sandbox's processes are the reviewer's children."""
        if "up" not in self.root.cmdline():
            return {"bot": self.root}
        commands = {child: " ".join(child.cmdline()).split() for child in self.root.children()}
        return {"up": self.root} | {"bot" if "threadesk.bot" in c else c[-1]: child for child, c in commands.items()}


async def _ready(stage: Stage, process: asyncio.subprocess.Process) -> None:
    async with aiohttp.ClientSession(raise_for_status=True) as session:

        async def answer(url: str) -> None:
            while process.returncode is None:
                with suppress(aiohttp.ClientError):
                    async with session.get(f"{url}/readyz"):
                        return
                await asyncio.sleep(0.02)
            raise RuntimeError(f"threadesk ended by itself:\n{stage.log}")

        await answer(stage.urls["bot"])
        stage.urls |= dict(re.findall(r"^(\S+) +(http://\S+)  accepts from", stage.log, re.MULTILINE))
        for name, url in stage.urls.items():
            if name != "bot":
                await answer(url)


@asynccontextmanager
async def staged(
    slack: Playground,
    command: str = "up",
    *,
    home: Path | None = None,
    database_url: str | None = None,
    http: bool = False,
    env: Mapping[str, str] | None = None,
) -> AsyncIterator[Stage]:
    """Yields once every process answers /readyz. Without a `home`, a temporary one is made and removed."""
    with ExitStack() as stack:
        home = home or Path(stack.enter_context(TemporaryDirectory(prefix="threadesk-stage-")))
        port = free_port()
        whole = {"PATH": os.environ["PATH"], "HOME": str(home), "THREADESK_HOME": str(home), "PORT": str(port)}
        whole |= {"THREADESK_WEB_PORT": "0"} | slack.env(socket_mode=not http)
        whole |= ({"DATABASE_URL": database_url} if database_url else {}) | dict(env or {})
        log, url = stack.enter_context((home / "stage.log").open("w")), f"http://127.0.0.1:{port}"
        slack.events_url = f"{url}/slack/events" if http else None
        started = time.monotonic()
        process = await asyncio.create_subprocess_exec(THREADESK, command, env=whole, cwd=home, stdout=log, stderr=log)
        try:
            stage = Stage(home, whole, psutil.Process(process.pid), {"bot": url})
            await asyncio.wait_for(_ready(stage, process), PATIENCE)
            stage.seconds_to_ready = time.monotonic() - started
            yield stage
        finally:
            with suppress(ProcessLookupError):
                process.terminate()
            try:
                await asyncio.wait_for(process.wait(), 30)
            except TimeoutError:
                process.kill()
                await process.wait()
