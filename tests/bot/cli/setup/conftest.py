import os
from unittest.mock import patch

import pytest


@pytest.fixture(autouse=True)
def place(tmp_path, monkeypatch):
    """An empty current folder, and an environment that leads to no real service."""
    monkeypatch.chdir(tmp_path)
    env = {"PATH": os.environ["PATH"], "THREADESK_HOME": str(tmp_path / "data")}
    env |= {"SLACK_API_URL": "http://127.0.0.1:1/", "OPENAI_BASE_URL": "http://127.0.0.1:1/v1"}
    with patch.dict(os.environ, env, clear=True):
        yield tmp_path


@pytest.fixture
def write(place):
    def write(name, content):
        (place / "threadesk").mkdir(exist_ok=True)
        (place / "threadesk" / name).write_bytes(content.encode() if isinstance(content, str) else content)

    return write
