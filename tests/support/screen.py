"""The `threadesk` command as a person runs it, on a pseudo-terminal, and as a script does."""

import asyncio
import os
import re
import termios
from contextlib import asynccontextmanager
from subprocess import PIPE

from tests.support.conversation import eventually
from tests.support.stack import launched

_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]|\r")


def pasted(text):
    return f"\x1b[200~{text.replace('\n', '\r')}\x1b[201~"


class Screen:
    def __init__(self, master, process):
        self._master, self.process, self.raw, self._seen = master, process, b"", 0
        asyncio.get_running_loop().add_reader(master, self._read)

    def _read(self):
        self.raw += os.read(self._master, 1 << 16)

    @property
    def text(self):
        return _ESCAPES.sub("", self.raw.decode(errors="replace"))

    def type(self, keys):
        os.write(self._master, keys.encode())

    async def sees(self, words, then=""):
        """Waits for the words, further down than the last ones, and then types."""
        try:
            await eventually(lambda: words in self.text[self._seen :], 60)
        except TimeoutError:
            raise AssertionError(f"{words!r} is not in:\n{self.text}") from None
        self._seen = self.text.index(words, self._seen) + len(words)
        self.type(then)

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), 30)


@asynccontextmanager
async def terminal(home, *args, env=None):
    master, slave = os.openpty()
    termios.tcsetwinsize(slave, (50, 120))
    env = {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | (env or {})
    try:
        async with launched(home, *args, env=env, stdin=slave, stdout=slave, stderr=slave) as running:
            yield Screen(master, running.process)
    finally:
        asyncio.get_running_loop().remove_reader(master)
        os.close(master)
        os.close(slave)


async def script(home, *args, stdin=b"", env=None):
    """The exit code, standard output and standard error."""
    async with launched(home, *args, env=env, stdin=PIPE, stdout=PIPE, stderr=PIPE) as running:
        out, errors = await asyncio.wait_for(running.process.communicate(stdin), 90)
        return running.process.returncode, out.decode(), errors.decode()
