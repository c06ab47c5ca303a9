"""What a later message does to a draft: new code, new examples, a rename."""

import re
from collections.abc import Mapping
from dataclasses import replace

from threadesk.agents.code.conventions import functions, is_public
from threadesk.agents.code.examples import called_names, identity, parse
from threadesk.agents.code.request import CodeRequest
from threadesk.agents.code.work import Draft
from threadesk.agents.topic import topic_words
from threadesk.agents.worker import edits, examples
from threadesk.agents.worker.merging import is_test_name, merge, top_level_names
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
_ADDS_CODE = re.compile(r"\b(?:also|too|as well|add th\w+)\b|추가|[것거]도", re.IGNORECASE)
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
    known = top_level_names(draft.code) | draft.renames.keys()
    if request.code:
        names = top_level_names(request.code)
        return bool(names & known - {"main"}) or _only_tests(names) or bool(_ADDS_CODE.search(request.prose))
    if request.test_file:
        return True
    doubted = {doubt.call.partition("(")[0] for doubt in request.doubts}
    called = called_names(request.examples)
    if (called | doubted) & known:
        return True
    return not called and not _NEW_REQUEST.search(request.prose)


def without_dropped(draft: Draft, text: str, request: CodeRequest) -> tuple[Draft, CodeRequest]:
    """The draft less the examples that the message asks to drop, and the request less its mention of them."""
    present = submitted(draft)
    dropped = examples.asked_to_drop(text, present)
    if not dropped:
        return draft, request
    kept = tuple(typed for typed, shown in zip(draft.examples, present, strict=True) if shown not in dropped)
    claims = {(identity(each), examples.outcome(each)) for each in dropped}
    calls = {call for call, _ in claims}
    rest = replace(
        request,
        prose=examples.without_asking_to_drop(request.prose),
        examples=tuple(each for each in request.examples if (identity(each), examples.outcome(each)) not in claims),
        doubts=tuple(doubt for doubt in request.doubts if identity(doubt.call) not in calls),
    )
    return draft.model_copy(update={"examples": kept}), rest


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
    amended = draft
    if request.code:
        merged = _with_code(draft, request.code, adds=bool(_ADDS_CODE.search(request.prose)))
        if merged.code != draft.code:
            amended = merged
            done.append(say("worker.took_code", language))
    before = set(submitted(amended))
    amended = with_examples(amended, request.examples)
    if set(submitted(amended)) != before:
        done.append(say("worker.took_examples", language))
    test_file = edits.rename_in_test_file(request.test_file, amended.code, amended.renames)
    if test_file and test_file != amended.test_file:
        amended = amended.model_copy(update={"test_file": test_file})
        done.append(say("worker.took_test_file", language))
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
    code = edits.rename(draft.code, tree, renames)
    return draft.model_copy(
        update={
            "code": code,
            "test_file": edits.rename_in_test_file(draft.test_file, code, renames),
            "tests": edits.rename(draft.tests, tests, renames, top_level_names(draft.code)) if tests else "",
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


def with_examples(draft: Draft, new: tuple[str, ...]) -> Draft:
    """Adds examples. Each replaces older ones of the same call, and those that could not be read go."""
    old = submitted(draft)
    present = [edits.rename_in_text(example, draft.renames) for example in new]
    if set(present) <= set(old) and not examples.contradictions(old):
        return draft
    gone = examples.superseded(old, present)
    kept = (typed for typed, shown in zip(draft.examples, old, strict=True) if shown not in gone)
    return draft.model_copy(update={"examples": (*kept, *new)})


def _only_tests(names: set[str]) -> bool:
    return bool(names) and all(map(is_test_name, names))


def _with_code(draft: Draft, code: str, *, adds: bool) -> Draft:
    """The draft with newly pasted code. Tests, and code that is said to be more, join it; any other replaces it."""
    names = top_level_names(code)
    if _only_tests(names) or (adds and not names & (top_level_names(draft.code) | draft.renames.keys())):
        pasted = merge(draft.pasted, code, top_level_names(draft.pasted)) if draft.pasted else ""
        merged = merge(draft.code, code, top_level_names(draft.code))
        return draft.model_copy(update={"code": merged, "pasted": pasted})

    draft = _in_names_of(code, draft)
    old_names = top_level_names(draft.code)
    is_new_version = bool(names & old_names) or not names
    merged = merge(draft.code, code, called_names(submitted(draft)) if is_new_version else set())
    gone = old_names - top_level_names(merged)
    kept = examples.not_calling(submitted(draft), gone)
    test_file = draft.test_file if is_new_version else ""
    return Draft(
        code=merged, pasted=merged, examples=kept, test_file=test_file, renames=draft.renames, wanted=draft.wanted
    )


def _in_names_of(code: str, draft: Draft) -> Draft:
    """The draft with those renames undone that a new version, edited from the person's own copy, lacks."""
    tree = parse(code)
    used = edits.names_in(tree) if tree else top_level_names(code)
    undone = {new: old for old, new in draft.renames.items() if old in used and new not in used}
    restored = with_renames(draft, undone, "en")  # its notes are not kept
    renames = {old: new for old, new in restored.renames.items() if old not in used}
    return restored.model_copy(update={"renames": renames})
