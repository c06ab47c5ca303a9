"""The `posts` table: which message stands in each slot of a thread."""

from threadesk.adapters.database import Database, Transaction

# What must not outlive a run's work. The row of a status or a preview is written before the call that it stands for.
LIVE = "live:"
STATUS = f"{LIVE}status"
PREVIEW = f"{LIVE}preview:"
# Before a slot whose message waits for a change that the cursor has passed. It holds the number of that row.
STALE = "stale:"


def preview_slot(run_id: str) -> str:
    return f"{PREVIEW}{run_id}"


def working_slot(kind: str, run_id: str, prompt_id: str | None) -> str:
    """The slot of a "progress" or "slow" row. The work after each prompt has its own."""
    return f"{LIVE}{kind}:{run_id}:{prompt_id}"


def trouble_slot(seq: int) -> str:
    return f"trouble:{seq}"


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
    await database.write("DELETE FROM posts WHERE thread_id = ? AND slot = ?", thread_id, slot)


async def forget_message(database: Database, thread_id: str, slot: str, ts: str) -> None:
    """Leaves the slot alone if another message has taken it meanwhile."""
    await database.write("DELETE FROM posts WHERE thread_id = ? AND slot = ? AND ts = ?", thread_id, slot, ts)


async def live(database: Database, thread_id: str) -> dict[str, str]:
    rows = await database.all("SELECT slot, ts FROM posts WHERE thread_id = ? AND slot LIKE ?", thread_id, f"{LIVE}%")
    return {row["slot"]: row["ts"] for row in rows}


async def live_threads(database: Database) -> list[str]:
    """The pattern is written out, because only then does it match the index posts_live."""
    rows = await database.all(f"SELECT DISTINCT thread_id FROM posts WHERE slot LIKE '{LIVE}%'")
    return [row["thread_id"] for row in rows]


async def stale(database: Database, thread_id: str) -> dict[str, int]:
    """The row that each stale slot has yet to show."""
    rows = await database.all(f"SELECT slot, ts FROM posts WHERE thread_id = ? AND slot LIKE '{STALE}%'", thread_id)
    return {row["slot"].removeprefix(STALE): int(row["ts"]) for row in rows}
