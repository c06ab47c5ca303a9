"""What a later message does to a draft: new code, new examples, a rename."""

import ast
import re
from collections.abc import Mapping

from threadesk.agents.code.conventions import defined, functions, is_public
from threadesk.agents.code.examples import called_names, parse, parse_example, statements
from threadesk.agents.code.request import CodeRequest
from threadesk.agents.code.work import Draft
from threadesk.agents.topic import topic_words
from threadesk.agents.worker import edits
from threadesk.agents.worker.merging import merge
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


def refers_to(request: CodeRequest, draft: Draft) -> bool:
    """Whether a later message is about the draft's functions, and does not stand alone."""
    known = defined(draft.code) | draft.renames.keys()
    if request.code:
        names = defined(request.code)
        return not request.examples and (bool(names & known) or _only_tests(names))
    called = called_names(request.examples)
    return bool(called & known) if called else not _NEW_REQUEST.search(request.prose)


def amend(draft: Draft, request: CodeRequest, language: Language) -> tuple[Draft, str]:
    """The changed draft and a remark on what was applied, which is empty when nothing was."""
    amended, done, asks_more = apply(draft, request, language)
    if not done:
        return draft, ""
    entry = "worker.unchanged" if amended.code == draft.code else "worker.changed"
    remark = say(entry, language, done="; ".join(done))
    if asks_more:
        remark += " " + say("worker.rest_ignored", language)
    return amended, remark


def apply(draft: Draft, request: CodeRequest, language: Language) -> tuple[Draft, list[str], bool]:
    """The changed draft, what was done to it, and whether the message asks for more than that."""
    done = []
    amended = _with_examples(draft, request.examples)
    if set(amended.examples) != set(draft.examples):
        done.append(say("worker.took_examples", language))
    if request.code:
        merged = _with_code(amended, request.code)
        if merged.code != draft.code:
            amended = merged
            done.append(say("worker.took_code", language))
    wanted, leftover = _asked_renames(request.prose, amended)
    renamed = with_renames(amended, wanted, language)
    made = renamed.edits[len(amended.edits) :]
    done += made
    asks_more = not all(map(_PRESENTING.fullmatch, topic_words(leftover)))
    return renamed, done, asks_more or len(made) < len(wanted)


def with_renames(draft: Draft, wanted: Mapping[str, str], language: Language) -> Draft:
    """The draft after those of the wanted renames that are safe."""
    tree = parse(draft.code) if wanted else None
    if not tree:
        return draft
    renames = edits.renamable(tree, wanted)
    if not renames:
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
    public = [each.name for each in functions(tree) if is_public(each)] if tree else []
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
    """Adds examples. Each replaces an older one of the same call, and those that could not be read go."""
    if not examples:
        return draft
    calls = {_call(edits.rename_in_text(example, draft.renames)) for example in examples}
    pairs = zip(draft.examples, submitted(draft), strict=True)
    kept = (typed for typed, current in pairs if parse_example(current) and _call(current) not in calls)
    return draft.model_copy(update={"examples": (*kept, *examples)})


def _call(typed: str) -> str:
    """A key that is equal for two examples of the same call."""
    example = parse_example(typed)
    if not example:
        return typed
    match statements(example.code):
        case [ast.Assert(test=ast.Compare(left=call, ops=[ast.Eq() | ast.Is()])) | ast.Expr(value=call)]:
            return ast.dump(call)
    return typed


def _only_tests(names: set[str]) -> bool:
    return bool(names) and all(name.startswith("test_") for name in names)


def _with_code(draft: Draft, code: str) -> Draft:
    """The draft with newly pasted code. Tests are added to it; any other code replaces it."""
    names = defined(code)
    if _only_tests(names):
        pasted = merge(draft.pasted, code, defined(draft.pasted)) if draft.pasted else ""
        return draft.model_copy(update={"code": merge(draft.code, code, defined(draft.code)), "pasted": pasted})
    renames = {old: new for old, new in draft.renames.items() if old not in names}
    fresh = Draft(code=draft.code, examples=draft.examples, renames=renames, wanted=draft.wanted)
    merged = merge(fresh.code, code, called_names(submitted(fresh)))
    return fresh.model_copy(update={"code": merged, "pasted": merged})
