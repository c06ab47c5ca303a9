"""Judges what the cases did, away from the code under review.

A comparison of plain values with literals is decided here. Any other claim is Python that a person wrote, so it
goes to a second sandbox, which never loads the code.
"""

import ast
import json
import re
from dataclasses import dataclass
from itertools import islice
from typing import Any

from threadesk.adapters.sandbox.pool import Execution
from threadesk.agents.reviewer import guest
from threadesk.agents.reviewer.guest.judge import OBSERVED, reads_as, rule_on
from threadesk.agents.reviewer.notes import Fault, Observation, Ruling, notes_of
from threadesk.agents.reviewer.running.blame import is_expected
from threadesk.agents.reviewer.running.claims import Claims, is_literal

_LONGEST_HERE = 4_000  # characters of observed JSON that may be judged on the event loop
_MOST_CALLS = 5  # of an example, searched for the one that failed
_COSTLY_VALUE = re.compile(r'\["(?:Decimal|Fraction|range)"')  # a few characters can stand for a huge one
_REFERENCE = re.compile(r"__seen(\d+)__\(\)(\[__turn__\])?")


@dataclass(frozen=True)
class Objection:
    """Why a case does not hold: a wrong value, an exception, or a claim that cannot be judged."""

    call: str = ""
    expected: str = ""
    actual: str = ""
    error: Fault | None = None
    is_unjudgeable: bool = False


class Judgement:
    """The objections to the observed cases, by their index. Creating it decides all that can be decided here."""

    def __init__(self, observed: dict[int, tuple[Claims, list[Observation]]], tree: ast.Module) -> None:
        self.observed = observed
        self.objections: dict[int, Objection] = {}
        self._waiting: dict[int, dict[str, Any]] = {}  # the questions for the second sandbox
        for index, (claims, seen) in observed.items():
            objection = _by_exception(claims, seen, tree)
            if objection:
                self.objections[index] = objection
            elif claims.case.example.kind == "raises" or _output_matches(claims, seen):
                continue
            elif claims.conditions:
                self._ask(index, _question(claims, seen))
            elif claims.case.example.kind == "shows":
                self.objections[index] = _wrong_output(claims, seen)

    @property
    def request(self) -> dict[str, Any] | None:
        """What to ask of a second sandbox, if anything."""
        if not self._waiting:
            return None
        return {"extension": guest.source_of("judge"), "questions": list(self._waiting.values())}

    def take_answers(self, second: Execution) -> None:
        answers = {note.at: note.ruling for note in notes_of(second)}
        for position, (index, question) in enumerate(self._waiting.items()):
            self._take(index, question, answers.get(position) or Ruling(unjudgeable=True))

    def _ask(self, index: int, question: dict[str, Any]) -> None:
        claims, _ = self.observed[index]
        if _is_for_here(claims, question):
            self._take(index, question, Ruling.model_validate(rule_on(question, _operand)))
        else:
            self._waiting[index] = question

    def _take(self, index: int, question: dict[str, Any], ruling: Ruling) -> None:
        if ruling != Ruling():
            self.objections[index] = _from_ruling(*self.observed[index], question["claim"], ruling)


def _by_exception(claims: Claims, seen: list[Observation], tree: ast.Module) -> Objection | None:
    example = claims.case.example
    error = next(filter(None, (seen[index].error for index in claims.required)), None)
    if example.kind != "raises":
        return Objection(error=error) if error else None
    if not error:
        return Objection(example.code, example.expected, seen[-1].text if seen else "None")
    is_sandbox = error.lacks not in ("", "file")  # an example may well ask what a file that is not there does
    return None if is_expected(error, example.expected, tree) and not is_sandbox else Objection(error=error)


def _output(claims: Claims, seen: list[Observation]) -> str | None:
    shown = [each for step, each in zip(claims.steps, seen, strict=True) if step.is_shown]
    return shown[0].printed + shown[0].shown if shown else None


def _output_matches(claims: Claims, seen: list[Observation]) -> bool:
    output = _output(claims, seen)
    example = claims.case.example
    return output is not None and reads_as(output, example.expected, "ELLIPSIS" in example.code)


def _wrong_output(claims: Claims, seen: list[Observation]) -> Objection:
    example = claims.case.example
    return Objection(example.code, example.expected, (_output(claims, seen) or "").strip() or "None")


def _question(claims: Claims, seen: list[Observation]) -> dict[str, Any]:
    numbers = [
        abs(node.value)
        for step in claims.steps
        for node in ast.walk(ast.parse(step.source))
        if isinstance(node, ast.Constant) and isinstance(node.value, int | float) and abs(node.value) < 1e300
    ]
    return {
        "claim": " and ".join(f"({ast.unparse(condition)})" for condition in claims.conditions),
        "imports": claims.imports,
        "scale": max(numbers, default=1.0),
        "seen": [{"value": each.value, "truth": each.truth, "items": each.items} for each in seen],
    }


def _is_for_here(claims: Claims, question: dict[str, Any]) -> bool:
    values = json.dumps(question["seen"])
    return len(values) <= _LONGEST_HERE and not _COSTLY_VALUE.search(values) and all(map(_is_simple, claims.conditions))


def _is_simple(claim: ast.expr) -> bool:
    """Whether the claim only compares observed values and literals, so that deciding it runs nobody's code."""
    match claim:
        case ast.BoolOp(_, options):
            return all(map(_is_simple, options))
        case ast.Compare(left, _, others):
            return all(map(_is_operand, [left, *others]))
        case ast.UnaryOp(ast.Not(), operand):
            return _is_operand(operand)
    return _is_operand(claim)


def _is_operand(node: ast.expr) -> bool:
    if isinstance(node, ast.Call) and OBSERVED.fullmatch(getattr(node.func, "id", "")):
        return True
    return is_literal(node)


def _operand(node: ast.expr, observed: dict[str, Any]) -> Any:
    name = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
    return observed[name]() if name in observed else ast.literal_eval(node)


def _from_ruling(claims: Claims, seen: list[Observation], claim: str, ruling: Ruling) -> Objection:
    is_shown = _output(claims, seen) is not None
    if ruling.unjudgeable or (ruling.span and seen and seen[0].equals_next and not ruling.expected.startswith("!=")):
        return _wrong_output(claims, seen) if is_shown else Objection(is_unjudgeable=True)
    if is_shown:
        return _wrong_output(claims, seen)
    if ruling.unobserved is not None:
        return Objection(error=seen[ruling.unobserved].error or Fault(raised="?"))
    if not ruling.span:
        return Objection(error=Fault(raised=ruling.raised))
    _, start, _, end = ruling.span
    operand = claim.encode()[start:end].decode()
    if "__turn__" in operand:
        return Objection(claims.case.example.code.removeprefix("assert "), ruling.expected, ruling.actual)
    only = _REFERENCE.fullmatch(operand)
    actual = seen[int(only[1])].text if only else ruling.actual  # as it was, before it became plain data
    return Objection(_REFERENCE.sub(lambda found: _source(claims, found), operand), ruling.expected, actual)


def _source(claims: Claims, reference: re.Match[str]) -> str:
    """The step that a claim refers to, spelt as the person did if it is one of their calls."""
    index = int(reference[1])
    if index >= len(claims.steps):
        return reference[0]
    source = claims.steps[index].source
    code = claims.case.example.code
    calls = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))
    typed = next((call for call in islice(calls, _MOST_CALLS) if ast.unparse(call) == source), None)
    return (typed and ast.get_source_segment(code, typed)) or source
