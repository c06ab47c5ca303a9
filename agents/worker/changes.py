"""What a later message does to a draft: new code, new examples, a rename."""

import ast
import re
from collections.abc import Mapping

from threadesk.agents.conventions import functions, is_test
from threadesk.agents.examples import called_names, parse_example
from threadesk.agents.request import Request, parse
from threadesk.agents.work import Draft
from threadesk.agents.worker import edits
from threadesk.config.catalogue import Language, say

_NAME = r"(?<![A-Za-z0-9_])[A-Za-z_][A-Za-z0-9_]*"
_KIND = r"(?:the )?(?:(?:function|parameter|argument|variable) )?"
_RENAMES = (
    rf"\b(?:rename|change the name(?: of)?) {_KIND}(?:from )?(?:(?P<old>{_NAME}) )?(?:function )?"
    rf"(?:to|as|->|→) (?P<new>{_NAME})",
    rf"\b(?:call|name|rename) (?P<old>it|the function) (?P<new>{_NAME})(?= instead|[.!]?$)",
    rf"(?:(?P<old>{_NAME}) ?(?:함수)?의? ?(?:이름|명)?(?:[을를]|에서)|(?:함수 ?)?(?:이름|함수명)[을은]?)"
    rf" ?(?P<new>{_NAME}) ?으?로 ?(?:이름을? )?(?:바꿔|바꾸|변경|수정|고쳐|해)\w*",
)
_NEW_REQUEST = re.compile(
    r"\b(?:write|create|implement|build) (?:me )?(?:an?|the|another)\b|만들어|작성해|구현해", re.IGNORECASE
)
# Words that only present what was applied. Any other may be a demand that was not met.
_PRESENTING = re.compile(
    r"and|also|here|is|it|this|use|try|instead|new|fixed|version|sorry|add|tests?|cases?|should|ok"
    r"|그리고|새|추가\w*|이걸로|이렇게|바꿔\w*|고쳤\w*"
)


def submitted(draft: Draft) -> tuple[str, ...]:
    """The examples, calling the functions by their present names."""
    return tuple(edits.rename_in_text(example, draft.renames) for example in draft.examples)


def defined(code: str) -> set[str]:
    """Function names, also of code that does not parse."""
    return set(re.findall(r"^(?:async +)?def +(\w+)", code, re.MULTILINE))


def refers_to(request: Request, draft: Draft) -> bool:
    """Whether a later message is about the draft's functions, and does not stand alone."""
    known = defined(draft.code) | draft.renames.keys()
    if request.code:
        names = defined(request.code)
        return not request.examples and (bool(names & known) or _only_tests(names))
    called = called_names(request.examples)
    return bool(called & known) if called else not _NEW_REQUEST.search(request.prose)


def amend(draft: Draft, request: Request, language: Language) -> tuple[Draft, str]:
    """The changed draft and a remark on what was applied, which is empty when nothing was."""
    amended, done, asks_more = apply(draft, request, language)
    if not done:
        return draft, ""
    remark = say("worker.unchanged" if amended.code == draft.code else "worker.changed", language, done="; ".join(done))
    return amended, f"{remark} {say('worker.rest_ignored', language)}" if asks_more else remark


def apply(draft: Draft, request: Request, language: Language) -> tuple[Draft, list[str], bool]:
    """The changed draft, what was done to it, and whether the message asks for more than that."""
    done = []
    amended = _with_examples(draft, request.examples)
    if set(amended.examples) != set(draft.examples):
        done.append(say("worker.took_examples", language))
    if request.code and (merged := _with_code(amended, request.code)).code != draft.code:
        amended = merged
        done.append(say("worker.took_code", language))
    wanted, leftover = _asked_renames(request.prose, amended)
    renamed = with_renames(amended, wanted, language)
    done += renamed.edits[len(amended.edits) :]
    asks_more = not all(map(_PRESENTING.fullmatch, Request(leftover).topic))
    return renamed, done, asks_more or len(renamed.edits) - len(amended.edits) < len(wanted)


def with_renames(draft: Draft, wanted: Mapping[str, str], language: Language) -> Draft:
    tree = parse(draft.code) if wanted else None
    if not tree or not (renames := edits.renamable(tree, wanted)):
        return draft
    tests = parse(draft.tests)
    history = {old: renames.get(new, new) for old, new in draft.renames.items()} | renames
    notes = (say("worker.renamed", language, old=old, new=new) for old, new in renames.items())
    return draft.model_copy(
        update={
            "code": edits.rename(draft.code, tree, renames),
            "tests": edits.rename(draft.tests, tests, renames, defined(draft.code)) if tests else "",
            "renames": {old: new for old, new in history.items() if old != new},
            "edits": (*draft.edits, *notes),
        }
    )


def _asked_renames(prose: str, draft: Draft) -> tuple[dict[str, str], str]:
    """The renames that the prose asks for, and the rest of the prose."""
    tree = parse(draft.code)
    public = [each.name for each in functions(tree) if not is_test(each) and each.name[0] != "_"] if tree else []
    wanted: dict[str, str] = {}

    def take(asked: re.Match[str]) -> str:
        old = asked["old"] or "it"
        if old.lower() in ("it", "this", "function", "the function") and len(public) == 1:
            old = public[0]
        wanted[draft.renames.get(old, old)] = asked["new"]
        return ""

    prose = " ".join(re.sub(r"[`\"“”‘’*]|(?<!\w)'|'(?![a-z])|\(\)", "", prose).split())
    if not re.search(r"\b(?:don'?t|not|never) (?:rename|change|call|name)\b|지 ?[마말]", prose, re.IGNORECASE):
        for pattern in _RENAMES:
            prose = re.sub(pattern, take, prose, flags=re.IGNORECASE)
    return wanted, prose


def _with_examples(draft: Draft, examples: tuple[str, ...]) -> Draft:
    """A new example replaces an older one of the same call, and those that could not be read."""
    if not examples:
        return draft
    calls = {_call(edits.rename_in_text(example, draft.renames)) for example in examples}
    pairs = zip(draft.examples, submitted(draft), strict=True)
    kept = (typed for typed, current in pairs if parse_example(current) and _call(current) not in calls)
    return draft.model_copy(update={"examples": (*kept, *examples)})


def _call(typed: str) -> str:
    example = parse_example(typed)
    tree = parse(example.code) if example else None
    match tree.body if tree else None:
        case [ast.Assert(test=ast.Compare(left=call, ops=[ast.Eq() | ast.Is()])) | ast.Expr(value=call)]:
            return ast.dump(call)
    return typed


def _only_tests(names: set[str]) -> bool:
    return bool(names) and all(name.startswith("test_") for name in names)


def _with_code(draft: Draft, code: str) -> Draft:
    names = defined(code)
    if _only_tests(names):
        pasted = draft.pasted and _merged(Draft(code=draft.pasted), code, defined(draft.pasted))
        return draft.model_copy(update={"code": _merged(draft, code, defined(draft.code)), "pasted": pasted})
    renames = {old: new for old, new in draft.renames.items() if old not in names}
    fresh = Draft(code=draft.code, examples=draft.examples, renames=renames, wanted=draft.wanted)
    merged = _merged(fresh, code, called_names(submitted(fresh)))
    return fresh.model_copy(update={"code": merged, "pasted": merged})


def _merged(draft: Draft, code: str, needed: set[str]) -> str:
    """The new code with the old tests, and whatever else of the old code it still needs."""
    old, new = parse(draft.code), parse(code)
    if not old or not new:
        return code
    replaced = {name for node in new.body for name in _bound(node)}
    kept = {node for node in old.body if not _bound(node) & replaced}
    providers: dict[str, list[ast.stmt]] = {}
    for node in kept:
        for name in _bound(node):
            providers.setdefault(name, []).append(node)
    tests = {name for name in providers if name.startswith("test_")}
    if not replaced & defined(draft.code) and not needed >= defined(draft.code):
        tests = set()  # they are about functions that are gone
    pending, used = [*needed, *tests, *edits.names_in(new)], set()
    while pending:
        for node in providers.pop(pending.pop(), ()):
            used.add(node)
            pending.extend(edits.names_in(node))
    lines, before, after, position = draft.code.split("\n"), list[str](), list[str](), 0
    for node in old.body:
        end = node.end_lineno or node.lineno
        if node in used:
            (after if _bound(node) & tests else before).extend(lines[position:end])
        position = end
    return "\n\n\n".join(filter(None, ("\n".join(before).strip("\n"), code, "\n".join(after).strip("\n"))))


def _bound(node: ast.stmt) -> set[str]:
    """The names that a top-level statement defines."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return edits.names_in(node)
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
