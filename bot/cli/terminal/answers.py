"""Turns a card into questions at the keyboard, and what is typed into the API's answer. The bot checks it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from threadesk.bot.cli.terminal.client import Json
from threadesk.bot.cli.terminal.view import View
from threadesk.config.catalogue import say

if TYPE_CHECKING:
    from threadesk.bot.cli.terminal.keyboard import Keyboard

_YES, _NO = ("y", "yes", "예", "네"), ("n", "no", "아니요")
_APPROVE, _REJECT = (*_YES, "approve", "승인"), (*_NO, "reject", "거절")
_CHANGE = ("c", "change", "changes", "수정")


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
    _entered: dict[str, Json] = field(default_factory=dict)  # by card, so that a refused form is not typed twice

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
        while not (typed := await self.keyboard.text()):
            pass
        return {"text": chosen(typed, card["choices"])}

    async def agrees(self, action: str) -> bool:
        return await self._one_of(self._label("confirm", action=action), _YES + _NO) in _YES

    async def _one_of(self, label: str, words: tuple[str, ...]) -> str:
        while (word := await self.keyboard.decision(label)) not in words:
            self.view.say("type_it", "yellow")
        return word

    async def _approval(self, card: Json, wrong: dict[str, str]) -> Json:
        label, words = ("decide_or_change", _CHANGE) if card["takes_comment"] else ("decide", ())
        while (word := await self._one_of(self._label(label), _APPROVE + _REJECT + words)) in _CHANGE:
            if comment := await self.keyboard.text(self._label("comment")):
                return {"approved": False, "text": comment}
        if word in _REJECT:
            return {"approved": False}
        return {"approved": True, "values": {} if card["signers"] else await self._form(card, wrong)}

    async def _form(self, card: Json, wrong: dict[str, str]) -> Json:
        values = self._entered.setdefault(card["id"], {})
        for each in [each for each in card["fields"] if each["name"] in wrong] or card["fields"]:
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
