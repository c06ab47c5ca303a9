"""A real PgBouncer on loopback. All but its address, its users and its mode is at its default."""

import os
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from yarl import URL

from tests.e2e.production.deployment import until
from tests.support.ports import free_port

SETTINGS = """
[databases]
* = host=127.0.0.1 port={server_port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_file = users.txt
pool_mode = {mode}
"""
PASSWORD = "pooler-canary"


def _is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@asynccontextmanager
async def pgbouncer(database, mode):
    """Yields the database's address through the pooler."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        pytest.skip("needs pgbouncer")
    port = free_port()
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with TemporaryDirectory(prefix="threadesk-pgbouncer-") as folder:
        settings = SETTINGS.format(server_port=URL(database).port, port=port, mode=mode)
        Path(folder, "pgbouncer.ini").write_text(settings)  # noqa: ASYNC240
        Path(folder, "users.txt").write_text(f'"postgres" "{PASSWORD}"')  # noqa: ASYNC240
        if user:
            shutil.chown(folder, user)
        with subprocess.Popen([program, "pgbouncer.ini"], cwd=folder, user=user) as process:  # noqa: ASYNC220
            try:
                await until(lambda: _is_open(port))
                yield str(URL(database).with_port(port).with_password(PASSWORD))
            finally:
                process.kill()
