"""The modal dialogs in which people write: a comment, a form, a secret."""

import json

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.call_forms import CallForm
from threadesk.bot.model.content import Entries, Field
from threadesk.bot.model.records import Prompt
from threadesk.bot.slack.views.blocks import context, label, plain, shorten
from threadesk.config.catalogue import Language, say

CALLBACK = "desk:dialog"
MAX_OPTIONS = 100
MAX_FIELDS = 95
_LONGEST_LINE = 60  # characters; a longer entry gets a box of several lines
_LONGEST_ENTRY = 3000
_LONGEST_LABEL = 2000
_LONGEST_ERROR = 150
_YES = "0"  # the value of a boolean's first option

# `value` is that of the button which opens the dialog. It comes back with the submission.


def changes(value: Json) -> Json:
    box = {"type": "plain_text_input", "multiline": True}
    return _dialog("request_changes", value, [_input("comment", say("run.what_to_change", value["language"]), box)])


def secret(value: Json) -> Json:
    return _dialog("enter_secret", value, _secret_blocks("run.secret_value", "", value["language"]))


def sign_in(value: Json) -> Json:
    language = value["language"]
    blocks = _secret_blocks("run.sign_in_value", say("run.sign_in_hint", language), language)
    return _dialog("enter_secret", value, blocks, title="run.finish_sign_in")


def call_form(form: CallForm, value: Json) -> Json:
    language = value["language"]
    blocks = [context(say(f"calls.{form.name}_about", language)), *inputs(form.fields, {}, language)]
    value = value | {"form": form.name}
    return _dialog("call_form", value, blocks, title=f"calls.{form.name}", submit=f"calls.{form.name}_submit")


def form(prompt: Prompt, value: Json) -> Json:
    blocks = inputs(prompt.content.fields, prompt.content.complaints, value["language"])
    if any(field.secret for field in prompt.content.fields):
        blocks.append(context(say("run.secret_promise", value["language"])))
    if prompt.is_approval:
        return _dialog("approve", value, blocks, submit="run.approve")
    return _dialog("fill_in", value, blocks)


def entered_text(view: Json, block_id: str) -> str:
    """What was typed, trimmed. A secret of several lines stays whole, since some keys need their last line break."""
    text = str(view["state"]["values"][block_id]["value"].get("value") or "")
    return text if block_id == "secret" and "\n" in text.strip() else text.strip()


def form_entries(fields: tuple[Field, ...], view: Json) -> Entries:
    """What was entered in a submitted form. An empty field has no entry, unless its default was cleared."""
    entries: Entries = {}
    for position, field in enumerate(fields[:MAX_FIELDS]):
        state = view["state"]["values"].get(_block_id(position), {}).get("value", {})
        entry = _entry(field, state)
        if entry is not None:
            entries[field.name] = entry
        elif _shows_default(field):
            entries[field.name] = ""
    return entries


def form_errors(fields: tuple[Field, ...], problems: dict[str, str]) -> Json:
    """The problems by block. Slack shows an error only on a field, so one about the whole goes on the first."""
    block_ids = {field.name: _block_id(position) for position, field in enumerate(fields[:MAX_FIELDS])}
    return {block_ids.get(name, _block_id(0)): shorten(problem, _LONGEST_ERROR) for name, problem in problems.items()}


def _dialog(name: str, value: Json, blocks: list[Json], *, title: str = "", submit: str = "run.send") -> Json:
    """`title` and `submit` are catalogue keys."""
    language = value["language"]
    return {
        "type": "modal",
        "callback_id": CALLBACK,
        "private_metadata": json.dumps(value | {"dialog": name}),
        "title": plain(say(title or f"run.{name}", language).removesuffix("…")),
        "submit": plain(say(submit, language)),
        "close": plain(say("run.cancel", language)),
        "blocks": blocks,
    }


def _secret_blocks(label_key: str, hint: str, language: Language) -> list[Json]:
    box = _input("secret", say(label_key, language), {"type": "plain_text_input", "multiline": True}, hint)
    return [box, context(say("run.secret_promise", language))]


def _block_id(position: int) -> str:
    return f"field{position}"


def inputs(fields: tuple[Field, ...], complaints: dict[str, str], language: Language) -> list[Json]:
    """The agent's complaints about the last answer stand under their fields."""
    blocks = []
    for position, field in enumerate(fields[:MAX_FIELDS]):
        hint = f"⚠ {complaints[field.name]} {field.hint}" if field.name in complaints else field.hint
        is_typed = field.kind in ("text", "number", "integer", "json") or len(field.choices) > MAX_OPTIONS
        element = _text_box(field) if is_typed else _options(field, language)
        blocks.append(_input(_block_id(position), field.label, element, hint, optional=not field.required))
    return blocks


def _input(block_id: str, text: str, element: Json, hint: str = "", *, optional: bool = False) -> Json:
    block = {
        "type": "input",
        "block_id": block_id,
        "label": plain(shorten(text, _LONGEST_LABEL) or block_id),
        "element": element | {"action_id": "value"},
        "optional": optional,
    }
    if hint.strip():
        block["hint"] = plain(shorten(hint, _LONGEST_LABEL))
    return block


def _shows_default(field: Field) -> bool:
    if isinstance(field.default, str):
        return len(field.default) <= _LONGEST_ENTRY
    return field.default is not None and len(field.choices) <= MAX_OPTIONS


def _text_box(field: Field) -> Json:
    initial = field.default if isinstance(field.default, str) and _shows_default(field) else ""
    multiline = field.secret or field.kind == "json" or "\n" in initial or len(initial) > _LONGEST_LINE
    element: Json = {"type": "plain_text_input", "multiline": multiline}
    if initial:
        element["initial_value"] = initial
    return element


def _options(field: Field, language: Language) -> Json:
    """Options go by position, since a label may be too long for a value."""
    meanings: dict[object, str] = {choice: choice for choice in field.choices}
    if field.kind == "boolean":
        meanings = {True: say("run.yes", language), False: say("run.no", language)}
    options = [{"text": label(text), "value": str(position)} for position, text in enumerate(meanings.values())]
    defaults = field.default if isinstance(field.default, list) else [field.default]
    chosen = [option for option, meaning in zip(options, meanings, strict=True) if meaning in defaults]
    kind = {"choices": "multi_static_select", "boolean": "radio_buttons"}.get(field.kind, "static_select")
    element: Json = {"type": kind, "options": options}
    if chosen and field.kind == "choices":
        element["initial_options"] = chosen
    elif chosen:
        element["initial_option"] = chosen[0]
    return element


def _entry(field: Field, state: Json) -> str | bool | list[str] | None:
    if "selected_options" in state:
        return [field.choices[int(option["value"])] for option in state["selected_options"]] or None
    option = state.get("selected_option")
    if option and field.kind == "boolean":
        return bool(option["value"] == _YES)
    if option:
        return field.choices[int(option["value"])]
    text = str(state.get("value") or "")
    if text and field.kind == "choices":  # too many for a menu, so they were typed
        return [choice.strip() for choice in text.split(",")]
    return text or None
