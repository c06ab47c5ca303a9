"""`threadesk up` as real processes."""

import asyncio
import os
import re
import signal
import sys
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from tests.support.databases import database_env
from tests.support.ports import free_port

THREADESK = str(Path(sys.executable).with_name("threadesk"))
GOOD = 'review this\n```def add(a, b):\n    """Add two numbers."""\n    return a + b```\nadd(2, 3) == 5'
_VARIABLE = re.compile(r"((?:THREADESK|SLACK|OPENAI)_[A-Z_]+)=([!-~]+)\0")


def clean_env(home):
    inherited = {name: os.environ[name] for name in ("PATH", "XDG_CACHE_HOME") if name in os.environ}
    return inherited | {"HOME": str(home), "THREADESK_HOME": str(home / "data")} | database_env(home / "data")


def command_of(process):
    """A forked agent's command line is one padded string."""
    return " ".join(process.cmdline()).split()


class Stack:
    def __init__(self, process):
        self.process = process

    def child(self, name):
        """The bot, or an agent, once it runs."""
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            for each in psutil.Process(self.process.pid).children():
                with suppress(psutil.NoSuchProcess):
                    if {name, f"threadesk.{name}"} & set(command_of(each)):
                        return each
            time.sleep(0.02)
        raise TimeoutError(f"{name} does not run")

    def variables(self, name):
        """Our variables in a child's memory. For a forked agent, the kernel knows only those of the template."""
        child = self.child(name)
        if sys.platform != "linux":
            return child.environ()
        found = {}
        with Path(f"/proc/{child.pid}/mem").open("rb", buffering=0) as memory:
            for mapping in child.memory_maps(grouped=False):
                if mapping.path in ("[heap]", "[stack]"):
                    start, end = (int(address, 16) for address in mapping.addr.split("-"))
                    memory.seek(start)
                    found.update(_VARIABLE.findall(memory.read(end - start).decode("latin-1")))
        return found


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
