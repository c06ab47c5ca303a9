"""Turns a card into questions at the keyboard, and what is typed into the API's answer. The bot checks it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.cli.terminal.view import View
from threadesk.config.catalogue import say

if TYPE_CHECKING:
    from threadesk.bot.cli.terminal.keyboard import Keyboard

_YES = ("y", "yes", "예", "네")
_NO = ("n", "no", "아니요")
_APPROVE = (*_YES, "approve", "승인")
_REJECT = (*_NO, "reject", "거절")
_CHANGE = ("c", "change", "changes", "수정")
_FORM_KEYS = {"answer": "a", "edit": "e", "decide_each": "o", "reject_with_reason": "r", "correct": "w"}


def chosen(typed: str, choices: list[str]) -> str:
    """The choice that was typed by label or by position, or else the text itself.

    A label wins over a position, since labels can be numbers.
    """
    if typed in choices:
        return typed
    by_number = {str(number): choice for number, choice in enumerate(choices, 1)}
    by_label = {choice.casefold(): choice for choice in choices}
    return (by_number | by_label).get(typed.casefold(), typed)


def _several_chosen(typed: str, choices: list[str]) -> list[str]:
    """The choices in a comma-separated list, once each. A single label may hold commas itself."""
    parts = [typed] if typed in choices else typed.split(",")
    names = [part.strip() for part in parts]
    return list(dict.fromkeys(chosen(name, choices) for name in names if name))


def _as_typed(default: str | bool | list[str] | None) -> str:
    """A field's default, as the person would type it."""
    if isinstance(default, bool):
        return "y" if default else "n"
    if isinstance(default, list):
        return ", ".join(default)
    return default or ""


@dataclass
class Answers:
    """Asks the person at the keyboard for what a card needs."""

    keyboard: "Keyboard"
    view: View
    _entered: dict[str, Json] = field(default_factory=dict)  # by form, so that a refused form is not typed twice
    _typed_ahead: str = ""

    def set_aside_typed_ahead(self) -> None:
        """Takes what was typed before a prompt is shown. A question offers it, and it still needs Enter."""
        self._typed_ahead = self.keyboard.typed_ahead()

    def _label(self, entry: str, **values: object) -> str:
        return say(f"terminal.{entry}", self.view.language, **values)

    async def ask(self, card: Json, problems: dict[str, str]) -> Json:
        """The person's answer to the card. `problems` are what the bot found wrong with their last one."""
        match card["kind"]:
            case "approval":
                return await self._approval(card, problems)
            case "form":
                return {"values": await self._form(card, problems)}
            case "secret":
                secret = await self.keyboard.secret(self._label("secret"))
                return {"secret": secret} if secret else {"approved": False}
            case "sign_in":
                return await self._sign_in(card)
        return await self._text_answer(card)

    async def _text_answer(self, card: Json) -> Json:
        offered = self._typed_ahead or card["early_words"]
        self._typed_ahead = ""
        if offered:
            self.view.say("typed_early", "yellow")
        typed = ""
        while not typed:
            typed = await self.keyboard.text(default=offered)
        if typed == card["early_words"]:
            return {"use_early": True, "hash": card["early_hash"]}
        return {"text": chosen(typed, card["choices"])}

    async def _sign_in(self, card: Json) -> Json:
        if not card["takes_secret"]:
            await self._one_of(self._label("signed_in"), _YES)
            return {"approved": True}
        self.view.line(say("run.sign_in_hint", self.view.language), "dim")
        secret = ""
        while not secret:
            secret = await self.keyboard.secret(self._label("sign_in_value"))
        return {"secret": secret}

    async def agrees(self, action: str) -> bool:
        return await self._one_of(self._label("confirm", action=action), _YES + _NO) in _YES

    async def _one_of(self, label: str, words: tuple[str, ...]) -> str:
        """Asks until one of the words is typed."""
        while True:
            word = await self.keyboard.decision(label)
            if word in words:
                return word
            self.view.say("type_it", "yellow")

    async def _approval(self, card: Json, problems: dict[str, str]) -> Json:
        forms = {_FORM_KEYS[form["name"]]: form for form in card["forms"]}
        label = self._approval_label(card, forms)
        words = (*_APPROVE, *_REJECT, *forms)
        if card["takes_comment"]:
            words += _CHANGE
        while True:
            word = await self._one_of(label, words)
            if word in _REJECT:
                return {"approved": False}
            if word in _APPROVE:
                # Later signers sign the first one's values.
                values = {} if card["signers"] else await self._form(card, problems)
                return {"approved": True, "values": values}
            if word in forms:
                answer = await self._call_form(card, forms[word], problems)
            else:
                answer = await self._changes()
            if answer:
                return answer

    def _approval_label(self, card: Json, forms: dict[str, Json]) -> str:
        if forms:
            others = [f"{form['label'].removesuffix('…')} ({key})" for key, form in forms.items()]
            if card["takes_comment"]:
                others.append(f"{say('run.request_changes', self.view.language)} (c)")
            return self._label("decide_or_other", others=", ".join(others))
        return self._label("decide_or_change" if card["takes_comment"] else "decide")

    async def _changes(self) -> Json | None:
        comment = await self.keyboard.text(self._label("comment"))
        return {"approved": False, "text": comment} if comment else None

    async def _call_form(self, card: Json, form: Json, problems: dict[str, str]) -> Json | None:
        """Fills in one of a card's forms, or gives None if it is not confirmed: a form's last Enter is no decision."""
        self.view.line(form["about"], "yellow")
        values = await self._fields(f"{card['id']}:{form['name']}", form["fields"], problems)
        if not await self.agrees(form["submit"]):
            return None
        return {"form": form["name"], "values": values}

    async def _form(self, card: Json, problems: dict[str, str]) -> Json:
        return await self._fields(card["id"], card["fields"], problems)

    async def _fields(self, form_id: str, fields: list[Json], problems: dict[str, str]) -> Json:
        """Asks for every field; after a refusal, only for those that had a problem."""
        values = self._entered.setdefault(form_id, {})
        refused = [each for each in fields if each["name"] in problems]
        to_ask = refused if values and refused else fields
        for each in to_ask:
            values[each["name"]] = await self._field(each)
        # A default that was cleared is sent as empty, or an approval would send the default.
        with_default = {each["name"] for each in fields if each["default"] is not None}
        return {name: value for name, value in values.items() if value not in ("", []) or name in with_default}

    async def _field(self, asked: Json) -> str | bool | list[str]:
        self._show_field(asked)
        offered = _as_typed(asked["default"])
        if asked.get("secret"):
            typed = await self.keyboard.secret(self._label("secret"))
        else:
            typed = await self.keyboard.text(default=offered)
        if asked["kind"] == "boolean" and typed.casefold() in _YES + _NO:
            return typed.casefold() in _YES
        if asked["kind"] != "choices":
            return chosen(typed, asked["choices"])
        if asked["default"] and typed == offered:
            return list(asked["default"])
        return _several_chosen(typed, asked["choices"])

    def _show_field(self, asked: Json) -> None:
        notes = []
        if asked["kind"] != "text":
            notes.append(self._label(f"kind_{asked['kind']}"))
        if not asked["required"]:
            notes.append(self._label("optional"))
        heading = asked["label"]
        if notes:
            heading += f" ({', '.join(notes)})"
        self.view.line(heading, "bold")
        self.view.line(asked["hint"], "dim")
        self.view.choices(asked["choices"])
