"""One sample of every block and element that the bot sends, for Slack to validate."""

from typing import Literal, NamedTuple

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.content import Field
from threadesk.bot.slack.text import literal, markdown
from threadesk.bot.slack.text.naming import named
from threadesk.bot.slack.views import dialogs
from threadesk.bot.slack.views.blocks import actions, button, context, plain, section

_PROSE = """**bold** *italic* ~~struck~~ `code` [a link](https://example.com)

3. third
   - nested

> quoted
> - in a quote
> ```
> code in a quote
> ```
"""
_TABLE = "| name | count | note |\n|---|--:|:-:|\n| **a** | 1 | [a link](https://example.com) |\n| b | 2 | |"
_FIELDS = (
    Field(name="text", label="Text", kind="text", default="a", hint="A hint", required=True),
    Field(name="json", label="JSON", kind="json"),
    Field(name="boolean", label="Yes or no", kind="boolean", default=True),
    Field(name="choice", label="One", kind="choice", choices=("a", "b"), default="a"),
    Field(name="choices", label="Several", kind="choices", choices=("a", "b"), default=["a"]),
)


class Sample(NamedTuple):
    name: str
    argument: Literal["blocks", "view"]  # of `blocks.validate`
    value: list[Json] | Json
    optional: bool = False  # whether the bot falls back to plain text by itself


def samples() -> list[Sample]:
    buttons = [button("approve", "Approve", "primary"), button("reject", "Reject", "danger"), button("stop", "Stop")]
    card = [section("*Title*", accessory=button("stop", "Stop")), context("Status"), *actions(buttons)]
    home = [{"type": "header", "text": plain("Title")}, {"type": "divider"}, *card, *markdown(_PROSE)]
    value = {"language": "en"}
    form = dialogs.secret(value) | {"blocks": dialogs.inputs(_FIELDS, {}, "en")}
    return [
        Sample("text", "blocks", markdown(_PROSE)),
        Sample("card", "blocks", card),
        Sample("table", "blocks", markdown(_TABLE, native=True), optional=True),
        Sample("highlighted code", "blocks", markdown("```python\nx = 1\n```", native=True), optional=True),
        Sample("channel link", "blocks", named(literal("<#C0123456789>"), {}), optional=True),
        Sample("plan", "blocks", [{"type": "plan", "title": "Steps", "tasks": _tasks()}], optional=True),
        Sample("task card", "blocks", _tasks()[:1], optional=True),
        Sample("feedback buttons", "blocks", [_feedback()], optional=True),
        Sample("home", "view", {"type": "home", "blocks": home}),
        Sample("secret dialog", "view", dialogs.secret(value)),
        Sample("form dialog", "view", form),
    ]


def _tasks() -> list[Json]:
    [details] = literal("Details")
    return [
        {"type": "task_card", "task_id": status, "title": "A step", "status": status, "details": details}
        for status in ("complete", "error", "in_progress")
    ]


def _feedback() -> Json:
    buttons = {
        "type": "feedback_buttons",
        "action_id": "desk:feedback",
        "positive_button": {"text": plain("Good"), "value": "good"},
        "negative_button": {"text": plain("Bad"), "value": "bad"},
    }
    return {"type": "context_actions", "elements": [buttons]}
