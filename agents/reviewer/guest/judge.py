"""Judges claims about observed values where the code under review is absent: in the reviewer, or a second sandbox."""

import ast
import math
import operator
import re
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from typing import Any

if __name__ != "program":  # in the sandbox, that file's names are already here
    from threadesk.agents.reviewer.guest.values import CONTAINERS, LONGEST_TEXT, TEXTUAL, Names, show


class Unjudgeable(Exception):
    """Only the value's own methods could decide a claim."""


class Instance:
    """Stands for an object whose class stayed behind. It equals one of the same class and state, and nothing else."""

    def __init__(self, kind: str, text: str, fields: Any) -> None:
        self.kind = kind
        self.text = text
        self.fields = fields
        self.truth: bool | None = None
        self.items: list[Any] | None = None

    def __repr__(self) -> str:
        return self.text

    def __hash__(self) -> int:
        return hash(self.kind)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Instance):
            return type(other).__qualname__ == self.kind and show(other) == self.text and self.fields is None
        if self.fields is not None:
            return self.kind == other.kind and same(self.fields, other.fields)
        if self.kind == other.kind and ("..." in self.text or len(self.text) >= LONGEST_TEXT):
            raise Unjudgeable  # the text leaves something out
        return self.kind == other.kind and self.text == other.text

    def __bool__(self) -> bool:
        if self.truth is None:
            raise Unjudgeable
        return self.truth

    def __iter__(self) -> Iterator[Any]:
        if self.items is None:
            raise Unjudgeable
        return iter(self.items)


def decode(encoded: Any) -> Any:
    """The value that `Encoder` described. It builds only data, whatever it is given."""
    match encoded:
        case ["json", None | bool() | str() as value]:
            return value
        case ["int", text]:
            return int(text, 16)
        case ["float", text]:
            return float.fromhex(text)
        case ["complex", text]:
            return complex(text)
        case ["bytes", text]:
            return bytes.fromhex(text)
        case ["dict", pairs]:
            return {decode(key): decode(item) for key, item in pairs}
        case ["ordered", pairs]:
            return OrderedDict(decode(["dict", pairs]))
        case ["keys", keys]:
            return dict.fromkeys(map(decode, keys)).keys()
        case ["items", items]:
            return dict(map(decode, items)).items()
        case [tag, items] if tag in CONTAINERS:
            return CONTAINERS[tag](map(decode, items))
        case ["instance", str(kind), str(text), fields]:
            return Instance(kind, text, fields and decode(fields))
        case ["deque", items]:
            return deque(map(decode, items))
        case ["range", *bounds]:
            return range(*bounds)
        case ["timedelta", *parts]:
            return __import__("datetime").timedelta(*parts)
    for module, name, reader in TEXTUAL:
        if encoded[0] == name:
            kind = getattr(__import__(module), name)
            return getattr(kind, reader)(encoded[1]) if reader else kind(encoded[1])
    raise ValueError("unknown kind of value")


def within_rounding(actual: float, expected: float, scale: float) -> bool:
    """Whether two numbers differ by no more than rounding explains. `scale` is the largest number that went in."""
    if actual == expected or (math.isnan(actual) and math.isnan(expected)):
        return True
    if not (math.isfinite(actual) and math.isfinite(expected)):
        return False
    has_integer = isinstance(actual, int) or isinstance(expected, int)
    if actual % 1 == 0 == expected % 1 and (has_integer or abs(expected) < 2**53):
        return False
    last_place = math.ulp(max(abs(actual), abs(expected)))
    # Errors add up over many steps, and a subtraction keeps those of its larger operands. That allowance must
    # not reach the digits that people write, such as the microseconds of a timestamp.
    accumulated = max(32 * last_place, 4 * math.ulp(scale))
    ceiling = min(1e-12 * abs(expected), 1e-7) if expected else 1e-12
    allowed = min(accumulated, ceiling)
    if not has_integer:
        allowed = max(allowed, 2 * last_place)
    return abs(actual - expected) <= allowed


def same(actual: Any, expected: Any, scale: float = 1.0) -> bool:
    """Equality, which forgives the rounding of floats at any depth."""
    if isinstance(actual, int | float) and isinstance(expected, int | float):
        try:
            return within_rounding(actual, expected, scale)
        except OverflowError:  # an integer beyond floats
            return False
    if any(isinstance(actual, kind) and isinstance(expected, kind) for kind in (list, tuple)):
        return len(actual) == len(expected) and all(same(*pair, scale) for pair in zip(actual, expected, strict=True))
    if isinstance(actual, OrderedDict) and isinstance(expected, OrderedDict):
        return same(list(actual.items()), list(expected.items()), scale)
    if isinstance(actual, dict) and isinstance(expected, dict):
        return actual.keys() == expected.keys() and all(same(actual[key], expected[key], scale) for key in expected)
    if isinstance(actual, complex) and isinstance(expected, int | float | complex):
        return same([actual.real, actual.imag], [expected.real, expected.imag], scale)
    if isinstance(expected, float) and type(actual).__name__ in ("Decimal", "Fraction"):
        return float(actual) == expected  # a person who writes 0.1 means the decimal
    return bool(actual == expected)


def reads_as(shown: str, expected: str, ellipsis: bool) -> bool:
    """Whether printed output is what a doctest expects."""
    shown = stripped_lines(shown)
    expected = stripped_lines(expected).replace("<BLANKLINE>", "").strip()
    if not ellipsis or "..." not in expected:
        return shown == expected
    first, *middle, last = expected.split("...")
    if not shown.startswith(first):
        return False
    position = len(first)
    for piece in middle:
        position = shown.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return shown[position:].endswith(last)


def stripped_lines(text: str) -> str:
    return "\n".join(map(str.strip, text.strip().splitlines()))


RELATIONS: dict[type, tuple[str, Callable[[Any, Any], Any]]] = {
    ast.Eq: ("", operator.eq),
    ast.NotEq: ("!= ", operator.ne),
    ast.Lt: ("< ", operator.lt),
    ast.LtE: ("<= ", operator.le),
    ast.Gt: ("> ", operator.gt),
    ast.GtE: (">= ", operator.ge),
    ast.Is: ("", operator.is_),
    ast.IsNot: ("is not ", operator.is_not),
    ast.In: ("in ", lambda actual, expected: actual in expected),
    ast.NotIn: ("not in ", lambda actual, expected: actual not in expected),
}
OBSERVED = re.compile(r"__seen(\d+)__")  # how a claim names the value of an observed call


class Judge:
    """Decides one claim: a Python condition on observed values. `evaluate` gives the value of an operand."""

    def __init__(self, evaluate: Callable[[ast.expr], Any], scale: float) -> None:
        self._evaluate = evaluate
        self._scale = scale

    def objection(self, claim: ast.expr) -> Names | None:
        """None if the claim holds. Otherwise the operand that is wrong, what was expected of it, and its value."""
        if isinstance(claim, ast.BoolOp) and isinstance(claim.op, ast.And):
            return next(filter(None, map(self.objection, claim.values)), None)
        if isinstance(claim, ast.BoolOp):
            objections = []
            for option in claim.values:
                objections.append(self.objection(option))
                if not objections[-1]:
                    return None
            return objections[0]
        if isinstance(claim, ast.Compare):
            operands = [claim.left, *claim.comparators]
            return next(filter(None, map(self._compare, operands, claim.ops, operands[1:])), None)
        wanted = True
        if isinstance(claim, ast.UnaryOp) and isinstance(claim.op, ast.Not):
            wanted = False
            claim = claim.operand
        value = self._evaluate(claim)
        return None if bool(value) is wanted else self._mismatch(claim, show(wanted), value)

    def _compare(self, left: ast.expr, relation: ast.cmpop, right: ast.expr) -> Names | None:
        is_turned = is_observed(right) and not is_observed(left)
        if is_turned and isinstance(relation, ast.Eq | ast.NotEq):
            return self._compare(right, relation, left)
        actual = self._evaluate(left)
        expected = self._evaluate(right)
        sign, holds = RELATIONS[type(relation)]
        if isinstance(relation, ast.Eq | ast.NotEq):
            agrees = same(actual, expected, self._scale) is isinstance(relation, ast.Eq)
        else:
            agrees = holds(actual, expected)
        if agrees:
            return None
        if is_turned:
            return self._mismatch(right, f"{show(actual)} {sign}…", expected)
        return self._mismatch(left, sign + show(expected), actual)

    def _mismatch(self, operand: ast.expr, expected: str, actual: Any) -> Names:
        span = [operand.lineno, operand.col_offset, operand.end_lineno, operand.end_col_offset]
        return {"span": span, "expected": expected, "actual": show(actual)}


def is_observed(node: ast.expr) -> bool:
    return any(isinstance(part, ast.Name) and OBSERVED.fullmatch(part.id) for part in ast.walk(node))


class Unobserved(Exception):
    """A claim needs the value of a call that raised. Its argument is that call's index."""


def rule_on(question: Names, evaluate: Callable[[ast.expr, Names], Any]) -> Names:
    """Answers whether a claim holds for what was observed. The answer is empty if it does."""
    values: list[Any] = []

    def lookup(index: int) -> Callable[[], Any]:
        def value() -> Any:
            if question["seen"][index]["value"] is None:
                raise Unobserved(index)
            return values[index]

        return value

    names = {f"__seen{index}__": lookup(index) for index in range(len(question["seen"]))}
    try:
        values.extend(map(rebuilt, question["seen"]))
        judge = Judge(lambda node: evaluate(node, names), question["scale"])
        return judge.objection(ast.parse(question["claim"], mode="eval").body) or {}
    except Unobserved as error:
        return {"unobserved": error.args[0]}
    except Exception as error:
        if isinstance(error, Unjudgeable) or "'Instance'" in str(error):
            return {"unjudgeable": True}
        return {"raised": f"{type(error).__name__}: {error}"[:LONGEST_TEXT]}


def rebuilt(seen: Names) -> Any:
    value = seen["value"] and decode(seen["value"])
    if isinstance(value, Instance):
        value.truth = seen["truth"]
        value.items = seen["items"] and decode(seen["items"])
    return value


def rule_on_all(questions: list[Names], note: Callable[[Names], object]) -> None:
    """The whole work of the second sandbox, which never loads the code under review."""
    for index, question in enumerate(questions):
        library: Names = {"true": True, "false": False, "null": None}

        def evaluate(
            node: ast.expr, observed: Names, imports: str = question["imports"], names: Names = library
        ) -> Any:
            exec(imports, names)
            return eval(compile(ast.Expression(node), "<example>", "eval"), names | observed)

        note({"at": index, "ruling": rule_on(question, evaluate)})
