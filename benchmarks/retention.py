"""What retention costs the bot on SQLite: `python -m benchmarks.retention [RUNS]`."""

import asyncio
import os
import sys
import time
from tempfile import TemporaryDirectory

from threadesk.adapters.database import Database, open_database
from threadesk.bot.store.retention import prune
from threadesk.bot.store.store import MIGRATIONS

KINDS = ("request", "verdict", "progress", "result", "ended")


async def fill(database: Database, runs: int) -> None:
    async with database.transaction() as sql:
        for number in range(runs):
            key, at = os.urandom(8).hex(), time.time() - 86400 * 10 + number
            await sql.run("INSERT INTO threads (id, console, channel) VALUES (?, 'slack', 'C')", key)
            await sql.run("INSERT INTO inputs (key, at) VALUES (?, ?)", key, at)
            await sql.run(
                "INSERT INTO runs (id, thread_id, console, channel, requester, agent, language, request, created,"
                " state, delivery, cancel_owed, ended)"
                " VALUES (?, ?, 'slack', 'C', 'U', 'a', 'en', ?, ?, 'completed', 'done', 0, ?)",
                *(key, key, '{"user": "U", "text": "go"}', at, at),
            )
            for seq, kind in enumerate(KINDS, 1):
                await sql.run(
                    "INSERT INTO timeline (thread_id, seq, run_id, at, kind, data) VALUES (?, ?, ?, ?, ?, '{}')",
                    *(key, seq, key, at, kind),
                )


async def main(runs: int) -> None:
    async with open_database("bot", MIGRATIONS) as database:
        await fill(database, runs)
        for name, days in (("nothing is old", 90), ("all are old", 1), ("all are pruned", 1)):
            began, cpu = time.perf_counter(), time.process_time()
            await prune(database, direct_consoles=(), days=days)
            print(f"{name}: {time.perf_counter() - began:.4f} s, {time.process_time() - cpu:.4f} s of CPU")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(THREADESK_HOME=home, DATABASE_URL="", DATABASE_URL_BOT="")
        asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 100_000))
