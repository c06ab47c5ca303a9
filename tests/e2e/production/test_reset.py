"""A connection that is reset while a statement waits, on the event loop that the processes use."""

import asyncio
import select
import socket
import struct
from threading import Thread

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


def relay_until_fatal(listener, port):
    client, _ = listener.accept()
    with client, socket.create_connection(("127.0.0.1", port)) as server:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # closing then resets
        while True:
            (source, *_), _, _ = select.select([client, server], [], [])
            data = source.recv(65536)
            if not data or FATAL in data:
                return
            (server if source is client else client).sendall(data)


async def through_pipeline(pipeline):
    await pipeline.send([Query(FATAL.decode())])


async def through_lent_connection(pipeline):
    with pipeline.lent() as connection:
        await connection.execute(FATAL)


@pytest.mark.parametrize("send", [through_pipeline, through_lent_connection])
def test_a_reset_connection_fails_its_statement_and_is_closed(url, send):
    async def main(port):
        pipeline = Pipeline(await connect(make_conninfo(url, port=port)), may_prepare=True)
        sending = asyncio.create_task(send(pipeline))
        await asyncio.wait([sending], timeout=20)
        assert sending.done()
        assert isinstance(sending.exception(), psycopg.OperationalError)
        assert pipeline.is_closed

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=relay_until_fatal, args=(listener, conninfo_to_dict(url)["port"]), daemon=True).start()
        uvloop.run(main(listener.getsockname()[1]))
