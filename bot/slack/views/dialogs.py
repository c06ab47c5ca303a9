"""The modal dialogs in which people write: a comment, a form, a secret."""

import json

from threadesk.adapters.a2a.prompt import Entries, Field
from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.call_forms import CallForm
from threadesk.bot.core.records import Ask
from threadesk.bot.slack.views.blocks import context, plain, shorten
from threadesk.config.catalogue import Language, say

CALLBACK = "desk:dialog"
MAX_OPTIONS, MAX_FIELDS = 100, 95
_LONGEST_LINE = 60


def _dialog(name: str, value: Json, blocks: list[Json], *, title: str = "", submit: str = "run.send") -> Json:
    """`title` and `submit` are catalogue keys."""
    language = value["language"]
    return {
        "type": "modal",
        "callback_id": CALLBACK,
        "private_metadata": json.dumps(value | {"dialog": name}),
        "title": plain(say(title or f"run.{name}", language).removesuffix("…")),
        "submit": plain(say(submit, language)),
        "blocks": blocks,
    }


def _input(block_id: str, label: str, element: Json, hint: str = "", *, optional: bool = False) -> Json:
    block = {"type": "input", "block_id": block_id, "label": plain(shorten(label, 2000) or block_id)}
    hinted = {"hint": plain(shorten(hint, 2000))} if hint.strip() else {}
    return block | {"element": element | {"action_id": "value"}, "optional": optional} | hinted


def changes(value: Json) -> Json:
    box = {"type": "plain_text_input", "multiline": True}
    return _dialog("request_changes", value, [_input("comment", say("run.what_to_change", value["language"]), box)])


def secret(value: Json) -> Json:
    language = value["language"]
    field = _input("secret", say("run.secret_value", language), {"type": "plain_text_input"})
    return _dialog("enter_secret", value, [field, context(say("run.secret_promise", language))])


def sign_in(value: Json) -> Json:
    language = value["language"]
    hint = say("run.sign_in_hint", language)
    field = _input("secret", say("run.sign_in_value", language), {"type": "plain_text_input"}, hint)
    blocks = [field, context(say("run.secret_promise", language))]
    return _dialog("enter_secret", value, blocks, title="run.finish_sign_in")


def call_form(form: CallForm, value: Json) -> Json:
    language = value["language"]
    blocks = [context(say(f"calls.{form.name}_about", language)), *_inputs(form.fields, {}, language)]
    value = value | {"form": form.name}
    return _dialog("call_form", value, blocks, title=f"calls.{form.name}", submit=f"calls.{form.name}_submit")


def _element(field: Field, language: Language) -> Json:
    """Options go by position, since a label may be too long for a value."""
    if field.kind in ("text", "number", "integer", "json") or len(field.choices) > MAX_OPTIONS:
        default = field.default if isinstance(field.default, str) and 0 < len(field.default) <= 3000 else None
        multiline = field.kind == "json" or "\n" in (default or "") or len(default or "") > _LONGEST_LINE
        return {"type": "plain_text_input", "multiline": multiline} | ({"initial_value": default} if default else {})
    labels = (say("run.yes", language), say("run.no", language)) if field.kind == "boolean" else field.choices
    options = [{"text": plain(shorten(label, 75) or "…"), "value": str(n)} for n, label in enumerate(labels)]
    meanings = (True, False) if field.kind == "boolean" else field.choices
    defaults = field.default if isinstance(field.default, list) else [field.default]
    chosen = [option for option, meaning in zip(options, meanings, strict=True) if meaning in defaults]
    if field.kind == "choices":
        return {"type": "multi_static_select", "options": options} | ({"initial_options": chosen} if chosen else {})
    kind = "radio_buttons" if field.kind == "boolean" else "static_select"
    return {"type": kind, "options": options} | ({"initial_option": chosen[0]} if chosen else {})


def _inputs(fields: tuple[Field, ...], complaints: dict[str, str], language: Language) -> list[Json]:
    """The agent's complaints about the last answer stand under their fields."""
    blocks = []
    for number, field in enumerate(fields[:MAX_FIELDS]):
        hint = f"⚠ {complaints[field.name]} {field.hint}" if field.name in complaints else field.hint
        blocks.append(
            _input(f"field{number}", field.label, _element(field, language), hint, optional=not field.required)
        )
    return blocks


def form(ask: Ask, value: Json) -> Json:
    blocks = _inputs(ask.prompt.fields, ask.prompt.complaints, value["language"])
    return _dialog("approve" if ask.prompt.kind == "approval" else "fill_in", value, blocks)


def entered(view: Json, block_id: str) -> str:
    return str(view["state"]["values"][block_id]["value"].get("value") or "").strip()


def _value(field: Field, state: Json) -> str | bool | list[str] | None:
    if "selected_options" in state:
        return [field.choices[int(option["value"])] for option in state["selected_options"]] or None
    if option := state.get("selected_option"):
        return option["value"] == "0" if field.kind == "boolean" else field.choices[int(option["value"])]
    text = str(state.get("value") or "")
    return ([label.strip() for label in text.split(",")] if field.kind == "choices" else text) if text else None


def form_values(fields: tuple[Field, ...], view: Json) -> Entries:
    states = view["state"]["values"]
    values = (
        (field.name, _value(field, states.get(f"field{n}", {}).get("value", {}))) for n, field in enumerate(fields)
    )
    return {name: value for name, value in values if value is not None}


def form_errors(fields: tuple[Field, ...], problems: dict[str, str]) -> Json:
    """Slack shows an error only on a field, so one about the whole goes on the first."""
    blocks = {field.name: f"field{number}" for number, field in enumerate(fields[:MAX_FIELDS])}
    return {blocks.get(name, "field0"): shorten(problem, 150) for name, problem in problems.items()}
