"""Names the places in a thread whose message a later row replaces or removes. A card's slot is its prompt's id."""

from threadesk.bot.model.records import Run

_PREVIEW = "preview:"


def preview(run: Run) -> str:
    return f"{_PREVIEW}{run.id}"


def is_preview(slot: str) -> bool:
    return slot.startswith(_PREVIEW)


def while_working(kind: str, run: Run) -> str:
    """The slot of a "progress" or "slow" row. The work after each prompt has its own."""
    return f"{kind}:{run.id}:{run.prompt_id}"


def trouble(seq: int) -> str:
    return f"trouble:{seq}"
