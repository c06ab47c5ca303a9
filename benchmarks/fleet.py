"""The bot and the three agents as separate processes, each kind behind a balancer that can cut its connections."""

import asyncio
import itertools
import os
import secrets
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Self

import aiohttp

from tests.support.ports import free_port
from threadesk.config import edges
from threadesk.config.card import CARD_URL

CHAIN = ("bot", "manager", "worker", "reviewer")


class Balancer:
    """Round robin over TCP. A connection waits for the first replica that takes it."""

    def __init__(self, ports: list[int]) -> None:
        self._ports, self.port = itertools.cycle(ports), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._open: set[asyncio.StreamWriter] = set()

    def cut(self) -> None:
        for writer in self._open:
            writer.transport.abort()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async def pipe(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
            with suppress(OSError, RuntimeError):
                while chunk := await source.read(1 << 16):
                    sink.write(chunk)
            sink.close()

        self._open.add(writer)
        while not writer.is_closing():
            try:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", next(self._ports))
            except OSError:
                await asyncio.sleep(0.05)
                continue
            await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))
            break
        self._open.remove(writer)

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        self.cut()


class Member:
    def __init__(self, name: str, folder: Path) -> None:
        self.name, self.folder, self.port = name, folder, free_port()
        self.env: dict[str, str] = {}

    async def start(self) -> None:
        args = ("threadesk.bot",) if self.name == "bot" else ("threadesk.agents", self.name)
        with (self.folder / f"{self.name}.log").open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                sys.executable, "-m", *args, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()

    async def ready(self) -> None:
        async with aiohttp.ClientSession(raise_for_status=True) as session:
            while self.process.returncode is None:
                with suppress(aiohttp.ClientError):
                    async with session.get(f"http://127.0.0.1:{self.port}/readyz"):
                        return
                await asyncio.sleep(0.1)
        raise RuntimeError(f"{self.name} ended by itself; see its log in {self.folder}")


class Fleet(AsyncExitStack):
    def __init__(self, folder: Path, replicas: int, env: dict[str, str]) -> None:
        super().__init__()
        self.members = [Member(name, folder / f"replica-{n}") for n in range(replicas) for name in CHAIN]
        self.balancers = {name: Balancer([each.port for each in self.members if each.name == name]) for name in CHAIN}
        tokens = {name: secrets.token_urlsafe() for name in CHAIN}
        for member in self.members:
            name, at = member.name, CHAIN.index(member.name)
            member.folder.mkdir(parents=True, exist_ok=True)
            (member.folder / f"{name}.yaml").write_text(f"port: {member.port}\n" + ("" if at else "web_port: 0\n"))
            member.env = env | {"PATH": os.environ["PATH"], "HOME": str(folder)}
            member.env |= {"THREADESK_HOME": str(member.folder), "THREADESK_CONFIG": str(member.folder)}
            if at:
                member.env |= {edges.token_from(CHAIN[at - 1]): tokens[name], CARD_URL: self.balancers[name].url}
            for callee in CHAIN[at + 1 : at + 2]:
                member.env |= {edges.token_to(callee): tokens[callee], edges.url_of(callee): self.balancers[callee].url}

    async def start(self) -> None:
        for balancer in self.balancers.values():
            await self.enter_async_context(balancer)
        for member in self.members:
            await member.start()
            self.push_async_callback(member.kill)
        await asyncio.gather(*(member.ready() for member in self.members))
