"""Runs and timeline rows as JSON, already worded.

A row has `seq`, `run`, `at`, `kind`, the fields of its event (see model/events.py) and `line`, a sentence in the run's
language, or "". `text` is Markdown, except in a verdict and a request, where it is literal. `labels` has its
`agent`, `by`, `to` and `skill` as people read them. Besides:

    verdict                            `outcome`: passed, rejected or unchecked
                                       `diff`: a unified diff from the version that was judged before, or ""
    result                             `repeats_card`: it says nothing but what was approved
    prompt, decision, closed, reminder `card`: the prompt as it stands now. A later card replaces one with its `id`
    trouble                            `action`: the label of the button that posts {"trouble": seq} to /retry

For the page, each `text` comes with its `tree` (see present/markdown/blocks.py), and a time in a sentence is a mark.
"""

import asyncio
import re

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.desk import Desk
from threadesk.bot.local.wording import written
from threadesk.bot.model.call_forms import CallForm
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.events import Entry, Requested, Result, Verdict, event_to_json
from threadesk.bot.model.records import Run, RunSummary
from threadesk.bot.model.requests import Request
from threadesk.bot.present.card_text import card_blocks
from threadesk.bot.present.cards import Card, repeats_approved
from threadesk.bot.present.changes import changes
from threadesk.bot.present.markdown import blocks
from threadesk.bot.present.names import agent_name, skill_name
from threadesk.bot.present.sentences import Sentence
from threadesk.bot.present.timeline import present
from threadesk.config.catalogue import Language, say

_ROWS_PER_TURN = 200  # after which other work gets a turn: reading SQLite never gives one
_FENCE = re.compile(r"```(?:\w+\n)?")  # noise in a one-line preview
_RUN_FIELDS = ("id", "console", "channel", "requester", "agent", "language", "state", "created", "ended")


def run_json(run: Run, preview_length: int | None = None) -> Json:
    """A run, with its whole request or a preview of it."""
    request = run.request.text
    if preview_length:
        request = _FENCE.sub("", run.request.text_or_file_names[:preview_length]).strip()
    return {name: getattr(run, name) for name in _RUN_FIELDS} | {
        "thread": run.thread_id,
        "parked": run.parked if isinstance(run, RunSummary) else None,
        "request": request,
        "state_label": say(f"run.state_{run.state}", run.language),
    }


def files_json(request: Request) -> list[Json]:
    return [{"name": file.name, "size": file.size} for file in request.files if not file.is_quoted]


async def rows_of(desk: Desk, user: str, run: Run, *, for_page: bool = False) -> list[Json]:
    """All the rows of one run."""
    after = await desk.queries.first_seq(run) - 1
    return await ThreadReader(desk, user, run.thread_id, after, for_page=for_page).new_rows(run.id)


class ThreadReader:
    """One person reading one thread, from some row on."""

    def __init__(self, desk: Desk, user: str, thread_id: str, after: int = 0, *, for_page: bool = False) -> None:
        self._desk = desk
        self._user = user
        self._thread_id = thread_id
        self._after = after
        self._for_page = for_page
        self._card_tree: tuple[str, list[Json]] = ("", [])  # of the last card, which several rows repeat
        self._judged_code: str | None = None  # of the last verdict; None until it is needed

    async def new_rows(self, run_id: str | None = None) -> list[Json]:
        """The rows since the last call, of every run or of one."""
        rows = []
        runs: dict[str, Run] = {}
        for entry in await self._desk.queries.entries(self._thread_id, self._after):
            if run_id in (None, entry.run_id):
                if entry.run_id not in runs:
                    runs[entry.run_id] = await self._desk.queries.run(entry.run_id)
                rows.append(await self._row(runs[entry.run_id], entry))
            if isinstance(entry.event, Verdict) and entry.event.code:
                self._judged_code = entry.event.code
            self._after = entry.seq
            if entry.seq % _ROWS_PER_TURN == 0:
                await asyncio.sleep(0)
        return rows

    async def _row(self, run: Run, entry: Entry) -> Json:
        item = await present(self._desk.queries, run, entry)
        row = event_to_json(entry.event)
        row.update(seq=entry.seq, run=entry.run_id, at=entry.at, kind=entry.event.kind)
        row["line"] = self._written(item.line, run.language, entry.at) if item.line else ""
        row["labels"] = _labels(row, run.language)
        if entry.event.kind == "request":
            row["files"] = files_json(run.request)
        if item.card:
            row["card"] = await self._card(run, item.card)
        if item.retry_label:
            row["action"] = written(item.retry_label, run.language)
        if isinstance(entry.event, Verdict):
            row["outcome"] = entry.event.outcome
            row["diff"] = await self._changes(entry.event.code, entry.seq)
        if isinstance(entry.event, Result):
            prompts = await self._desk.queries.prompts_of(run.id)
            row["repeats_card"] = bool(prompts) and repeats_approved(entry.event.text, prompts[-1])
        if self._for_page and item.text and not isinstance(entry.event, Verdict):
            read = blocks.exact if isinstance(entry.event, Requested) else blocks.rendered
            row["tree"] = await asyncio.to_thread(read, item.text)
        return row

    def _written(self, line: Sentence, language: Language, at: float | None = None) -> str:
        return written(line, language, for_page=self._for_page, at=at)

    async def _changes(self, code: str, seq: int) -> str:
        if not code:
            return ""
        if self._judged_code is None:
            self._judged_code = await self._desk.queries.code_judged_before(self._thread_id, seq)
        if not self._judged_code:
            return ""
        return await asyncio.to_thread(changes, self._judged_code, code)  # lines that repeat can take difflib seconds

    async def _card(self, run: Run, card: Card) -> Json:
        prompt = card.prompt
        language = run.language
        shared = {"kind", "choices", "fields", "takes_secret", "complaints"}
        private_text = prompt.private_text if self._user == run.requester else ""
        shown = prompt.content.model_dump(mode="json", include=shared) | {
            "id": prompt.id,
            "run": run.id,
            "hash": prompt.terms,
            "state": prompt.state,
            "deadline": prompt.deadline,
            "signers": prompt.signers,
            "title": written(card.title, language),
            "text": card.text,
            "literal": card.literal,
            "status": " ".join(self._written(line, language) for line in card.status),
            "answer": card.full_answer,
            "takes_comment": card.takes_changes,
            "forms": [_form_json(form, language) for form in card.forms],
            "early_words": card.early_words,
            "early_hash": prompt.early_words_hash,
            "private_text": private_text,
            "barred": await self._why_barred(prompt.id, language),
        }
        if self._for_page:
            shown["tree"] = await self._tree(card, private_text, language)
        return shown

    async def _tree(self, card: Card, private_text: str, language: Language) -> list[Json]:
        key = f"{card.prompt.id} {card.text}"
        if self._card_tree[0] != key:
            self._card_tree = (key, await asyncio.to_thread(card_blocks, card, language))
        private = await asyncio.to_thread(blocks.rendered, private_text) if private_text else []
        return self._card_tree[1] + private

    async def _why_barred(self, prompt_id: str, language: Language) -> str:
        """Why this reader cannot decide the prompt, or "" when they can."""
        try:
            await self._desk.decidable(prompt_id, self._user)
        except Refusal as refusal:
            return self._written(Sentence.of(refusal), language)
        return ""


def _labels(row: Json, language: Language) -> dict[str, str]:
    labels = {name: agent_name(row[name], language) for name in ("agent", "by", "to") if isinstance(row.get(name), str)}
    if isinstance(row.get("skill"), str):
        labels["skill"] = skill_name(row["skill"], language)
    return labels


def _form_json(form: CallForm, language: Language) -> Json:
    return {
        "name": form.name,
        "label": say(f"calls.{form.name}", language),
        "about": say(f"calls.{form.name}_about", language),
        "submit": say(f"calls.{form.name}_submit", language),
        "fields": [field.model_dump(mode="json") for field in form.fields],
    }
