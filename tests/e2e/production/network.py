"""Hosts in network namespaces, each with one cable to the database and one to Slack.

The cables end in a namespace of their own, the hub, from which relays lead to the servers on loopback. No namespace has
a default route, and the machine's own network is not changed.
"""

import asyncio
import os
import secrets
import shutil
import socket
import subprocess
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

import pytest
from yarl import URL

from tests.e2e.production.relay import Relay


def ip(*args):
    subprocess.run(["ip", *args], check=True, capture_output=True, text=True)


@contextmanager
def _inside(namespace):
    """A socket stays in the namespace that its thread was in when it was made."""
    with Path("/proc/thread-self/ns/net").open() as own, Path("/run/netns", namespace).open() as other:
        os.setns(other, os.CLONE_NEWNET)
        try:
            yield
        finally:
            os.setns(own, os.CLONE_NEWNET)


def _listener(namespace, address):
    with _inside(namespace):
        return socket.create_server(address)


async def _connect(namespace, address):
    with _inside(namespace):
        connection = socket.socket()
    connection.setblocking(False)
    try:
        await asyncio.get_running_loop().sock_connect(connection, address)
    except BaseException:
        connection.close()
        raise
    return await asyncio.open_connection(sock=connection)


class Cable:
    """A veth pair between a host and the hub."""

    def __init__(self, hub, host, number):
        self._hub = hub
        self._device = f"cable{number}"
        self.hub_address = f"198.18.{number}.1"
        ip("-n", hub, "link", "add", self._device, "type", "veth", "peer", "name", self._device, "netns", host)
        for namespace, address in ((hub, self.hub_address), (host, f"198.18.{number}.2")):
            ip("-n", namespace, "address", "add", f"{address}/30", "dev", self._device)
            ip("-n", namespace, "link", "set", self._device, "up")

    def cut(self):
        """Packets vanish, and neither end of a connection is told."""
        ip("-n", self._hub, "link", "set", self._device, "down")

    def mend(self):
        ip("-n", self._hub, "link", "set", self._device, "up")


class Host:
    def __init__(self, namespace, to_database, to_slack, database):
        self.to_database = to_database
        self.to_slack = to_slack
        self._namespace = namespace
        self._database = str(URL(database).with_host(to_database.hub_address))

    async def start(self, deployment):
        home = deployment.folder / self._namespace
        env = {"DATABASE_URL": self._database, "THREADESK_HOME": str(home)}
        return await deployment.start("ip", "netns", "exec", self._namespace, **env)


class Network(AsyncExitStack):
    def __init__(self, database, slack):
        super().__init__()
        self._database = database
        self._slack_port = URL(slack.url).port
        self._cables = 0
        self._hub = None

    async def add_host(self):
        try:
            self._hub = self._hub or self._add_namespace()
            namespace = self._add_namespace()
            ip("netns", "exec", namespace, "true")
            to_database = self._add_cable(namespace)
            to_slack = self._add_cable(namespace)
        except subprocess.CalledProcessError as error:
            pytest.skip(f"cannot make network namespaces with veth here: {error.stderr.strip()}")
        await self._lead_out(to_database, URL(self._database).port)
        await self._lead_out(to_slack, self._slack_port)
        # The playground's links name loopback, so the host has that port too, and it leads into the cable.
        listener = _listener(namespace, ("127.0.0.1", self._slack_port))
        far_end = (to_slack.hub_address, self._slack_port)
        await self.enter_async_context(Relay(listener, lambda: _connect(namespace, far_end)))
        return Host(namespace, to_database, to_slack, self._database)

    def _add_namespace(self):
        if not shutil.which("ip"):
            pytest.skip("needs `ip`, from iproute2")
        name = f"threadesk-{secrets.token_hex(4)}"
        ip("netns", "add", name)
        self.callback(ip, "netns", "delete", name)
        ip("-n", name, "link", "set", "lo", "up")
        return name

    def _add_cable(self, namespace):
        self._cables += 1
        return Cable(self._hub, namespace, self._cables)

    async def _lead_out(self, cable, port):
        listener = _listener(self._hub, (cable.hub_address, port))
        await self.enter_async_context(Relay(listener, lambda: asyncio.open_connection("127.0.0.1", port)))
