"""The bots to time, and the servers that keep their state."""

import secrets
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import psycopg

from benchmarks.stage import THREADESK
from tests.support.paths import ROOT
from tests.support.ports import free_port
from tests.support.postgres import Server as Postgres

TITLES = {
    "postgres": "Threadesk relay, PostgreSQL",
    "chat-redis": "Chat SDK, Redis",
    "sqlite": "Threadesk relay, SQLite",
    "chat-memory": "Chat SDK, memory",
    "chain-postgres": "The chain, PostgreSQL",
    "chain-sqlite": "The chain, SQLite",
}
_CHAT_SDK = (
    "chat@4.41.1",
    "@chat-adapter/slack@4.41.1",
    "@chat-adapter/state-memory@4.41.0",
    "@chat-adapter/state-redis@4.41.1",
)
_NPM_OPTIONS = ("--loglevel=error", "--no-save", "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts")


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Process


@dataclass(frozen=True)
class Contender:
    command: tuple[str | Path, ...]
    env: dict[str, str]
    server: Server | None = None
    is_chain: bool = False  # it brings its own agents


class Contenders:
    """Installs and starts only what the chosen bots need. The servers last as long as the stack."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack

    def new(self, name: str) -> Contender:
        """One launch of a bot. Threadesk gets a schema of its own, as it gets a new SQLite file."""
        if name == "chat-memory":
            return Contender(self._chat_sdk, {})
        if name == "chat-redis":
            return Contender(self._chat_sdk, {"REDIS_URL": self._redis.url}, self._redis)
        is_chain = name.startswith("chain")
        command = (THREADESK, "up" if is_chain else "bot")
        if name.endswith("sqlite"):
            return Contender(command, {}, None, is_chain)
        env = {"DATABASE_URL": self._postgres.url, "THREADESK_SCHEMA": f"b{secrets.token_hex(4)}"}
        return Contender(command, env, self._postgres, is_chain)

    @cached_property
    def _chat_sdk(self) -> tuple[str | Path, ...]:
        folder = ROOT / ".tools" / "chat-sdk"
        stamp = folder / "installed"
        packages = " ".join(_CHAT_SDK)
        if not stamp.exists() or stamp.read_text() != packages:
            folder.mkdir(parents=True, exist_ok=True)
            command = [_program("npm"), "install", "--prefix", str(folder), *_NPM_OPTIONS, *_CHAT_SDK]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            stamp.write_text(packages)
        # Node looks for packages beside the script.
        return _program("node"), shutil.copy(Path(__file__).with_name("chat_sdk.mjs"), folder)

    @cached_property
    def _postgres(self) -> Server:
        url = self._stack.enter_context(Postgres(durable=True)).url
        with psycopg.connect(url) as connection:
            return Server(url, psutil.Process(connection.info.backend_pid).parent())

    @cached_property
    def _redis(self) -> Server:
        return self._stack.enter_context(_synced_redis())


def _program(name: str) -> str:
    path = shutil.which(name)
    if not path:
        raise SystemExit(f"{name} was not found. Install it, or name only the rows that do not need it.")
    return path


@contextmanager
def _synced_redis() -> Iterator[Server]:
    port = free_port()
    command = [_program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    command += ["--appendonly", "yes", "--appendfsync", "always"]
    with (
        TemporaryDirectory(prefix="threadesk-redis-") as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process,
    ):
        try:
            _wait_for_port(process, port)
            yield Server(f"redis://127.0.0.1:{port}", psutil.Process(process.pid))
        finally:
            process.kill()


def _wait_for_port(process: subprocess.Popen[bytes], port: int) -> None:
    while process.poll() is None:
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    raise SystemExit(f"redis-server ended with {process.returncode}")
