"""Turns a card into questions at the keyboard, and what is typed into the API's answer. The bot checks it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.cli.terminal.view import View
from threadesk.config.catalogue import say

if TYPE_CHECKING:
    from threadesk.bot.cli.terminal.keyboard import Keyboard

_YES, _NO = ("y", "yes", "예", "네"), ("n", "no", "아니요")
_APPROVE, _REJECT = (*_YES, "approve", "승인"), (*_NO, "reject", "거절")
_CHANGE = ("c", "change", "changes", "수정")
_FORM_KEYS = {"answer": "a", "edit": "e", "decide_each": "o", "reject_with_reason": "r"}


class Interrupted(Exception):
    """Ctrl-C. Ctrl-D raises EOFError."""


def chosen(typed: str, choices: list[str]) -> str:
    """A label wins over a position, since labels can be numbers."""
    by_number = {str(number): choice for number, choice in enumerate(choices, 1)}
    by_label = {choice.casefold(): choice for choice in choices}
    return typed if typed in choices else (by_number | by_label).get(typed.casefold(), typed)


@dataclass
class Answers:
    keyboard: "Keyboard"
    view: View
    _entered: dict[str, Json] = field(default_factory=dict)  # by form, so that a refused form is not typed twice
    _typed_ahead: str = ""

    def set_aside_typed_ahead(self) -> None:
        """Called just before a prompt is shown. A question then offers these words, which still need Enter."""
        self._typed_ahead = self.keyboard.typed_ahead()

    def _label(self, entry: str, **values: object) -> str:
        return say(f"terminal.{entry}", self.view.language, **values)

    async def to(self, card: Json, wrong: dict[str, str]) -> Json:
        """`wrong` holds the bot's problems with the last answer to this card."""
        match card["kind"]:
            case "approval":
                return await self._approval(card, wrong)
            case "form":
                return {"values": await self._form(card, wrong)}
            case "secret":
                secret = await self.keyboard.secret(self._label("secret"))
                return {"secret": secret} if secret else {"approved": False}
            case "sign_in":
                return await self._sign_in(card)
        return await self._words(card)

    async def _words(self, card: Json) -> Json:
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
        while (word := await self.keyboard.decision(label)) not in words:
            self.view.say("type_it", "yellow")
        return word

    async def _approval(self, card: Json, wrong: dict[str, str]) -> Json:
        label = self._label("decide_or_change" if card["takes_comment"] else "decide")
        forms = {_FORM_KEYS[form["name"]]: form for form in card["forms"]}
        if forms:
            others = ", ".join(f"{form['label'].removesuffix('…')} ({key})" for key, form in forms.items())
            label = self._label("decide_or_other", others=others)
        words = (*_APPROVE, *_REJECT, *forms, *(_CHANGE if card["takes_comment"] else ()))
        while (word := await self._one_of(label, words)) in (*_CHANGE, *forms):
            answer = await self._call_form(card, forms[word], wrong) if word in forms else await self._changes()
            if answer:
                return answer
        if word in _REJECT:
            return {"approved": False}
        return {"approved": True, "values": {} if card["signers"] else await self._form(card, wrong)}

    async def _changes(self) -> Json | None:
        comment = await self.keyboard.text(self._label("comment"))
        return {"approved": False, "text": comment} if comment else None

    async def _call_form(self, card: Json, form: Json, wrong: dict[str, str]) -> Json | None:
        """None when the person takes it back: the last Enter of a form is no decision."""
        self.view.line(form["about"], "yellow")
        values = await self._fields(f"{card['id']}:{form['name']}", form["fields"], wrong)
        return {"form": form["name"], "values": values} if await self.agrees(form["submit"]) else None

    async def _form(self, card: Json, wrong: dict[str, str]) -> Json:
        return await self._fields(card["id"], card["fields"], wrong)

    async def _fields(self, form_id: str, fields: list[Json], wrong: dict[str, str]) -> Json:
        values = self._entered.setdefault(form_id, {})
        to_mend = [each for each in fields if each["name"] in wrong and values]
        for each in to_mend or fields:
            values[each["name"]] = await self._field(each)
        return {name: value for name, value in values.items() if value not in ("", [])}

    async def _field(self, asked: Json) -> str | bool | list[str]:
        kind, choices, default = asked["kind"], asked["choices"], asked["default"]
        notes = [self._label(f"kind_{kind}")] if kind != "text" else []
        notes += [] if asked["required"] else [self._label("optional")]
        self.view.line(asked["label"] + (f" ({', '.join(notes)})" if notes else ""), "bold")
        self.view.line(asked["hint"], "dim")
        for number, choice in enumerate(choices, 1):
            self.view.line(f"  {number}. {choice}")
        if isinstance(default, bool):
            default = "y" if default else "n"
        offered = ", ".join(default) if isinstance(default, list) else default or ""
        typed = await self.keyboard.text(default=offered)
        if kind == "boolean" and typed.casefold() in _YES + _NO:
            return typed.casefold() in _YES
        if kind == "choices":
            if default and typed == offered:
                return list(default)
            parts = [typed] if typed in choices else typed.split(",")
            return list(dict.fromkeys(chosen(part.strip(), choices) for part in parts if part.strip()))
        return chosen(typed, choices)
