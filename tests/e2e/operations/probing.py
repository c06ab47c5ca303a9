"""Asks a process how it is, and stands between it and a server."""

import asyncio
from contextlib import asynccontextmanager, suppress

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from tests.support.conversation import eventually


async def get(port, path):
    async with aiohttp.ClientSession() as session:
        with suppress(aiohttp.ClientConnectionError):
            async with session.get(f"http://127.0.0.1:{port}{path}") as response:
                return response.status, await response.text()
    return None


async def becomes(port, status, text):
    async def holds():
        return await get(port, "/readyz") == (status, text)

    await eventually(holds, 60)


async def scrape(port):
    _, text = await eventually(lambda: get(port, "/metrics"), 60)
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return {" ".join([each.name.removeprefix("threadesk_"), *each.labels.values()]): each.value for each in samples}


@asynccontextmanager
async def relay(port):
    """Yields a port that leads to this one, and an event. While that is clear, nothing passes and nothing closes."""
    flowing, writers = asyncio.Event(), []
    flowing.set()

    async def pump(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                await flowing.wait()
                writer.write(data)
        writer.close()

    async def join(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        writers.extend((writer, far_writer))
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    server = await asyncio.start_server(join, "127.0.0.1", 0)
    try:
        yield server.sockets[0].getsockname()[1], flowing
    finally:
        flowing.set()
        server.close()
        for writer in writers:
            writer.close()
