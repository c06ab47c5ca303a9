"""Names the places in a thread whose message a later row replaces or removes. A card's slot is its prompt's id."""

from threadesk.bot.model.events import Entry, Outage, Progress, Slow
from threadesk.bot.model.records import Run

_PREVIEW = "preview:"
_OUTAGE = "outage:"


def preview(run: Run) -> str:
    return f"{_PREVIEW}{run.id}"


def is_preview(slot: str) -> bool:
    return slot.startswith(_PREVIEW)


def while_working(kind: str, run: Run) -> str:
    """The slot of a "progress" or "slow" row. The work after each prompt has its own."""
    return f"{kind}:{run.id}:{run.prompt_id}"


def outage(seq: int) -> str:
    """Each outage has its own slot, so that taking one notice down cannot remove the next."""
    return f"{_OUTAGE}{seq}"


def is_outage(slot: str) -> bool:
    return slot.startswith(_OUTAGE)


def transient(run: Run, entry: Entry) -> str:
    """The slot of a row that is shown only while its run works."""
    if isinstance(entry.event, Outage):
        return outage(entry.seq)
    return while_working(Slow.kind if isinstance(entry.event, Slow) else Progress.kind, run)


def trouble(seq: int) -> str:
    return f"trouble:{seq}"
