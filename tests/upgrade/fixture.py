"""Puts back what a version left behind, as if it had stopped a moment ago."""

import json
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path

import psycopg

from tests.support.conversation import Conversation
from tests.support.databases import POSTGRES, database_env, query
from tests.support.stack import launched

DATA = Path(__file__).parent / "data"
ENGINE = "postgres" if POSTGRES else "sqlite"
SCHEMA = "upgrade_fixture"
CHANNEL = "CGENERAL"
AGENTS = ("manager", "worker", "reviewer")
_BOT_TIMES = {
    "runs": ("created", "due", "ended"),
    "prompts": ("opened", "deadline", "decided_at"),
    "timeline": ("at",),
    "inputs": ("at",),
}


@asynccontextmanager
async def up(slack, home):
    env = slack.env() | database_env(home) | {"THREADESK_HOME": str(home), "THREADESK_WEB_PORT": "0"}
    async with launched(home, "up", env=env) as stack:
        await slack.until(lambda: slack.connections, 90)
        yield stack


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


def load(folder, home, slack):
    """Returns the Slack threads by name."""
    saved = json.loads((folder / "slack.json").read_text(encoding="utf-8"))
    for dump in folder.glob("*.sql"):
        _restore(dump, home)
    age = round(time.time() - saved["written"])
    for table, columns in _BOT_TIMES.items():
        _shift(home, "bot", table, columns, age)
    for name in AGENTS:
        _shift(home, name, "tasks", ("created", "updated"), age * 1_000_000)
    slack.channels[CHANNEL].messages |= {message["ts"]: message for message in saved["messages"]}
    return {name: Conversation(slack, CHANNEL, root) for name, root in saved["threads"].items()}
