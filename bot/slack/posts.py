"""The `posts` table: which message stands in each slot of a thread."""

from threadesk.adapters.database import Database, Transaction

# What the agent surface must take down again. A row is written before the call that it stands for.
LIVE = "live:"
STATUS = f"{LIVE}status"


def preview_slot(run_id: str) -> str:
    return f"{LIVE}preview:{run_id}"


async def find(database: Database, thread_id: str, slot: str) -> str:
    row = await database.one("SELECT ts FROM posts WHERE thread_id = ? AND slot = ?", thread_id, slot)
    return row["ts"] if row else ""


async def keep(sql: Transaction, thread_id: str, slot: str, ts: str) -> None:
    await sql.run(
        "INSERT INTO posts (thread_id, slot, ts) VALUES (?, ?, ?)"
        " ON CONFLICT (thread_id, slot) DO UPDATE SET ts = excluded.ts",
        *(thread_id, slot, ts),
    )


async def mark(database: Database, thread_id: str, slot: str, ts: str = "") -> None:
    async with database.transaction() as sql:
        await keep(sql, thread_id, slot, ts)


async def forget(database: Database, thread_id: str, slot: str) -> None:
    async with database.transaction() as sql:
        await sql.run("DELETE FROM posts WHERE thread_id = ? AND slot = ?", thread_id, slot)


async def live(database: Database, thread_id: str) -> dict[str, str]:
    rows = await database.all("SELECT slot, ts FROM posts WHERE thread_id = ? AND slot LIKE ?", thread_id, f"{LIVE}%")
    return {row["slot"]: row["ts"] for row in rows}


async def live_threads(database: Database) -> list[str]:
    rows = await database.all("SELECT DISTINCT thread_id FROM posts WHERE slot LIKE ?", f"{LIVE}%")
    return [row["thread_id"] for row in rows]
