"""Carries TCP connections from a listening socket to a server."""

import asyncio
from contextlib import closing, suppress


class Relay:
    """`connect` opens a connection to the server. `lets_pass` sees what a client sends, and may end its connection."""

    def __init__(self, listener, connect, lets_pass=lambda _: True):
        self._listener = listener
        self._connect = connect
        self._lets_pass = lets_pass
        self._connections = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, sock=self._listener)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.drop_connections()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def drop_connections(self):
        for task in self._connections:
            task.cancel()

    def _accept(self, reader, writer):
        task = asyncio.create_task(self._carry(reader, writer))
        self._connections.add(task)
        task.add_done_callback(self._connections.discard)
        task.add_done_callback(lambda _: writer.close())

    async def _carry(self, from_client, to_client):
        with suppress(OSError):
            from_server, to_server = await self._connect()
            with closing(to_server):
                await asyncio.gather(
                    _copy(from_client, to_server, self._lets_pass), _copy(from_server, to_client, lambda _: True)
                )


async def _copy(reader, writer, lets_pass):
    with closing(writer), suppress(OSError):
        while (data := await reader.read(1 << 16)) and lets_pass(data):
            writer.write(data)
            await writer.drain()
