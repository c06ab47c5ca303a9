"""`threadesk demo`: runs the bot and its agents against the playground."""

import asyncio
import os
import shlex
from collections.abc import Sequence
from tempfile import TemporaryDirectory

from threadesk.adapters.playground import Playground
from threadesk.adapters.playground.model import REQUESTER
from threadesk.adapters.runtime.process import bind
from threadesk.bot.cli.supervisor import supervise
from threadesk.config.bot import EXAMPLE, WITH_EXAMPLE, load_bot
from threadesk.config.console import read_address

_UNTIDY = """def parsePort(text):
    try:
        return int(text)
    except:
        return None"""
_BUGGY = '''def median(values):
    """Return the middle of the values."""
    return sorted(values)[len(values) // 2]'''
EXAMPLES = [
    ("A vague request", "@threadesk abc"),
    ("Code to tidy", f'@threadesk review this\n```{_UNTIDY}```\nparsePort("80") == 80\nparsePort("x") == None'),
    ("Code with a bug", f"@threadesk review this\n```{_BUGGY}```\nmedian([1, 2, 3, 4]) == 2.5"),
    ("로그인 검증", "/desk 로그인 검증 함수를 만들어줘"),
]
REFUND = ("A tool call to approve", f"@threadesk {EXAMPLE.name}: order 1042 arrived with a chipped lid")


def _free_port(port: int) -> int:
    """The port itself, or another when it is taken."""
    try:
        with bind(port) as probe:
            return int(probe.getsockname()[1])
    except OSError:
        return _free_port(0)


async def _announce_console(home: str) -> None:
    while not (address := read_address()):  # noqa: ASYNC110 - another process writes it
        await asyncio.sleep(0.05)
    print(f"The web console is at {address.url}/#token={address.token}", flush=True)
    settings = [f"{name}=" for name in os.environ if name.startswith("DATABASE_URL")]
    settings.append(f"THREADESK_HOME={shlex.quote(home)}")
    print(f"Its data lasts until it stops. For the audit trail: {' '.join(settings)} threadesk audit", flush=True)


async def run_demo(port: int, bot_command: Sequence[str]) -> int:
    """Runs until it is cancelled, and returns the exit code."""
    # The playground forgets its threads when it stops, so the bot's data goes with them.
    with TemporaryDirectory(prefix="threadesk-demo-") as home:
        os.environ["THREADESK_HOME"] = home
        os.environ[WITH_EXAMPLE] = "1"
        agents = load_bot().agents
        examples = [REFUND, *EXAMPLES] if EXAMPLE in agents else EXAMPLES
        async with Playground(port=_free_port(port), examples=examples) as slack:
            slack.add_group_dm([REQUESTER, "UTEAMMATE", "ULEAD"])
            env = {name: value for name, value in os.environ.items() if not name.startswith(("SLACK_", "DATABASE_URL"))}
            env |= slack.env(socket_mode=True) | {"PORT": str(_free_port(0))}
            print(f"Open {slack.url} in a browser. Ctrl-C stops everything.", flush=True)
            print(f"For `threadesk approve`: THREADESK_URL=http://127.0.0.1:{env['PORT']}", flush=True)
            announcing = asyncio.create_task(_announce_console(home))
            try:
                return await supervise(agents, bot_command=bot_command, env=env)
            finally:
                announcing.cancel()
