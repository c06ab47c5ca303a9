"""Prints what the command has to say, without the token and without anything that a terminal would act on."""

import json
from contextlib import suppress

from threadesk.bot.cli.approve.client import Answer

_STANDARD_OUTPUT = 1
_STANDARD_ERROR = 2
_HIDDEN = "[hidden]"
_SHORTEST_TOKEN = 20  # the bot accepts none shorter, and hiding a short word would garble sentences


def one_line(text: str) -> str:
    """Joins the lines, which a CI log could take for commands, and spells out what is not printable."""
    joined = " ".join(text.split())
    return "".join(each if each.isprintable() else f"⟨U+{ord(each):04X}⟩" for each in joined)


def _write(descriptor: int, line: str) -> None:
    """Writes UTF-8 in any locale. The terminal may be gone, and that must not change the exit code."""
    with suppress(OSError), open(descriptor, "wb", closefd=False) as stream:
        stream.write(f"{line}\n".encode())


class Output:
    """The outcome goes to standard output, and all else to standard error, in the language of `text`."""

    def __init__(self, token: str, *, as_json: bool) -> None:
        self.text = ""
        self._token = token
        self._as_json = as_json

    def note(self, entry: str, **values: object) -> None:
        _write(_STANDARD_ERROR, self._sentence(entry, **values))

    def outcome(self, answer: Answer) -> None:
        if self._as_json:
            _write(_STANDARD_OUTPUT, self._without_token(json.dumps(answer.fields)))
            return
        fields = answer.fields
        deciders = [fields.get("decided_by") or "?"]
        if answer.status == "approved" and isinstance(fields.get("approvers"), list):
            deciders = fields["approvers"] or deciders
        _write(_STANDARD_OUTPUT, self._sentence(answer.status, who=", ".join(map(str, deciders))))
        for detail in ("reason", "comment"):
            if fields.get(detail):
                _write(_STANDARD_OUTPUT, self._sentence(detail, text=fields[detail]))

    def _sentence(self, entry: str, **values: object) -> str:
        from threadesk.config.catalogue import language_of, say  # slow, and not needed before the first call

        sentence = say(f"approve.{entry}", language_of(self.text), **values)
        return one_line(self._without_token(sentence))

    def _without_token(self, line: str) -> str:
        """A proxy's error may quote the call's headers."""
        if len(self._token) < _SHORTEST_TOKEN:
            return line
        as_in_json = json.dumps(self._token)[1:-1]
        return line.replace(self._token, _HIDDEN).replace(as_in_json, _HIDDEN)
