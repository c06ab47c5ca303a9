"""Lints untrusted Python with one kept `ruff server`, which costs a twentieth of a new process each time."""

import asyncio
import io
import itertools
import logging
import re
import tokenize
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import orjson
from ruff import find_ruff_bin

from threadesk.adapters.runtime.jsontext import Json

log = logging.getLogger(__name__)

_SECONDS = 10  # for a start, and for each piece of code
_LONGEST_REPLY = 4 << 20  # bytes: several thousand diagnostics
_DIRECTIVE = re.compile("noqa|ruff", re.IGNORECASE)  # every comment that switches a rule off has one of these words
_SYNTAX_ERROR = "invalid-syntax"


class LintFailed(Exception):
    """ruff gave no answer that can be relied on."""


@dataclass(frozen=True)
class Rules:
    """The rules to apply, and a sample with the one code that proves them to be in force."""

    select: Sequence[str]
    ignore: Sequence[str]
    sample: str
    sample_code: str


@dataclass(frozen=True, order=True)
class Diagnostic:
    """One thing that ruff found. Its place is counted as `ast` counts: lines from 1, columns in UTF-8 bytes."""

    line: int
    column: int
    code: str
    message: str


class _Server:
    """One ruff process, spoken to in the Language Server Protocol, one request at a time."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self._ids = itertools.count()

    @classmethod
    async def spawn(cls) -> Self:
        pipe = asyncio.subprocess.PIPE
        folder = Path(__file__).parent  # it wants a workspace, but reads nothing there
        process = await asyncio.create_subprocess_exec(
            find_ruff_bin(), "server", "--isolated", stdin=pipe, stdout=pipe, env={}, cwd=folder, start_new_session=True
        )
        return cls(process)

    async def configure(self, rules: Rules) -> None:
        settings = {
            "configurationPreference": "editorOnly",
            "logLevel": "error",
            "configuration": {"target-version": "py314"},  # the sandbox's Python
            "lint": {"select": rules.select, "ignore": rules.ignore},
        }
        capabilities = {"general": {"positionEncodings": ["utf-8"]}, "textDocument": {"diagnostic": {}}}
        options = {"settings": settings}
        await self._request("initialize", {"capabilities": capabilities, "initializationOptions": options})
        self._send({"method": "initialized", "params": {}})
        # Settings that the server cannot read do not stop it: it goes on with its defaults.
        if [found.code for found in await self.lint(rules.sample)] != [rules.sample_code]:
            raise ValueError("ruff did not take its settings")

    async def lint(self, code: str) -> list[Diagnostic]:
        document = {"uri": f"untitled:code{next(self._ids)}.py"}
        opened = document | {"languageId": "python", "version": 1, "text": code}
        self._send({"method": "textDocument/didOpen", "params": {"textDocument": opened}})
        report = await self._request("textDocument/diagnostic", {"textDocument": document})
        self._send({"method": "textDocument/didClose", "params": {"textDocument": document}})
        return sorted(map(_diagnostic, report["items"]))

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.communicate()

    async def _request(self, method: str, params: Json) -> Any:
        request_id = next(self._ids)
        self._send({"id": request_id, "method": method, "params": params})
        while True:
            message = await self._receive()
            if "method" in message or message.get("id") != request_id:
                continue
            if "error" in message:
                raise ValueError(f"ruff refused {method}: {message['error']}")
            return message["result"]

    def _send(self, message: Json) -> None:
        assert self._process.stdin
        if self._process.stdin.is_closing():
            raise BrokenPipeError("ruff has ended")
        body = orjson.dumps({"jsonrpc": "2.0", **message})
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    async def _receive(self) -> Any:
        assert self._process.stdout
        header = await self._process.stdout.readuntil(b"\r\n\r\n")
        length = int(header.removeprefix(b"Content-Length:"))
        if length > _LONGEST_REPLY:
            raise ValueError(f"ruff's reply has {length} bytes")
        return orjson.loads(await self._process.stdout.readexactly(length))


class Linter:
    """Lints code, as `async with Linter(rules) as linter`. Neither a comment nor a file can switch a rule off."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._server: _Server | None = None
        self._turn = asyncio.Lock()
        self._warming: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        self._warming = asyncio.create_task(self._warm())
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._warming:
            await self._warming
        async with self._turn:
            await self._discard_server()

    async def lint(self, code: str) -> list[Diagnostic]:
        """What ruff finds in code that compiles, in the order of its lines. Raises `LintFailed`."""
        try:
            if _DIRECTIVE.search(code):
                code = await asyncio.to_thread(_without_directives, code)
            async with self._turn:
                found = await self._lint_on_live_server(code)
        except (OSError, EOFError, ValueError, LookupError, asyncio.LimitOverrunError, tokenize.TokenError) as error:
            log.error("ruff failed: %r", error)
            raise LintFailed from error
        if any(each.code == _SYNTAX_ERROR for each in found):  # most rules have then not run
            log.error("ruff cannot parse code that Python compiles")
            raise LintFailed
        return found

    async def _warm(self) -> None:
        with suppress(LintFailed):  # it is logged, and each review tries again
            await self.lint("")

    async def _lint_on_live_server(self, code: str) -> list[Diagnostic]:
        if self._server:
            with suppress(EOFError, ConnectionError):  # it may have died while it was idle
                return await self._lint_once(code)
        return await self._lint_once(code)

    async def _lint_once(self, code: str) -> list[Diagnostic]:
        try:
            async with asyncio.timeout(_SECONDS):
                if not self._server:
                    self._server = await _Server.spawn()
                    await self._server.configure(self._rules)
                return await self._server.lint(code)
        except BaseException:  # its replies may now be out of step
            await self._discard_server()
            raise

    async def _discard_server(self) -> None:
        server = self._server
        self._server = None
        if server:
            await server.end()


def _diagnostic(item: Json) -> Diagnostic:
    start = item["range"]["start"]
    return Diagnostic(start["line"] + 1, start["character"], item.get("code") or _SYNTAX_ERROR, item["message"])


def _without_directives(code: str) -> str:
    """The code with its `noqa` and `ruff:` comments spoilt, in place. The server has no option to ignore them."""
    lines = io.StringIO(code, newline=None).readlines()
    for token in tokenize.generate_tokens(io.StringIO(code, newline=None).readline):
        if token.type == tokenize.COMMENT:
            number, column = token.start
            line = lines[number - 1]
            lines[number - 1] = line[:column] + _DIRECTIVE.sub("----", line[column:])
    return "".join(lines)
