"""Reads an HTTP response within a limit."""

import aiohttp


class TooLarge(Exception):
    """A body is larger than its reader allows."""


async def read_at_most(response: aiohttp.ClientResponse, most: int) -> bytes:
    """Reads the body. Raises TooLarge as soon as it is known to pass `most` bytes, once decompressed."""
    if (response.content_length or 0) > most:
        raise TooLarge
    if response.content_length is not None and "Content-Encoding" not in response.headers:
        return await response.read()
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > most:
            raise TooLarge
    return bytes(body)
