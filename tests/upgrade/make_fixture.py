"""Writes this version's upgrade fixture: the data of `threadesk up`, killed in the middle of five requests.

Never rewrite the fixture of a released version.

python -m tests.upgrade.make_fixture                                for SQLite
python -m tests.support.postgres python -m tests.upgrade.make_fixture  for PostgreSQL
"""

import asyncio
import json
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.approving import TOKEN
from tests.support.conversation import LEAD, Conversation, eventually
from tests.support.databases import POSTGRES, database_env, query
from tests.support.postgres import programs
from tests.support.stack import GOOD
from tests.upgrade.fixture import (
    AGENTS,
    CARD_CHANNEL,
    CHANNEL,
    CONFIG,
    DATA,
    ENGINE,
    HOSTED,
    SCHEMA,
    ask_as_caller,
    config_path,
    up,
)
from threadesk.adapters.playground import Playground, shown

BOT_YAML = f"""\
agents:
  - {{name: manager, url: "http://localhost:8001"}}
  - {{name: {HOSTED}, graph: "threadesk.agents.refunds.graph:agent"}}
callers:
  - {{name: ci, channel: {CHANNEL}}}
policies:
  - {{agents: [ci], approvers: [SAPPROVERS], approvals: 2, card_channel: {CARD_CHANNEL}}}
"""


def in_the_middle(home):
    def count(name, rows):
        return query(home, name, f"SELECT count(*) FROM {rows}")[0][0]

    return (
        all(count(name, "tasks WHERE state = 'working'") == 1 for name in AGENTS)
        and all(count(name, "children WHERE ended = 0 AND child_id IS NOT NULL") for name in AGENTS[:2])
        and count("bot", "runs WHERE state = 'working' AND delivery = 'done'")
        and not count("bot", "threads WHERE unsure = 1")
        and not count("bot", "slack_owed_copies")
    )


async def pause_hosted_graph(slack):
    """A conversation's second turn, which waits for a tool call to be approved."""
    thread = await Conversation.begin(slack, f"{HOSTED}: order 1042 arrived broken", CHANNEL)
    await thread.press("Approve")
    await thread.sees("Refunded $48.00")
    await thread.reply(f"@threadesk {HOSTED}: and order 1043")
    await thread.offered("Approve")
    return thread


async def half_sign_callers_request(slack, url):
    """A caller's request with one signature of two, and a copy of its card in another channel."""
    await ask_as_caller(url)
    [card] = await slack.until(lambda: slack.messages(CHANNEL))
    [copy] = await slack.until(lambda: slack.messages(CARD_CHANNEL))
    await slack.click(copy, "Approve", user=LEAD)
    await slack.until(lambda: all("1 of 2" in shown(slack.messages(each)[0]) for each in (CHANNEL, CARD_CHANNEL)))
    return Conversation(slack, CHANNEL, card["ts"])


async def play(home):
    """Returns what Slack holds."""
    config_path(home).write_text(BOT_YAML, encoding="utf-8")
    async with Playground() as slack, up(slack, home) as (stack, url):
        caller = await half_sign_callers_request(slack, url)
        hosted = await pause_hosted_graph(slack)
        question = await Conversation.begin(slack, "abc", CHANNEL)
        await question.sees("manager asks")
        approval = await Conversation.begin(slack, GOOD, CHANNEL)
        await approval.offered("Approve")
        try:
            for sandbox in stack.child("reviewer").children():  # so that the next review stays under way
                sandbox.suspend()
            running = await Conversation.begin(slack, GOOD, CHANNEL)
            await eventually(lambda: in_the_middle(home))
        finally:
            family = [supervisor := psutil.Process(stack.process.pid), *supervisor.children(recursive=True)]
            for end in (psutil.Process.suspend, psutil.Process.kill):  # none may see another die
                for process in family:
                    with suppress(psutil.NoSuchProcess):
                        end(process)
        assert in_the_middle(home)
        threads = {"question": question, "approval": approval, "running": running, "caller": caller, "hosted": hosted}
        return {
            "written": time.time(),
            "threads": {name: thread.root for name, thread in threads.items()},
            "messages": slack.messages(CHANNEL),
            "copies": slack.messages(CARD_CHANNEL),
        }


def sqlite_dumps(home):
    for path in home.glob("*.db"):
        with closing(sqlite3.connect(path)) as connection:
            yield path.stem, "\n".join(connection.iterdump()) + "\n"


def postgres_dumps(home):
    prefix = database_env(home)["THREADESK_SCHEMA"]
    pg_dump = (programs() / "pg_ctl").resolve().with_name("pg_dump")
    for name in ("bot", *AGENTS, HOSTED):
        schema = f"{prefix}_{name}"
        command = [pg_dump, "--inserts", "--no-owner", "--schema", schema, POSTGRES]
        dump = subprocess.check_output(command, encoding="utf-8")
        # Without comments, psql's commands, and settings that another server version may lack.
        dump = re.sub(r"(?m)^(--.*|\\(un)?restrict .*|SET \w*(timeout|default_table)\w* = .*;)\n+", "", dump)
        yield name, dump.replace(prefix, SCHEMA)


def check_is_portable(name, text, home):
    """Refuses a secret, and a path or an address of this machine. A link to a Slack thread is never opened."""
    stored = re.sub(r"(?i)(?:[0-9a-f]{2}){8,}", lambda blob: bytes.fromhex(blob[0]).decode("latin-1"), text)
    stored = re.sub(r"127\.0\.0\.1:\d+/archives/", "", stored)
    for word in (home, str(DATA.parents[2]), sys.base_prefix, "127.0.0.1", "xoxb-", "xapp-", TOKEN):
        assert word not in stored, f"{name} holds {word}"


def main():
    with TemporaryDirectory() as temporary:
        home = Path(temporary)
        slack = asyncio.run(play(home))
        files = {f"{name}.sql": dump for name, dump in (postgres_dumps if POSTGRES else sqlite_dumps)(home)}
    files["slack.json"] = json.dumps(slack, ensure_ascii=False) + "\n"
    files[CONFIG] = BOT_YAML
    for name, text in files.items():
        check_is_portable(name, text, temporary)
    folder = DATA / version("threadesk").rpartition(".")[0] / ENGINE
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
