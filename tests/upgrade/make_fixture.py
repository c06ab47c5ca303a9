"""Writes this version's upgrade fixture: the data of `threadesk up`, killed in the middle of three requests.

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
import time
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.conversation import Conversation, eventually
from tests.support.databases import POSTGRES, database_env, query
from tests.support.postgres import programs
from tests.support.stack import GOOD
from tests.upgrade.fixture import AGENTS, CHANNEL, DATA, ENGINE, SCHEMA, up
from threadesk.adapters.playground import Playground


def in_the_middle(home):
    def count(name, rows):
        return query(home, name, f"SELECT count(*) FROM {rows}")[0][0]

    return (
        all(count(name, "tasks WHERE state = 'working'") == 1 for name in AGENTS)
        and all(count(name, "children WHERE ended = 0 AND child_id IS NOT NULL") for name in AGENTS[:2])
        and count("bot", "runs WHERE state = 'working' AND delivery = 'done'")
        and not count("bot", "threads WHERE unsure = 1")
    )


async def play(home):
    """Returns what Slack holds."""
    async with Playground() as slack, up(slack, home) as stack:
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
        roots = {"question": question.root, "approval": approval.root, "running": running.root}
        return {"written": time.time(), "threads": roots, "messages": slack.messages(CHANNEL)}


def sqlite_dumps(home):
    for path in home.glob("*.db"):
        with closing(sqlite3.connect(path)) as connection:
            yield path.stem, "\n".join(connection.iterdump()) + "\n"


def postgres_dumps(home):
    prefix = database_env(home)["THREADESK_SCHEMA"]
    pg_dump = (programs() / "pg_ctl").resolve().with_name("pg_dump")
    for name in ("bot", *AGENTS):
        schema = f"{prefix}_{name}"
        tables = ["--table", f"{schema}.*", "--exclude-table", f"{schema}.procrastinate*"]  # the queue is made anew
        command = [pg_dump, "--inserts", "--no-owner", *tables, POSTGRES]
        dump = f"CREATE SCHEMA {schema};\n" + subprocess.check_output(command, encoding="utf-8")
        # Without comments, psql's commands, and settings that another server version may lack.
        dump = re.sub(r"(?m)^(--.*|\\(un)?restrict .*|SET \w*(timeout|default_table)\w* = .*;)\n+", "", dump)
        yield name, dump.replace(prefix, SCHEMA)


def main():
    with TemporaryDirectory() as temporary:
        home = Path(temporary)
        slack = asyncio.run(play(home))
        files = {f"{name}.sql": dump for name, dump in (postgres_dumps if POSTGRES else sqlite_dumps)(home)}
    files["slack.json"] = json.dumps(slack, ensure_ascii=False) + "\n"
    for name, text in files.items():
        for word in (temporary, str(DATA.parents[2]), "127.0.0.1", "xoxb-", "xapp-"):
            assert word not in text and word.encode().hex() not in text.lower(), f"{name} holds {word}"
    folder = DATA / version("threadesk").rpartition(".")[0] / ENGINE
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
