"""Takes people's words and files out of the bot's tables, and keeps the facts."""

import json
from dataclasses import dataclass

from threadesk.adapters.database import Database, Transaction
from threadesk.bot.model import redacting
from threadesk.bot.model.events import Decided, FileReturned, Notice
from threadesk.bot.model.records import Prompt, Run
from threadesk.bot.model.requests import Attachment, Request
from threadesk.bot.store.rows import PROMPTS, RUNS


@dataclass
class ErasureStore:
    database: Database

    async def runs_with_prefix(self, prefix: str) -> list[Run]:
        """At most two: enough to tell whether the prefix names one run."""
        return await self._runs("id BETWEEN ? AND ? LIMIT 2", prefix, prefix + "f" * 16)

    async def runs_of(self, person: str) -> list[Run]:
        return await self._runs("requester = ? ORDER BY created", person)

    async def runs_joined_by(self, person: str) -> list[Run]:
        """Other people's runs in which the person answered something, or in which such an answer was given again."""
        find = "SELECT run_id, kind, data FROM timeline WHERE kind IN ('decision', 'notice') AND data LIKE ?"
        rows = await self.database.all(find, f"%{person}%".replace("\\", "_"))
        joined = {row["run_id"] for row in rows if _holds_words_of(person, json.loads(row["data"]))}
        runs = [run for run_id in sorted(joined) for run in await self._runs("id = ?", run_id)]
        return [run for run in runs if run.requester != person]

    async def runs_after(self, run: Run) -> list[Run]:
        """The later runs of its conversation that have not been erased."""
        where = "thread_id = ? AND requester = ? AND created > ? AND id NOT IN (SELECT run_id FROM erasures)"
        return await self._runs(f"{where} ORDER BY created", run.thread_id, run.requester, run.created)

    async def count_schedules(self, person: str) -> int:
        [row] = await self.database.all("SELECT count(*) AS total FROM schedules WHERE owner = ?", person)
        return int(row["total"])

    async def delete_schedules(self, person: str) -> None:
        await self.database.write("DELETE FROM schedules WHERE owner = ?", person)

    async def delete_owed_notices(self, person: str) -> None:
        await self.database.write("DELETE FROM owed_notices WHERE person = ?", person)

    async def record(self, at: float, run_ids: list[str], operator: str, person: str) -> None:
        """Notes an erasure for the audit trail."""
        insert = "INSERT INTO erasures (at, run_id, operator, person) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
        async with self.database.transaction() as transaction:
            for run_id in run_ids or [""]:
                transaction.defer(insert, at, run_id, operator, person)

    async def erase_run(self, run: Run) -> None:
        """Erases an ended run. Its rows keep their numbers, since a console may have yet to read them."""
        mark = redacting.erased_mark(run.language)
        async with self.database.transaction() as transaction:
            await transaction.lock(run.thread_id)
            prompts = await _prompts_of(transaction, run)
            typed = [each for prompt in prompts for each in (prompt.reply, prompt.typed_early) if each]
            await _delete_links(transaction, [run.request, *typed])
            # Until its task is cancelled, the agent may yet say something that holds a secret.
            await transaction.run(
                "UPDATE runs SET request = ?, pruned = 1, context_id = NULL,"
                " masks = CASE WHEN cancel_owed = 1 THEN masks ELSE '' END WHERE id = ?",
                *(redacting.erased_request(run.request, mark).model_dump_json(), run.id),
            )
            for prompt in prompts:
                await transaction.run(
                    "UPDATE prompts SET prompt = ?, typed_early = NULL, private_text = '' WHERE id = ?",
                    *(redacting.erased_content(prompt.content, mark).model_dump_json(), prompt.id),
                )
                await _erase_answer(transaction, prompt, mark)
            for seq, kind, data in await _rows_of(transaction, run):
                if kind == FileReturned.kind:
                    await _rewrite(transaction, run, seq, Notice.kind, {"say": "retention.erased_file"})
                else:
                    await _rewrite(transaction, run, seq, kind, redacting.erased_event(data, mark))
            await transaction.run("DELETE FROM files WHERE run_id = ?", run.id)
            await transaction.run("DELETE FROM queued_replies WHERE run_id = ?", run.id)

    async def erase_words_in(self, run: Run, person: str) -> None:
        """Erases what a person added to someone else's ended run."""
        mark = redacting.erased_mark(run.language)
        async with self.database.transaction() as transaction:
            await transaction.lock(run.thread_id)
            for prompt in await _prompts_of(transaction, run):
                if person == prompt.decided_by or (person in prompt.signers and prompt.is_approved):
                    await _erase_answer(transaction, prompt, mark)
            rows = await _rows_of(transaction, run)
            # A later signature repeats what the first signer entered.
            theirs = [_words_of(data) for _, kind, data in rows if kind == Decided.kind and data["user"] == person]
            for seq, kind, data in rows:
                if _holds_words_of(person, data) or (kind == Decided.kind and _words_of(data) in theirs):
                    await _rewrite(transaction, run, seq, kind, redacting.erased_event(data, mark))

    async def _runs(self, where: str, *parameters: object) -> list[Run]:
        rows = await self.database.all(f"SELECT {RUNS.columns} FROM runs WHERE {where}", *parameters)
        return [RUNS.decode(row) for row in rows]


def _words_of(decision: dict[str, object]) -> list[object]:
    return [decision.get(name) for name in ("prompt", "text", "values", "calls")]


def _holds_words_of(person: str, data: dict[str, object]) -> bool:
    return data.get("user") == person and any(data.get(name) for name in ("text", "values", "calls"))


async def _prompts_of(transaction: Transaction, run: Run) -> list[Prompt]:
    rows = await transaction.all(f"SELECT {PROMPTS.columns} FROM prompts WHERE run_id = ?", run.id)
    return [PROMPTS.decode(row) for row in rows]


async def _rows_of(transaction: Transaction, run: Run) -> list[tuple[int, str, dict[str, object]]]:
    sql = "SELECT seq, kind, data FROM timeline WHERE thread_id = ? AND run_id = ?"
    rows = await transaction.all(sql, run.thread_id, run.id)
    return [(row["seq"], row["kind"], json.loads(row["data"])) for row in rows]


async def _rewrite(transaction: Transaction, run: Run, seq: int, kind: str, data: dict[str, object]) -> None:
    """The row's key goes too, since it may be made of a file's name."""
    sql = "UPDATE timeline SET kind = ?, data = ?, key = NULL WHERE thread_id = ? AND seq = ?"
    await transaction.run(sql, kind, json.dumps(data, ensure_ascii=False), run.thread_id, seq)


async def _erase_answer(transaction: Transaction, prompt: Prompt, mark: str) -> None:
    answer = redacting.erased_answer(prompt.answer, mark).model_dump_json() if prompt.answer else None
    await transaction.run("UPDATE prompts SET answer = ?, reply = NULL WHERE id = ?", answer, prompt.id)


async def _delete_links(transaction: Transaction, requests: list[Request]) -> None:
    """Closes the addresses at which an agent could fetch the files of these messages. Links are few and short-lived."""
    file_ids = {file.id for request in requests for file in request.files}
    if not file_ids:
        return
    for link in await transaction.all("SELECT digest, attachment FROM links"):
        if Attachment.model_validate_json(link["attachment"]).id in file_ids:
            await transaction.run("DELETE FROM links WHERE digest = ?", link["digest"])
