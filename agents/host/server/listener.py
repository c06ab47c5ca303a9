"""Serves an ASGI application with uvicorn, inside a process that handles its own signals."""

import asyncio
import socket
from collections.abc import AsyncIterator, Generator
from contextlib import asynccontextmanager, contextmanager
from typing import override

import uvicorn
from starlette.types import ASGIApp

_LAST_REQUEST_SECONDS = 1  # for a request to end once its connection is closed


class _EmbeddedServer(uvicorn.Server):
    """A server that its owner stops, and that is idle between requests."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.listening = asyncio.Event()
        self.stop_requested = asyncio.Event()

    @override
    @contextmanager
    def capture_signals(self) -> Generator[None]:
        yield

    @override
    async def main_loop(self) -> None:
        """Waits for the stop. uvicorn's own loop wakes ten times a second to look for it."""
        self.listening.set()
        await self.stop_requested.wait()

    @override
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Closes every connection. uvicorn would wait for a stream, which can last hours and can be reattached."""
        for server in self.servers:
            server.close()
        for connection in list(self.server_state.connections):
            connection.transport.close()
        requests = set(self.server_state.tasks)
        if requests:
            _, unfinished = await asyncio.wait(requests, timeout=_LAST_REQUEST_SECONDS)
            for request in unfinished:
                request.cancel()


@asynccontextmanager
async def listening(app: ASGIApp, listener: socket.socket) -> AsyncIterator[None]:
    """Serves the application on the socket for as long as the block lasts."""
    config = uvicorn.Config(app, lifespan="off", ws="none", log_config=None, access_log=False, proxy_headers=False)
    server = _EmbeddedServer(config)
    serving = asyncio.create_task(server.serve([listener]))
    serving.add_done_callback(lambda _: server.listening.set())  # so that a failed start is not waited for
    try:
        await server.listening.wait()
        if serving.done():
            serving.result()
        yield
    finally:
        server.stop_requested.set()
        await serving
