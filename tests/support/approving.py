"""`threadesk approve` as a real process."""

import asyncio
import os
import signal
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.support.stack import THREADESK

TOKEN = "k7Qm2xVb9LpR4tZw8NcY3hJd"


class Caller:
    def __init__(self, process):
        self.process = process
        self.errors = ""

    async def says(self, words):
        """Waits for these words on standard error."""
        async with asyncio.timeout(60):
            while words not in self.errors:
                line = await self.process.stderr.readline()
                assert line, f"It ended with: {self.errors}"
                self.errors += line.decode()

    def signal(self, number):
        """Signals the whole group, as a terminal does."""
        os.killpg(self.process.pid, number)

    async def ended(self, stdin=b""):
        """The exit code, standard output and standard error."""
        async with asyncio.timeout(90):
            out, errors = await self.process.communicate(stdin)
        self.errors += errors.decode()
        assert TOKEN not in out.decode() + self.errors
        assert "Traceback" not in self.errors
        return self.process.returncode, out.decode(), self.errors


@asynccontextmanager
async def calling(folder, url, *command, env=None):
    """Runs a command that has the bot's address and a token. A variable that is None in `env` is left out."""
    path = os.pathsep.join([str(Path(THREADESK).parent), os.environ["PATH"]])
    variables = {"PATH": path, "HOME": str(folder), "THREADESK_URL": url, "THREADESK_TOKEN": TOKEN} | (env or {})
    process = await asyncio.create_subprocess_exec(
        *command,
        env={name: value for name, value in variables.items() if value is not None},
        cwd=folder,
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        start_new_session=True,
    )
    try:
        yield Caller(process)
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        await process.wait()


def approving(folder, url, *arguments, env=None):
    return calling(folder, url, THREADESK, "approve", *arguments, env=env)


async def approve(folder, url, *arguments, env=None, stdin=b""):
    async with approving(folder, url, *arguments, env=env) as caller:
        return await caller.ended(stdin)
