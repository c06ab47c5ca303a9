"""Every address tried here belongs to a loopback server that the test starts."""

import asyncio
import traceback

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from threadesk.adapters.a2a import download as module
from threadesk.adapters.a2a.download import Blocked, Unavailable, download, is_public
from threadesk.adapters.runtime.http import TooLarge


@pytest.fixture
async def servers():
    heard = []

    async def handle(request):
        heard.append((request.raw_path, request.headers.get("X-Key")))
        if request.path == "/slow":
            await asyncio.Event().wait()
        if request.path in ("/go", "/loop"):
            raise web.HTTPFound(request.query.get("to", "/loop"))
        return web.Response(body=b"12345", status=200 if request.path == "/file" else 404)

    def server():
        app = web.Application()
        app.router.add_get("/{name}", handle)
        return Server(app, host="127.0.0.1")

    async with server() as own, server() as other:
        yield own.make_url(""), other.make_url(""), heard


async def fetch(url, origin, most=5):
    return await download(url, origin=origin, credentials={"X-Key": "k"}, most=most)


async def test_the_agents_own_origin_gets_the_credential_and_the_url_as_signed(servers):
    own, _, heard = servers
    assert await fetch(f"{own}/file?sig=a%2Fb%7E", own) == b"12345"
    assert heard == [("/file?sig=a%2Fb%7E", "k")]
    with pytest.raises(TooLarge):
        await fetch(f"{own}/go?to=/file", own, most=4)


async def test_another_private_origin_is_never_reached(servers):
    own, other, heard = servers
    for url in (f"{other}/file", f"{other.with_host('localhost')}/file", f"{own}/go?to={other}/file", "data:,x", ""):
        with pytest.raises(Blocked):
            await fetch(url, own)
    assert [path[:3] for path, _ in heard] == ["/go"]


async def test_a_public_host_gets_no_credential(servers, monkeypatch):
    own, other, heard = servers
    monkeypatch.setattr(module, "is_public", lambda host: host == "127.0.0.1")
    assert await fetch(f"{own}/go?to={other}/file", own) == b"12345"
    assert [key for _, key in heard] == ["k", None]


@pytest.mark.parametrize(("path", "reason"), [("gone", "HTTP 404"), ("loop", "redirects"), ("slow", "too long")])
async def test_a_failure_has_a_reason_and_no_url(servers, monkeypatch, path, reason):
    own, _, _ = servers
    monkeypatch.setattr(module, "SECONDS", 0.05 if path == "slow" else 30)
    url = f"{own}/{path}?sig=hush"
    with pytest.raises(Unavailable, match=reason) as caught:
        await fetch(url, own)
    assert "hush" not in "".join(traceback.format_exception(caught.value))


def test_which_addresses_are_public():
    private = "127.0.0.1 10.0.0.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 :: fe80::1 fec0::1 fd00::1 ff0e::1 name"
    wrapped = "::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: ::10.0.0.1"
    assert not list(filter(is_public, f"{private} {wrapped}".split()))
    assert all(map(is_public, ["8.8.8.8", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808"]))
