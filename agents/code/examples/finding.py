"""Sorts every call in a message into an example, a doubt, or no claim at all."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from threadesk.agents.code.examples.canonical import as_read, identity
from threadesk.agents.code.examples.context import Context, Surroundings
from threadesk.agents.code.examples.grammar import Claim, Form, claims
from threadesk.agents.code.examples.layouts import as_lines
from threadesk.agents.code.examples.meaning import LONGEST, parse_example
from threadesk.agents.code.examples.scanning import scan
from threadesk.agents.code.examples.syntax import TOKEN, TOKEN_NAME
from threadesk.agents.code.examples.tokens import Token

_MOST_READINGS = 4
_NEAR = 30  # tokens on either side of a call in which its readings are looked for
_LONGEST_QUOTE = 300  # characters on either side of a call that a doubt quotes
_KEPT_AS_TYPED = frozenset({"==", "->", "=>", "→", "=", "returns", "raises"})
_WISHES = (Form.ASSERTED, Form.CORRECTED, Form.WANTED, Form.CONTRASTED)
_ACCIDENTS = frozenset({"NameError", "UnboundLocalError", "RecursionError", "SyntaxError"})
_DECIMAL = re.compile(r"-?\d{1,15}(?:\.\d{1,15})?")
_LEFTOVER = re.compile(r"(?:[\s`,;.*•()|-]|\d+[.)]|\b(?:and|but|I|works|그리고)\b)*+")
_ENDING = re.compile(r"[`*]*(?: ?(?:해요?|합니다|함|한다|돼요?|됩니다)(?![가-힣]))?")


@dataclass(frozen=True, slots=True)
class Doubt:
    """Words about a call that cannot be read in just one way, so that the person must be asked."""

    typed: str
    call: str
    readings: tuple[str, ...] = ()  # each an example that can be read in one way; none if nothing was understood


@dataclass(frozen=True, slots=True)
class Claims:
    """What a message says of calls, and its other words. Those of a doubt are among them."""

    examples: tuple[str, ...]
    doubts: tuple[Doubt, ...]
    prose: str


@dataclass(slots=True)
class _Reading:
    claim: Claim
    around: Surroundings
    example: str  # empty while it is in doubt
    is_repeated: bool = False  # another claim settles it


def find_claims(text: str, function: str = "", names: Iterable[str] = ()) -> Claims:
    """The examples and the doubts of a message.

    `function` is the one that input and output pairs are about. `names` are those that the code defines.
    """
    return _Reader(*scan(as_lines(text, function), names)).read()


class _Reader:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text = text
        self.tokens = tokens
        self.symbols = "".join(token.symbol for token in tokens)
        self.claims = claims(self.symbols)
        self.context = Context(self.symbols, self.claims)

    def read(self) -> Claims:
        readings = [
            _Reading(claim, around, self._example(claim, around))
            for claim, around in zip(self.claims, self.context.around, strict=True)
        ]
        self._compare_repeats(readings)
        taken = []
        doubts = []
        last = 0
        for reading in readings:
            if reading.example:
                taken.append((reading.claim.start, reading.claim.end, reading.example))
            elif not reading.is_repeated and self._claims_something(reading.claim, reading.around):
                doubts.append(self._doubt(reading.claim, reading.around))
            else:
                continue
            last = reading.claim.start
        set_ups = (index for index, symbol in enumerate(self.symbols[:last]) if symbol == "U")
        taken += [(index, index + 1, self.tokens[index].source) for index in set_ups]
        taken.sort()
        examples = tuple(example for _, _, example in taken)
        return Claims(examples, tuple(dict.fromkeys(doubts)), self._prose(taken))

    def _example(self, claim: Claim, around: Surroundings) -> str:
        """The example that a claim states beyond doubt, or nothing."""
        call = self.tokens[claim.call]
        if call.symbol in "SX":
            return ""
        if claim.value is None:
            return call.source if self.context.allows(claim, around, is_raise=False) else ""
        value = self.tokens[claim.value]
        if not self.context.allows(claim, around, is_raise=value.symbol != "V"):
            return ""
        if claim.wrong is not None and self.tokens[claim.wrong].source == value.source:
            return ""
        if _is_bare_name(call) and around.rest.startswith("k"):
            return ""  # "parse() raises ValueError on bad input" describes the function
        if value.source in _ACCIDENTS and claim.form not in _WISHES:
            return ""
        example = self._spelled(claim, call, value)
        return example if len(example) <= LONGEST else ""

    def _spelled(self, claim: Claim, call: Token, value: Token) -> str:
        """The example as it was typed, where that is a usual spelling, and otherwise in the canonical one."""
        relation = self.tokens[claim.call + 1]
        if claim.form is Form.REFUSED:
            return _example(call.source, value, "!=")
        if relation.symbol == "o":
            return _example(call.source, value, relation.source)
        if claim.wrong is None and call.typed:
            return call.typed
        is_usual = self.text[call.end : value.start].strip(" ") in _KEPT_AS_TYPED and claim.wrong is None
        typed = self.text[call.start : value.end]
        is_verbatim = typed.startswith(call.source) and typed.endswith(value.source)
        if is_usual and is_verbatim and _is_simple(call.source, value):
            return typed
        return _example(call.source, value)

    def _compare_repeats(self, readings: list[_Reading]) -> None:
        """Of different values for one call, one that is wished for stands. With no such one, all are in doubt."""
        variables = {name for token in self.tokens if token.symbol == "U" for name in TOKEN_NAME.findall(token.source)}
        by_call = defaultdict(list)
        for reading in readings:
            call = self.tokens[reading.claim.call]
            has_state = call.typed or "()" in call.source or "." in call.source.partition("(")[0]
            if call.symbol != "C" or has_state or self.symbols[reading.claim.call + 1] == "o":
                continue
            parts = tuple(TOKEN.findall(call.source))
            if reading.claim.form is not Form.REFUSED and variables.isdisjoint(parts[1:]):
                by_call[parts].append(reading)
        for same in by_call.values():
            if len(same) > 1:
                self._settle(same)

    def _settle(self, same: list[_Reading]) -> None:
        wished = {self._value(each) for each in same if each.example and each.claim.form in _WISHES}
        if len(wished) == 1:
            for each in same:
                if self._value(each) not in wished and each.claim.form not in _WISHES:
                    each.example = ""
                    each.is_repeated = not set(each.around.rest) & set("wW")
        elif len({self._value(each) for each in same} - {""}) > 1:
            for each in same:
                each.example = ""

    def _value(self, reading: _Reading) -> str:
        index = reading.claim.value
        return "" if index is None else self.tokens[index].source

    def _claims_something(self, claim: Claim, around: Surroundings) -> bool:
        """False only of a signature, and of a mention that has no value and no verdict near it."""
        call = self.tokens[claim.call]
        if call.symbol in "AP" or call.source.startswith(("assert", "with ", "?")):
            return True
        describes = bool(claim.form) and around.rest.startswith(("k", "u"))
        if call.symbol == "S":
            return bool(claim.form) and (not describes or self.symbols[claim.call + 1] == "=")
        if claim.form and not _is_bare_name(call):
            return True
        near = around.lead[-_NEAR:] + around.rest
        if _is_bare_name(call):
            return bool(set(near) & set("VE")) or (bool(claim.form) and not describes)
        if call.symbol == "X":
            return bool(set(around.rest) & set("VE=>") or re.search(r".\(.*\w\(", call.source[:200]))
        if set(near) & set("VEev=>orRwWgGnNQ!F?") or self.context.suspects(around):
            return True
        shares_sentence = around.rest in (",", "") and not around.sentence.isdisjoint("VE")
        is_listed = around.rest == ","  # as in "f(1) and f(2) should be 0"
        return shares_sentence or is_listed or bool(set(self._nearby(claim, around)[1]) & set("VE"))

    def _nearby(self, claim: Claim, around: Surroundings) -> tuple[int, str]:
        """The symbols from a claim's lead to the next call, and the index of the first."""
        first = claim.start - min(len(around.lead), _NEAR) if around.lead == around.opening else claim.start
        after = self.symbols[claim.call + 1 : claim.call + _NEAR]
        shares_next_value = around.rest == ","
        after = re.split("[.\n]" if shares_next_value else "[CSXAPU]", after)[0]
        return first, self.symbols[first : claim.call + 1] + after

    def _doubt(self, claim: Claim, around: Surroundings) -> Doubt:
        call = self.tokens[claim.call]
        first, symbols = self._nearby(claim, around)
        values = [first + index for index, symbol in enumerate(symbols) if symbol in "VEe"]
        last = max(claim.end - 1, *values[-1:], min(claim.end + len(around.rest), first + len(symbols)) - 1)
        start = max(self.text.rfind("\n", max(0, call.start - _LONGEST_QUOTE), call.start) + 1, 0)
        start = max(start, call.start - _LONGEST_QUOTE)
        if around.lead != around.opening:
            start = self.tokens[claim.start].start
        end = min(self.tokens[last].end, call.end + _LONGEST_QUOTE)
        typed = self.text[start:end].strip()
        if call.symbol in "AP":
            return Doubt(typed, identity(call.source), (as_read(call.source),))
        if call.symbol != "C":
            return Doubt(typed, "" if call.source.startswith("?") else call.source)
        return Doubt(typed, call.source, self._readings(claim, around, values))

    def _readings(self, claim: Claim, around: Surroundings, values: list[int]) -> tuple[str, ...]:
        """An example for each value near the call, the likeliest first."""
        call = self.tokens[claim.call].source
        if claim.value in values and claim.wrong is not None:
            values = [claim.value, *values]
        readings = []
        for index in values[:_MOST_READINGS]:
            value = self.tokens[index]
            if self.symbols[index - 1] == "o":
                readings.append(_example(call, value, self.tokens[index - 1].source))
                continue
            is_grouped = "," in self.text[value.start : value.end]  # which is doubtful, and not approximate
            is_approximate = "~" in self.symbols[max(index - 2, 0) : index + 2] and not is_grouped
            if is_approximate and _DECIMAL.fullmatch(value.source):
                readings.append(_roughly(call, value.source))
            readings.append(_example(call, value))
        plain = [self.tokens[index] for index in values if self.symbols[index] == "V"]
        if plain and self.symbols[claim.call + 1] != "o" and "~" not in around.sentence:
            denial = _example(call, plain[0], "!=")
            said = set(self.symbols[claim.start : claim.end] + around.rest + around.lead)
            is_wish = not said.isdisjoint("wW")
            if len(plain) == 1 and not is_wish and self.context.suspects(around):
                readings.insert(0, denial)
            elif not is_wish or not said.isdisjoint("nNQ"):
                readings.append(denial)
        readable = (reading for reading in dict.fromkeys(readings) if len(reading) <= LONGEST)
        return tuple(readable)[:_MOST_READINGS]

    def _prose(self, taken: list[tuple[int, int, str]]) -> str:
        """The text without the examples, and without the punctuation that only joined them."""
        parts = []
        position = 0
        for first, end, _ in taken:
            parts.append(self.text[position : self.tokens[first].start].removesuffix("`"))
            position = self.tokens[end - 1].end
            ending = _ENDING.match(self.text, position)
            position = ending.end() if ending else position
        parts.append(self.text[position:])
        lines = [_joined(line.split("\0\0")) for line in "\0\0".join(parts).split("\n")]
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _joined(parts: list[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    return " ".join(part.strip() for part in parts if not _LEFTOVER.fullmatch(part))


def _is_bare_name(call: Token) -> bool:
    """Whether it is like `parse()`, which is also how people name a function."""
    return call.source.endswith("()") and call.source.count("(") == 1


def _is_simple(call: str, value: Token) -> bool:
    """Whether `call == value` can be read back. Sums of calls and values that name variables need an assert."""
    if call.startswith("print("):
        return False
    is_plain = call.count("(") == 1 and call.endswith(")") and " (" not in call
    if is_plain and (value.symbol != "V" or _DECIMAL.fullmatch(value.source)):
        return True
    relation = "==" if value.symbol == "V" else "raises"
    return bool(parse_example(f"{call} {relation} {value.source}"))


def _example(call: str, value: Token, operator: str = "==") -> str:
    """The canonical example in which a call gives a value."""
    if value.symbol != "V":
        return f"{call} raises {value.source}"
    if call.startswith("print("):
        return f">>> {call}\n{value.source}" if operator == "==" else f"{call[6:-1]} {operator} {value.source}"
    comparison = f"{call} {operator} {value.source}"
    return comparison if _is_simple(call, value) else f"assert {comparison}"


def _roughly(call: str, number: str) -> str:
    """The example in which a call gives a number, to as many digits as were typed."""
    digits = len(number.partition(".")[2])
    margin = Decimal(5).scaleb(-digits - 1)
    return f"assert abs({call} - {number}) <= {margin:f}"
