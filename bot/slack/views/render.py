"""How each row of a timeline looks in a thread."""

from typing import assert_never

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.desk import Desk
from threadesk.bot.model import events
from threadesk.bot.model.content import File
from threadesk.bot.model.events import Entry
from threadesk.bot.model.records import Run
from threadesk.bot.present.timeline import Item, present
from threadesk.bot.slack.text import preview
from threadesk.bot.slack.views import slots
from threadesk.bot.slack.views.blocks import actions, button, context, section, sentence, shorten, written
from threadesk.bot.slack.views.cards import card_view, stop_button
from threadesk.bot.slack.views.view import View

SILENT = (
    events.Usage,
    events.Delegated,
    events.ToolUsed,
    events.Ended,
    events.Recovered,
    events.Voted,
)  # never shown in a thread
TRANSIENT = (events.Progress, events.Slow, events.Outage)  # deleted when the run stops working
_PROGRESS_LENGTH = 500


async def render(desk: Desk, run: Run, entry: Entry) -> View | None:
    """The view of a row, or None when the thread shows nothing for it."""
    event = entry.event
    item = await present(desk.queries, run, entry)
    line = written(item.line, run.language) if item.line else ""
    match event:
        case events.Requested() | events.Usage() | events.Delegated() | events.Ended() | events.Recovered():
            return None
        case events.ToolUsed() | events.Voted():
            return None
        case events.Progress() | events.Slow() | events.Outage():
            return _working(run, entry, item, line) if run.state == "working" else None
        case events.Note():
            return View(item.text, above=[context(sentence("run.by", run.language, by=event.by))])
        case events.Verdict():
            mark = "✅" if event.passed else "❌"
            return View(item.text, literal=True, above=[section(f"{mark} *{line}*")], summary=line)
        case events.Prompted() | events.Decided() | events.PromptClosed():
            return card_view(item.card, run, run.language) if item.card else None
        case events.Reminded():
            return View(above=[section(line)], summary=line) if line else None
        case events.FileReturned():
            return View(file=File(event.name, "", await desk.queries.file(event.file)))
        case events.Result():
            return View(item.text)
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
    return View(run.request.text, above=[context(line)], summary=f"{line} {preview(run.request.text)}")


def _working(run: Run, entry: Entry, item: Item, line: str) -> View:
    stop = stop_button(run, run.language)
    slot = slots.transient(run, entry)
    if not isinstance(entry.event, events.Progress):
        return View(above=[section(line, accessory=stop)], summary=line, slot=slot, transient=True)
    return View(shorten(item.text, _PROGRESS_LENGTH), below=actions([stop]), slot=slot, transient=True)


def _notice(run: Run, item: Item, below: list[Json], slot: str = "") -> View:
    line = written(item.line, run.language) if item.line else ""
    return View(item.text, above=[section(line)], below=below, summary=line, slot=slot)


def _trouble_buttons(run: Run, item: Item, seq: int) -> list[Json]:
    if run.state == "canceled" or item.retry_label is None:
        return []
    text = written(item.retry_label, run.language)
    retry = button("retry", text, "primary", run=run.id, trouble=seq, language=run.language)
    return actions([retry] if run.ended else [retry, stop_button(run, run.language)])
