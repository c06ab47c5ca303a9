"""Runs and timeline rows as JSON, already worded.

A row has `seq`, `run`, `at`, `kind`, the data of its kind (see records.Kind) and `line`, a sentence in the run's
language, or "". `text` is Markdown, except in a verdict and a request, where it is literal. Besides:

    verdict                            `diff`: a unified diff from the code of the verdict before, or ""
    prompt, decision, closed, reminder `card`: the prompt as it stands now. A later card replaces one with its `id`
    trouble                            `action`: the label of the button that posts {"trouble": seq} to /retry
"""

import asyncio
import difflib
import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime

from threadesk.bot.core import wording
from threadesk.bot.core.call_forms import CallForm, forms_of
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.records import GATE, Ask, Entry, Run
from threadesk.bot.core.refusal import Refusal, key_of
from threadesk.bot.core.store import Listed
from threadesk.config.catalogue import Language, say

type Json = dict[str, object]

_BREATH = 200  # rows after which other work gets a turn: reading SQLite never gives one


def _plain(name: str, value: object, language: Language) -> object:
    if isinstance(value, list | tuple):
        return ", ".join(value)
    if name in wording.MOMENTS and isinstance(value, float):
        return f"{datetime.fromtimestamp(value, UTC).astimezone():%Y-%m-%d %H:%M %Z}"
    return say(f"run.meter_{value}", language) if name == "meter" else value


def sentence(key: str, values: Mapping[str, object], language: Language) -> str:
    return say(key_of(key), language, **{name: _plain(name, value, language) for name, value in values.items()})


_FENCE = re.compile(r"```(?:\w+\n)?")  # noise in a one-line preview


def run_json(run: Run, length: int | None = None) -> Json:
    names = ("id", "console", "channel", "requester", "agent", "language", "state", "created", "ended")
    return {name: getattr(run, name) for name in names} | {
        "thread": run.thread_id,
        "parked": run.parked if isinstance(run, Listed) else None,
        "request": _FENCE.sub("", run.request.text[:length]).strip() if length else run.request.text,
        "state_label": say(f"run.state_{run.state}", run.language),
    }


def _form_json(form: CallForm, language: Language) -> Json:
    return {
        "name": form.name,
        "label": say(f"calls.{form.name}", language),
        "about": say(f"calls.{form.name}_about", language),
        "submit": say(f"calls.{form.name}_submit", language),
        "fields": [field.model_dump(mode="json") for field in form.fields],
    }


def _diff(old: str, new: str) -> str:
    return "\n".join(list(difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm=""))[2:])


async def rows_of(desk: Orchestrator, user: str, run: Run) -> list[Json]:
    """The thread is searched from its end, so what came before the run costs nothing."""
    sql = "SELECT seq FROM timeline WHERE thread_id = ? AND run_id = ? AND kind = 'request' ORDER BY seq DESC LIMIT 1"
    first = await desk.database.one(sql, run.thread_id, run.id)
    return await Reader(desk, user, run.thread_id, first["seq"] - 1 if first else 0).fresh(run.id)


class Reader:
    """One person reading one thread, from some row on."""

    def __init__(self, desk: Orchestrator, user: str, thread_id: str, after: int = 0) -> None:
        self._desk, self._user, self._thread_id, self._after = desk, user, thread_id, after
        self._code: str | None = None  # that the last verdict was about; None until it is needed

    async def fresh(self, run_id: str | None = None) -> list[Json]:
        """The rows since the last call."""
        rows, runs = [], dict[str, Run]()
        for entry in await self._desk.read.entries(self._thread_id, self._after):
            if run_id in (None, entry.run_id):
                if entry.run_id not in runs:
                    runs[entry.run_id] = await self._desk.read.run(entry.run_id)
                own = {"seq": entry.seq, "run": entry.run_id, "at": entry.at, "kind": entry.kind, "line": ""}
                rows.append(entry.data | own | await self._words(runs[entry.run_id], entry))
            self._after, self._code = entry.seq, entry.data.get("code") or self._code
            if entry.seq % _BREATH == 0:
                await asyncio.sleep(0)
        return rows

    async def _words(self, run: Run, entry: Entry) -> Json:
        data, language = entry.data, run.language
        match entry.kind:
            case "verdict":
                key = "verdict_passed" if data["passed"] else "verdict_rejected"
                return {"line": sentence(key, data, language), "diff": await self._changes(entry)}
            case "notice":
                return {"line": sentence(data["say"], data, language)}
            case "trouble":
                action = say("run.reopen" if data["say"] == "expired" else "run.retry", language)
                return {"line": sentence(data["say"], data, language), "action": action}
            case "slow" | "retried":
                return {"line": sentence(entry.kind, data, language)}
            case "ended":
                return {"line": say(f"run.state_{data['state']}", language)}
            case "prompt" | "decision" | "closed" | "reminder" if ask := await self._desk.read.ask(data["prompt"]):
                return {"card": await self._card(run, ask)}
        return {}

    async def _changes(self, verdict: Entry) -> str:
        if not (code := verdict.data.get("code")):
            return ""
        if self._code is None:
            self._code = await self._code_before(verdict.seq)
        # In a thread, because lines that repeat can take difflib seconds.
        return self._code and await asyncio.to_thread(_diff, self._code, code)

    async def _code_before(self, seq: int) -> str:
        sql = (
            "SELECT seq, data FROM timeline WHERE thread_id = ? AND seq < ? AND kind = 'verdict'"
            " ORDER BY seq DESC LIMIT 1"
        )
        while row := await self._desk.database.one(sql, self._thread_id, seq):
            if code := json.loads(row["data"]).get("code"):
                return str(code)
            seq = row["seq"]
        return ""

    async def _card(self, run: Run, ask: Ask) -> Json:
        """`barred` says why this reader cannot decide an open card, and is "" when they can."""
        lines = wording.card_lines(self._desk.read.policy(run), run, ask)
        title, *status = (sentence(key, values, run.language) for key, values in lines)
        barred = ""
        try:
            await self._desk.decidable(ask.id, self._user)
        except Refusal as refusal:
            barred = sentence(refusal.say, refusal.values, run.language)
        asked = ask.prompt.model_dump(mode="json", include={"kind", "choices", "fields", "takes_secret", "complaints"})
        return asked | {
            "id": ask.id,
            "hash": ask.terms,
            "takes_comment": ask.prompt.takes_comment and not ask.prompt.calls,
            "forms": [_form_json(form, run.language) for form in forms_of(ask, run.language)],
            "early_words": wording.early_words(ask),
            "early_hash": ask.early_words_hash,
            "private_text": ask.private_text if self._user == run.requester else "",
            "state": ask.state,
            "deadline": ask.deadline,
            "title": title,
            "text": wording.content(ask, run.language),
            "literal": ask.prompt.dialect == GATE,
            "status": " ".join(status),
            "answer": wording.quoted(ask),
            "signers": ask.signers,
            "barred": barred,
        }
