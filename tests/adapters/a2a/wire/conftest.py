import pytest

from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.wire.http import open_session
from threadesk.config.peers import PeerConfig


@pytest.fixture
async def connect(monkeypatch):
    def peer(url, token=None, **settings):
        if token:
            monkeypatch.setenv("WIRE_TOKEN", token)
            settings["token_env"] = "WIRE_TOKEN"
        return Peer(PeerConfig(name="far", url=url, **{"patience_seconds": 1, **settings}), session)

    async with open_session() as session:
        yield peer
