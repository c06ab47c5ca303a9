"""A throwaway PostgreSQL server on loopback, from Debian's programs or those on PATH.

`python -m tests.support.postgres COMMAND...` runs a command with THREADESK_TEST_DATABASE_URL set to one.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from tests.support.ports import free_port


def programs() -> Path | None:
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    return Path(found).parent if found else None


class Server:
    def __init__(self, *, durable: bool = True) -> None:
        self._folder = TemporaryDirectory(prefix="threadesk-postgres-")
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        port = free_port()
        self._options = f"-p {port} -h 127.0.0.1 -k '' -c max_connections=300 -c fsync={'on' if durable else 'off'}"
        self.url = f"postgresql://postgres@127.0.0.1:{port}/postgres"

    def _run(self, program: str, *args: str) -> None:
        if not (folder := programs()):
            raise SystemExit("PostgreSQL's programs were not found. On Debian: apt-get install postgresql")
        command = [folder / program, "-D", "data", *args]
        subprocess.run(command, cwd=self._folder.name, user=self._user, check=True, stdout=subprocess.DEVNULL)

    def start(self) -> None:
        self._run("pg_ctl", "-o", self._options, "-l", "log", "start")

    def crash(self) -> None:
        self._run("pg_ctl", "-m", "immediate", "stop")

    def __enter__(self) -> Self:
        if self._user:
            shutil.chown(self._folder.name, self._user)
        self._run("initdb", "--no-sync", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.crash()
        self._folder.cleanup()


if __name__ == "__main__":
    with Server(durable=False) as server:
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | {"THREADESK_TEST_DATABASE_URL": server.url}).returncode)
