"""A connection that is reset while a statement waits, on the event loop that the processes use."""

import asyncio
import socket
import struct

import psycopg
import pytest
import uvloop
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tests.support.postgres import Server
from threadesk.adapters.database.postgres.pipeline import Pipeline
from threadesk.adapters.database.postgres.pool import connect
from threadesk.adapters.query import Query

FATAL = b"SELECT 'reset me'"


@pytest.fixture(scope="module")
def url():
    with Server(durable=False) as server:
        yield server.url


async def relay(reader, writer, back):
    while data := await reader.read(65536):
        if FATAL in data:
            back.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            back.transport.abort()
            break
        writer.write(data)
    writer.close()


async def through_pipeline(pipeline):
    await pipeline.send([Query(FATAL.decode())])


async def through_lent_connection(pipeline):
    with pipeline.lent() as connection:
        await connection.execute(FATAL)


@pytest.mark.parametrize("send", [through_pipeline, through_lent_connection])
def test_a_reset_connection_fails_its_statement_and_is_closed(url, send):
    async def proxy(client_reader, client):
        server_reader, server = await asyncio.open_connection("127.0.0.1", conninfo_to_dict(url)["port"])
        await asyncio.gather(relay(client_reader, server, client), relay(server_reader, client, server))

    async def main():
        listener = await asyncio.start_server(proxy, "127.0.0.1", 0)
        port = listener.sockets[0].getsockname()[1]
        pipeline = Pipeline(await connect(make_conninfo(url, port=port)), may_prepare=True)
        with pytest.raises(psycopg.OperationalError):
            await asyncio.wait_for(send(pipeline), 20)
        assert pipeline.is_closed
        listener.close()

    uvloop.run(main())
