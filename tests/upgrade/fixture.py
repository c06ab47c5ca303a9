"""Puts back what a version left behind, as if it had stopped a moment ago."""

import json
import shutil
import sqlite3
import time
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

import psycopg
from aiohttp import ClientConnectorError, ClientSession

from tests.support.approving import TOKEN
from tests.support.conversation import Conversation, eventually
from tests.support.databases import POSTGRES, database_env, query
from tests.support.ports import free_port
from tests.support.stack import launched

DATA = Path(__file__).parent / "data"
ENGINE = "postgres" if POSTGRES else "sqlite"
SCHEMA = "upgrade_fixture"
CHANNEL = "CGENERAL"
CARD_CHANNEL = "CRANDOM"
AGENTS = ("manager", "worker", "reviewer")
HOSTED = "refunds"
CONFIG = "bot.yaml"
CALLERS_REQUEST = {
    "key": "deploy-1.4.2",
    "text": "Deploy 1.4.2?",
    "tool": {"name": "deploy", "arguments": {"version": "1.4.2"}},
}
_BOT_TIMES = {
    "runs": ("created", "due", "ended"),
    "prompts": ("opened", "deadline", "decided_at"),
    "timeline": ("at",),
    "inputs": ("at",),
}


async def _is_listening(url):
    with suppress(ClientConnectorError):
        async with ClientSession() as session, session.get(f"{url}/readyz"):
            return True
    return False


@asynccontextmanager
async def up(slack, home):
    """Yields the stack, and the address at which callers reach the bot."""
    port = free_port()
    own = {"THREADESK_HOME": str(home), "THREADESK_WEB_PORT": "0", "THREADESK_TOKEN_FROM_CI": TOKEN, "PORT": str(port)}
    slack.channels[CARD_CHANNEL].member = True
    async with launched(home, "up", env=slack.env() | database_env(home) | own) as stack:
        await slack.until(lambda: slack.connections, 90)
        url = f"http://127.0.0.1:{port}"
        await eventually(lambda: _is_listening(url), 90)
        yield stack, url


async def ask_as_caller(url, wait=0):
    """Makes the caller's request, or repeats it, and returns its outcome."""
    async with (
        ClientSession(headers={"Authorization": f"Bearer {TOKEN}"}, raise_for_status=True) as session,
        session.post(f"{url}/v1/requests", params={"wait": wait}, json=CALLERS_REQUEST) as response,
    ):
        return await response.json()


def config_path(home):
    folder = home / "threadesk"
    folder.mkdir(exist_ok=True)
    return folder / CONFIG


def _restore(dump, home):
    sql = dump.read_text(encoding="utf-8")
    if POSTGRES:
        with psycopg.connect(POSTGRES) as connection:
            connection.execute(sql.replace(SCHEMA, database_env(home)["THREADESK_SCHEMA"]))
    else:
        with closing(sqlite3.connect(home / f"{dump.stem}.db")) as connection:
            connection.executescript(sql)


def _shift(home, name, table, columns, by):
    query(home, name, f"UPDATE {table} SET {', '.join(f'{column} = {column} + {by}' for column in columns)}")


def _shift_newer_times(home, age):
    """Those that 0.1 did not store."""
    _shift(home, "bot", "prompts", ("shown_at",), age)
    _shift(home, HOSTED, "tasks", ("created", "updated"), age * 1_000_000)
    if POSTGRES:
        for name in ("bot", *AGENTS, HOSTED):
            _shift(home, name, "replicas", ("seen",), f"interval '{age} seconds'")


def load(folder, home, slack):
    """Returns the Slack threads by name."""
    saved = json.loads((folder / "slack.json").read_text(encoding="utf-8"))
    for dump in folder.glob("*.sql"):
        _restore(dump, home)
    if (folder / CONFIG).exists():
        shutil.copy(folder / CONFIG, config_path(home))
    age = round(time.time() - saved["written"])
    for table, columns in _BOT_TIMES.items():
        _shift(home, "bot", table, columns, age)
    for name in AGENTS:
        _shift(home, name, "tasks", ("created", "updated"), age * 1_000_000)
    if folder.parent.name != "0.1":
        _shift_newer_times(home, age)
    slack.channels[CHANNEL].messages |= {message["ts"]: message for message in saved["messages"]}
    slack.channels[CARD_CHANNEL].messages |= {message["ts"]: message for message in saved.get("copies", ())}
    return {name: Conversation(slack, CHANNEL, root) for name, root in saved["threads"].items()}
