"""Fills a stopped installation's stores by copying, in SQL, the rows that real runs left in them."""

import random
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg

OWNER = "UREQUESTER"  # has half of the open prompts, and a tenth of the finished runs
PEOPLE, CHANNELS, DAYS = 1000, 200, 89
CHECKPOINTS = ("checkpoints", "writes"), ("checkpoints", "checkpoint_blobs", "checkpoint_writes")

type Connection = sqlite3.Connection | psycopg.Connection


def _id(column: str) -> str:
    """The copy's tag in place of an id's start, so that the rows of one copy still name each other."""
    return f"tag || substr({column}, 9)"


def _aged(*columns: str, unit: int = 1) -> dict[str, str]:
    return {column: f"{column} - age * {unit}" for column in columns}


@contextmanager
def connected(home: Path, database_url: str | None, name: str) -> Iterator[Connection]:
    if database_url:
        connection = psycopg.connect(database_url, options=f"-c search_path=threadesk_{name}")
    else:
        connection = sqlite3.connect(home / f"{name}.db")
        connection.execute("PRAGMA cache_size = -500000")
        if (checkpoints := home / f"{name}.checkpoints.db").exists():
            connection.execute("ATTACH ? AS saver", [str(checkpoints)])
    with closing(connection):
        yield connection
        connection.commit()


def _list_copies(connection: Connection, numbers: range, *, finished: bool) -> None:
    connection.execute("DROP TABLE IF EXISTS copies")
    connection.execute("CREATE TEMPORARY TABLE copies (tag TEXT, who TEXT, room TEXT, stamp TEXT, age BIGINT)")
    chance, rows = random.Random(numbers.start), []
    for n in numbers:
        # Squared, so that a few people and channels are busy and most are not.
        person, room = f"U{int(PEOPLE * chance.random() ** 2):08}", f"C{int(CHANNELS * chance.random() ** 2):08}"
        who = OWNER if chance.random() < (0.1 if finished else 0.5) else person
        age = 3600 + (numbers.stop - n) * (DAYS * 86400) // len(numbers) if finished else n % 600
        rows.append(f"('{n:08x}', '{who}', '{room}', '1700000000.{n:06}', {age})")
    connection.execute(f"INSERT INTO copies VALUES {', '.join(rows)}")


def _copy(connection: Connection, table: str, where: str, **changed: str) -> None:
    names = [column[0] for column in connection.execute(f"SELECT * FROM {table} LIMIT 0").description]
    values = ", ".join(changed.get(name, name) for name in names)
    connection.execute(
        f"INSERT INTO {table} ({', '.join(names)}) SELECT {values}"
        f" FROM copies CROSS JOIN (SELECT * FROM {table} WHERE {where} LIMIT 1000) AS original"
    )


def _copy_run(connection: Connection, run_id: str) -> None:
    sql = f"SELECT thread_id, prompt_id FROM runs WHERE id = '{run_id}'"
    [(thread, prompt)], place = connection.execute(sql).fetchall(), "room || ':' || stamp"
    own = {"thread_id": place, "run_id": _id("run_id")}
    ids = {name: _id(name) for name in ("id", "task_id", "context_id", "prompt_id")}
    renamed = {name: f"replace({name}, '{prompt}', tag || '{prompt[8:]}')" for name in ("data", "slot")}
    asked = {"channel": "room", "requester": "who", "request": f"replace(request, '{OWNER}', who)"}
    _copy(connection, "threads", f"id = '{thread}'", id=place, channel="room", root="stamp")
    _copy(connection, "runs", f"id = '{run_id}'", **own | ids | asked | _aged("created", "ended", "due"))
    _copy(connection, "timeline", f"thread_id = '{thread}'", **own | renamed | _aged("at"))
    _copy(connection, "prompts", f"run_id = '{run_id}'", **own | ids | _aged("opened", "deadline", "decided_at"))
    _copy(connection, "slack_messages", f"thread_id = '{thread}'", **own | renamed)
    _copy(connection, "inputs", "key = (SELECT max(key) FROM inputs)", key=f"'message:' || {place}", **_aged("at"))


def _copy_tasks(connection: Connection, tasks: list[str]) -> list[str]:
    """Returns the tasks that these started in the next agent."""
    among, own = f"IN ({', '.join(map(repr, tasks))})", {"task_id": _id("task_id")}
    swept = "CASE state WHEN 'input-required' THEN 0 ELSE 1 END"  # an ended task soon loses its checkpoints
    changed = {"id": _id("id"), "context_id": _id("context_id"), "swept": swept}
    _copy(connection, "tasks", f"id {among}", **changed | _aged("created", "updated", unit=10**6))
    _copy(connection, "messages", f"task_id {among}", **own, id="tag || id")
    _copy(connection, "children", f"task_id {among}", **own, child_id=_id("child_id"))
    paused = f"thread_id IN (SELECT id FROM tasks WHERE id {among} AND state = 'input-required')"
    if connection.execute(f"SELECT 1 FROM tasks WHERE id {among} AND state = 'input-required'").fetchone():
        for table in CHECKPOINTS[isinstance(connection, psycopg.Connection)]:
            _copy(connection, table, paused, thread_id=_id("thread_id"))
    return [child for (child,) in connection.execute(f"SELECT child_id FROM children WHERE task_id {among}")]


def seed(home: Path, database_url: str | None, copies: dict[str, int]) -> float:
    """`copies` says how many to make of the run in each thread. Returns the seconds that it took."""
    started, first = time.monotonic(), 0
    for thread, count in copies.items():
        numbers, first = range(first, first + count), first + count
        with connected(home, database_url, "bot") as connection:
            sql = f"SELECT id, task_id, ended FROM runs WHERE thread_id = '{thread}'"
            [(run, task, ended)] = connection.execute(sql).fetchall()
            _list_copies(connection, numbers, finished=bool(ended))
            _copy_run(connection, run)
        tasks = [task]
        for agent in ("manager", "worker", "reviewer"):
            with connected(home, database_url, agent) as connection:
                _list_copies(connection, numbers, finished=bool(ended))
                tasks = _copy_tasks(connection, tasks)
    if database_url:  # as autovacuum would have done by then
        with psycopg.connect(database_url, autocommit=True) as connection:
            connection.execute("VACUUM ANALYZE")
            connection.execute("CHECKPOINT")
    return time.monotonic() - started
