"""Finds the runs whose agents were told about a person other than the requester."""

from threadesk.adapters.database import Database
from threadesk.bot.model.records import Run
from threadesk.bot.store.rows import PROMPTS, RUNS


async def runs_decided_by(database: Database, person: str) -> list[Run]:
    """Other people's runs in which the person answered or signed a prompt."""
    pattern = f"%{person}%".replace("\\", "_")
    rows = await database.all(
        f"SELECT {PROMPTS.columns} FROM prompts WHERE decided_by = ? OR signers LIKE ?", person, pattern
    )
    prompts = [PROMPTS.decode(row) for row in rows]
    run_ids = {prompt.run_id for prompt in prompts if person in (prompt.decided_by, *prompt.signers)}
    find = f"SELECT {RUNS.columns} FROM runs WHERE id = ? AND requester <> ?"
    return [RUNS.decode(row) for run_id in sorted(run_ids) for row in await database.all(find, run_id, person)]
