"""Which answers have been handed to a graph's `interrupt()`, so that none is handed over twice."""

import json

from threadesk.adapters.database import Database


async def record(db: Database, task_id: str, pause_id: str, tool_calls: list[str]) -> None:
    """Notes that the pause's answer is about to be handed over, with the ids of the tool calls that wait for it."""
    sql = "INSERT INTO resumes (task_id, pause_id, tool_calls) VALUES (?, ?, ?)"
    await db.write(sql, task_id, pause_id, json.dumps(tool_calls))


async def recorded_calls(db: Database, task_id: str, pause_id: str) -> set[str] | None:
    """The tool calls that were recorded for the pause, or None if its answer has not been handed over."""
    row = await db.one("SELECT tool_calls FROM resumes WHERE task_id = ? AND pause_id = ?", task_id, pause_id)
    return set(json.loads(row["tool_calls"])) if row else None
