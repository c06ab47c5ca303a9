"""`threadesk up` as real processes."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import psutil

from tests.support.databases import database_env
from tests.support.ports import free_port

THREADESK = str(Path(sys.executable).with_name("threadesk"))
GOOD = 'review this\n```def add(a, b):\n    """Add two numbers."""\n    return a + b```\nadd(2, 3) == 5'


def clean_env(home):
    return {"PATH": os.environ["PATH"], "HOME": str(home), "THREADESK_HOME": str(home / "data")} | database_env(
        home / "data"
    )


class Stack:
    def __init__(self, process):
        self.process = process

    def child(self, name):
        """The bot, or an agent."""
        children = psutil.Process(self.process.pid).children()
        return next((each for each in children if {name, f"threadesk.{name}"} & set(each.cmdline())), None)


@asynccontextmanager
async def launched(home, *args, env=None, **options):
    env = clean_env(home) | {"PORT": str(free_port())} | (env or {})
    process = await asyncio.create_subprocess_exec(THREADESK, *args, env=env, cwd=home, **options)
    try:
        yield Stack(process)
    finally:
        if process.returncode is None:
            process.terminate()
            process.send_signal(signal.SIGCONT)  # a test may have left it frozen
        await process.wait()
