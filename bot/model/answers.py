"""An answer in words, and the values that go with a plain approval."""

from collections.abc import Mapping

from threadesk.bot.model.content import Answer, Entries, PromptContent

_BLANK = "—"


def default_entries(content: PromptContent) -> Entries:
    """What an approval sends for the fields that nobody fills in."""
    return {field.name: field.default for field in content.fields if field.default is not None}


def answer_text(content: PromptContent, answer: Answer) -> str:
    """All that a person wrote, chose or filled in."""
    return "\n".join(filter(None, (answer.text, *by_field(content, answer.values))))


def by_field(content: PromptContent, values: Mapping[str, object]) -> list[str]:
    """Each value after its field's label. Further lines are indented, so that none can pass for another field."""
    labels = {field.name: f"{field.label}: " for field in content.fields}
    entries = [f"{labels.get(name, '')}{_entry_text(value)}" for name, value in values.items()]
    return ["\n    ".join(entry.split("\n")) for entry in entries]


def _entry_text(value: object) -> str:
    if isinstance(value, bool):
        return "✓" if value else "✗"
    text = ", ".join(value) if isinstance(value, list) else str(value)
    return text or _BLANK
