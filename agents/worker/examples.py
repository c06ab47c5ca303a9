"""The thread's examples: what each expects, how later ones join them, and which a person asks to drop."""

import ast
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from threadesk.agents.code.examples import called_names, identity, parse_example, statements

_EXAMPLE = r"(?:examples?|test cases?|예시|예제)"
_REMOVE = r"\b(?:drop|remove|delete|forget|ignore|skip|scrap|get rid of)\b"
_ASKS_TO_DROP = re.compile(
    rf"{_REMOVE}(?: (?:about|the|that|my))* `?[\w.]{{1,80}}\(|{_REMOVE}.{{0,80}}\b{_EXAMPLE}"
    rf"|(?:{_EXAMPLE}|\)`?[은는을를]).{{0,40}}(?:빼|삭제|지워|제외|무시)",
    re.IGNORECASE,
)
_VERB_OF_DROPPING = re.compile(rf"{_REMOVE}|빼|삭제|지워|제외|무시", re.IGNORECASE)
_NEGATED = re.compile(r"\b(?:don['’]?t|not|never)\b|지 ?[마말]", re.IGNORECASE)
_ALL = re.compile(rf"\ball (?:of )?(?:the |my )?(?:earlier |old |previous )?{_EXAMPLE}|모든 ?예[시제]", re.IGNORECASE)
_LAST = re.compile(rf"(?:\blast|마지막) ?{_EXAMPLE}", re.IGNORECASE)
_CLAUSE_END = re.compile(r"\n|[.;!?] | (?:but|and (?:add|keep|use)) |(?<=고) ")
_BLOCK = re.compile(r"```.*?```", re.DOTALL)
_ANY_ERROR = "raises Exception"
_REMEMBERED = 4096  # examples; one message compares each of them several times


@lru_cache(maxsize=_REMEMBERED)
def outcome(typed: str) -> str:
    """The one result that an example expects, in one spelling. Empty for a condition or a set-up line."""
    example = parse_example(typed)
    if not example:
        return ""
    if example.kind == "raises":
        return f"raises {example.expected}"
    if example.kind != "runs":
        return _spelled(example.expected)
    match statements(example.code):
        case [ast.Assert(test=ast.Compare(left=left, ops=[ast.Eq() | ast.Is()], comparators=[right]))]:
            return _spelled(ast.unparse(right if isinstance(left, ast.Call | ast.Await) else left))
    return ""


def _spelled(value: str) -> str:
    match statements(value):
        case [ast.Expr(value=ast.Constant(value=float(number)))] if number.is_integer():
            return str(int(number))
        case [ast.Expr(value=expression)]:
            return ast.unparse(expression)
    return value


def disagree(first: str, second: str) -> bool:
    """Whether two examples of one call expect different results."""
    outcomes = {outcome(first), outcome(second)}
    if "" in outcomes or len(outcomes) == 1:
        return False
    return not (_ANY_ERROR in outcomes and all(each.startswith("raises ") for each in outcomes))


def by_call(examples: Iterable[str]) -> dict[str, list[str]]:
    """The examples that expect one result, grouped by their call."""
    groups: dict[str, list[str]] = {}
    for example in examples:
        call = identity(example)
        if call and outcome(example):
            groups.setdefault(call, []).append(example)
    return groups


def contradictions(examples: Sequence[str]) -> dict[str, list[str]]:
    """For each call with more than one expected result, an example of each result."""
    if len(examples) < 2:
        return {}
    found = {}
    for call, group in by_call(examples).items():
        distinct = list({outcome(example): example for example in group}.values())
        if any(disagree(distinct[0], other) for other in distinct[1:]) or len(distinct) > 2:
            found[call] = distinct
    return found


def superseded(old: Sequence[str], new: Sequence[str]) -> set[str]:
    """The old examples that give way to new ones: those of a call that now has a result, and unreadable ones."""
    calls = by_call(new).keys()
    gone = {example for example in old if not parse_example(example) or identity(example) in calls}
    if all(map(outcome, new)):  # with no new set-up, variables mean what they meant
        corrected = set(map(call_on_variables, new)) - {""}
        gone |= {example for example in old if call_on_variables(example) in corrected}
    return gone


@lru_cache(maxsize=_REMEMBERED)
def call_on_variables(typed: str) -> str:
    """A call such as `total(prices)`. Empty for any other, and for a method, which may change its object."""
    example = parse_example(typed)
    if not example or example.kind == "runs" or identity(typed):
        return ""
    match statements(example.code):
        case [ast.Expr(value=ast.Call(func=ast.Name()) as call)]:
            return ast.unparse(call)
    return ""


def not_calling(examples: Sequence[str], names: set[str]) -> tuple[str, ...]:
    """The examples that need none of these functions or classes, not even through a variable."""
    lost_variables: set[str] = set()
    kept = []
    for typed in examples:
        example = parse_example(typed)
        nodes = [node for each in statements(example.code if example else "") for node in ast.walk(each)]
        variables = [node for node in nodes if isinstance(node, ast.Name)]
        assigned = {each.id for each in variables if isinstance(each.ctx, ast.Store)}
        used = {each.id for each in variables if isinstance(each.ctx, ast.Load)}
        if used & lost_variables or called_names([typed]) & names:
            lost_variables |= assigned
        else:
            lost_variables -= assigned
            kept.append(typed)
    return tuple(kept)


def asked_to_drop(text: str, examples: Sequence[str]) -> set[str]:
    """The examples that a message asks to drop, as in "forget the f(1) example"."""
    if not examples:
        return set()
    clauses = _CLAUSE_END.split(_BLOCK.sub("\n", text))
    asking = " ".join(each for each in clauses if _ASKS_TO_DROP.search(each) and not _NEGATED.search(each))
    if not asking:
        return set()
    named = mentioned(asking, examples)
    if named:
        return set(named)
    if _LAST.search(asking):
        return {examples[-1]}
    return set(examples) if _ALL.search(asking) else set()


def without_asking_to_drop(prose: str) -> str:
    return "\n".join(clause for clause in _CLAUSE_END.split(prose) if not _VERB_OF_DROPPING.search(clause))


def mentioned(text: str, examples: Sequence[str]) -> list[str]:
    """The examples whose call stands in the text, however it is spaced and quoted."""
    words = _compact(text)
    found = []
    for typed in examples:
        example = parse_example(typed)
        call = identity(typed) or (example.code if example else typed)
        if _compact(call) in words:
            found.append(typed)
    return found


def _compact(text: str) -> str:
    return re.sub('["“”‘’]', "'", "".join(text.split()))
