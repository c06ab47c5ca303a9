"""`up` against the playground."""

import os
from collections.abc import Sequence
from tempfile import TemporaryDirectory

from threadesk.adapters.playground import Playground
from threadesk.adapters.process import bind
from threadesk.bot.cli.supervisor import supervise
from threadesk.config.bot import load_bot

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


def _free(port: int) -> int:
    """The port itself, or another when it is taken."""
    try:
        with bind(port) as probe:
            return int(probe.getsockname()[1])
    except OSError:
        return _free(0)


async def run_demo(port: int, bot_command: Sequence[str]) -> int:
    # The playground forgets its threads when it stops, so the bot's data goes with them.
    with TemporaryDirectory(prefix="threadesk-demo-") as home:
        async with Playground(port=_free(port), examples=EXAMPLES) as slack:
            env = {name: value for name, value in os.environ.items() if not name.startswith(("SLACK_", "DATABASE_URL"))}
            env |= slack.env(socket_mode=True) | {"THREADESK_HOME": home, "PORT": str(_free(0))}
            print(f"Open {slack.url} in a browser. Ctrl-C stops everything.", flush=True)
            return await supervise(load_bot().agents, bot_command=bot_command, env=env)
