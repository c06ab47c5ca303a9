"""The bot and the three agents as separate processes, each kind behind a balancer that can cut its connections."""

import asyncio
import itertools
import json
import os
import secrets
import sys
from collections.abc import Mapping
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
        self._server: asyncio.Server | None = None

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

    async def open(self) -> None:
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", self.port)

    def close(self) -> None:
        """Cuts its connections, and refuses new ones until it is opened again."""
        if self._server:
            self._server.close()
        self.cut()

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()


class Member:
    def __init__(self, name: str, folder: Path) -> None:
        self.name, self.folder, self.port = name, folder, free_port()
        self.env: dict[str, str] = {}
        self.args: tuple[str, ...] = ("threadesk.bot",) if name == "bot" else ("threadesk.agents", name)

    async def start(self) -> None:
        with (self.folder / f"{self.name}.log").open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                sys.executable, "-m", *self.args, env=self.env, cwd=self.folder, stdout=log, stderr=log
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
    """Given the addresses of `outside` agents by name, it is the bot alone, and serves those."""

    def __init__(
        self,
        folder: Path,
        replicas: int,
        env: dict[str, str],
        outside: Mapping[str, str] | None = None,
        more_bot_settings: Mapping[str, object] | None = None,
    ) -> None:
        super().__init__()
        chain = CHAIN[:1] if outside else CHAIN
        bot_settings: dict[str, object] = {"web_port": 0, **(more_bot_settings or {})}
        if outside:
            bot_settings["agents"] = [{"name": name, "url": url} for name, url in outside.items()]
        self.members = [Member(name, folder / f"replica-{n}") for n in range(replicas) for name in chain]
        self.balancers = {name: Balancer([each.port for each in self.members if each.name == name]) for name in chain}
        tokens = {name: secrets.token_urlsafe() for name in chain}
        for member in self.members:
            name, at = member.name, CHAIN.index(member.name)
            member.folder.mkdir(parents=True, exist_ok=True)
            settings = {"port": member.port} | (bot_settings if name == "bot" else {})
            (member.folder / f"{name}.yaml").write_text(json.dumps(settings))
            member.env = env | {"PATH": os.environ["PATH"], "HOME": str(folder)}
            member.env |= {"THREADESK_HOME": str(member.folder), "THREADESK_CONFIG": str(member.folder)}
            if at:
                member.env |= {edges.token_from(CHAIN[at - 1]): tokens[name], CARD_URL: self.balancers[name].url}
            for callee in chain[at + 1 : at + 2]:
                member.env |= {edges.token_to(callee): tokens[callee], edges.url_of(callee): self.balancers[callee].url}

    async def start(self) -> None:
        for balancer in self.balancers.values():
            await self.enter_async_context(balancer)
        for member in self.members:
            await member.start()
            self.push_async_callback(member.kill)
        await asyncio.gather(*(member.ready() for member in self.members))
