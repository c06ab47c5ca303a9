"""How each row of a timeline looks in a thread."""

from collections.abc import Sequence
from typing import assert_never

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.desk import Desk
from threadesk.bot.model import events
from threadesk.bot.model.content import File
from threadesk.bot.model.events import Entry
from threadesk.bot.model.records import Run
from threadesk.bot.present.steps import steps_of
from threadesk.bot.present.timeline import Item, present
from threadesk.bot.slack.text import escape, preview
from threadesk.bot.slack.views import slots
from threadesk.bot.slack.views.blocks import actions, button, context, section, sentence, shorten, written
from threadesk.bot.slack.views.cards import card_view, stop_button
from threadesk.bot.slack.views.progress_blocks import feedback, plan
from threadesk.bot.slack.views.view import View

SILENT = (events.Usage, events.Ended, events.Recovered, events.Voted)  # never shown in a thread
PROGRESS = (events.Progress, events.Delegated, events.ToolUsed)  # shown together, by `progress_view`
TRANSIENT = (*PROGRESS, events.Slow, events.Outage)  # deleted when the run stops working
_EXCERPT_LENGTH = 500
_VERDICT_MARKS = {"passed": "✅", "rejected": "❌", "unchecked": "⚪"}


async def render(desk: Desk, run: Run, entry: Entry) -> View | None:
    """The view of a row, or None when the thread shows nothing for it."""
    event = entry.event
    item = await present(desk.queries, run, entry)
    line = written(item.line, run.language) if item.line else ""
    match event:
        case events.Requested() | events.Usage() | events.Ended() | events.Recovered() | events.Voted():
            return None
        case events.Progress() | events.Delegated() | events.ToolUsed():
            return progress_view(run, [entry])
        case events.Slow() | events.Outage():
            return _working(run, entry, line) if run.state == "working" else None
        case events.Note():
            return View(item.text, above=[context(sentence("run.by", run.language, by=event.by))])
        case events.Verdict():
            mark = _VERDICT_MARKS[event.outcome]
            return View(item.text, literal=True, above=[section(f"{mark} *{line}*")], summary=line)
        case events.Prompted() | events.Decided() | events.PromptClosed():
            return card_view(item.card, run, run.language) if item.card else None
        case events.Reminded():
            return View(above=[section(line)], summary=line) if line else None
        case events.FileReturned():
            return View(file=File(event.name, "", await desk.queries.file(event.file)))
        case events.Result():
            return View(item.text, below=[feedback(run)])
        case events.Notice():
            return _notice(run, item, [])
        case events.Trouble():
            return _notice(run, item, _trouble_buttons(run, item, entry.seq), slots.trouble(entry.seq))
        case events.Retried():
            trouble = await desk.queries.entry(entry.thread_id, event.trouble)
            if trouble is None:
                return None
            return _notice(run, await present(desk.queries, run, trouble), [context(line)], slots.trouble(trouble.seq))
        case _:
            assert_never(event)


def root_view(run: Run) -> View:
    """The message that opens a thread. A slash command leaves none, so the thread begins with ours."""
    line = sentence("slack.asked", run.language, user=run.requester)
    if run.request.via.kind == "schedule":
        line = sentence("schedule.fired", run.language, user=run.requester, id=run.request.via.source)
    if run.is_from_caller:
        line = sentence("callers.root", run.language, agent=run.agent)
        text = shorten(run.request.text, _EXCERPT_LENGTH)
        return View(text, literal=True, above=[context(line)], summary=f"{line} {preview(text)}")
    return View(run.request.text, above=[context(line)], summary=f"{line} {preview(run.request.text)}")


def progress_view(run: Run, entries: Sequence[Entry]) -> View | None:
    """A working run's steps among these rows, and its agent's words if the last row holds any."""
    if run.state != "working":
        return None
    latest = entries[-1].event
    text = shorten(latest.text, _EXCERPT_LENGTH) if isinstance(latest, events.Progress) else ""
    below = actions([stop_button(run, run.language)])
    slot = slots.while_working(events.Progress.kind, run)
    steps = steps_of(entries)
    if not steps:
        return View(text, below=below, slot=slot, transient=True)
    block = plan(run, steps)
    summary = "" if text else escape(block["tasks"][-1]["title"])
    return View(text, above=[block], below=below, summary=summary, slot=slot, transient=True)


def _working(run: Run, entry: Entry, line: str) -> View:
    above = [section(line, accessory=stop_button(run, run.language))]
    return View(above=above, summary=line, slot=slots.transient(run, entry), transient=True)


def _notice(run: Run, item: Item, below: list[Json], slot: str = "") -> View:
    line = written(item.line, run.language) if item.line else ""
    return View(item.text, above=[section(line)], below=below, summary=line, slot=slot)


def _trouble_buttons(run: Run, item: Item, seq: int) -> list[Json]:
    if run.state == "canceled" or item.retry_label is None:
        return []
    text = written(item.retry_label, run.language)
    retry = button("retry", text, "primary", run=run.id, trouble=seq, language=run.language)
    return actions([retry] if run.ended else [retry, stop_button(run, run.language)])
