"""The execution check: plans a run in the sandbox and puts its outcome into words."""

import ast
import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from threadesk.adapters.sandbox.pool import Run
from threadesk.agents.conventions import snake_case
from threadesk.agents.examples import called_names, parse_example
from threadesk.agents.host import Failure
from threadesk.agents.review import Finding, Source
from threadesk.agents.reviewer.advice import probed
from threadesk.agents.reviewer.cases import Case, doctests, loose_asserts, subjects, tests
from threadesk.agents.reviewer.draft import Draft, Report
from threadesk.agents.reviewer.inputs import probes
from threadesk.agents.reviewer.notes import Fault, Note, notes_of, quote, tally_of
from threadesk.agents.reviewer.sealed import as_value, is_sealed, judge

MOST_FAILURES = 10  # shown in one verdict; the rest are counted
_PROBING = json.dumps({"at": "probes"})
_PROBING_SECONDS = 1  # for a hang inside a built-in, where steps are not counted


@dataclass
class _Outcome:
    failures: list[Finding] = field(default_factory=list)
    overruled: dict[int | str, Finding] = field(default_factory=dict)
    called: bool = False


@cache
def guest_source(name: str) -> str:
    return Path(__file__).with_name(f"{name}.py").read_text("utf-8")


async def execution(draft: Draft) -> Report:
    submission = draft.submission
    if isinstance(draft.parsed, str):
        return Report()
    examples = [(typed, parse_example(typed)) for typed in submission.examples]
    unreadable = tuple(typed for typed, example in examples if not example)
    findings = [_finding(draft.say("unreadable", example=quote(typed)), "example") for typed in unreadable]
    extra = draft.parse(submission.tests)
    if isinstance(extra, str):
        findings.append(_finding(draft.say("broken_tests", problem=extra), "test"))
        extra = ast.Module([], [])
    cases = [Case("example", "examples", as_value(example)) for _, example in examples if example]
    sealed = {index for index, case in enumerate(cases) if is_sealed(case.example)}
    cases += [*doctests(draft.tree), *tests(draft.tree, "code"), *tests(extra, "tests")]
    generated = probes(draft.tree, cases)
    plan = {
        "code": submission.code,
        "tests": submission.tests if extra.body else "",
        "cases": [
            (case.scope, "observe", case.example.code, "")
            if index in sealed
            else (case.scope, case.example.kind, case.example.code, case.example.expected)
            for index, case in enumerate(cases)
        ],
        "aliases": {name: snake_case(name) for name in called_names(submission.examples)},
        "functions": subjects(draft.tree),
        "pytest": guest_source("small_pytest") if "pytest" in submission.code + submission.tests else "",
        "most_failures": MOST_FAILURES,
        "probes": [(probe.call, probe.kinds) for probe in generated],
        "trace": False,
    }
    run = await _run(draft, plan)
    notes = notes_of(run)
    defects, advice = probed(draft, generated, notes)
    if run.stopped and _PROBING in run.notes:  # a made-up input must not cost the code its pass
        # Naming each call beforehand would slow every review, so the culprit is found by a second try.
        again = await _run(draft, plan | {"trace": True})
        tried = [
            generated[note.trying]
            for note in notes_of(again)
            if note.trying in range(len(generated)) and note.trying is not None
        ]
        if again.stopped and tried:
            advice.append(_finding(draft.say("probe_stopped", call=tried[-1].call), "probe"))
        run = await _run(draft, plan | {"probes": []})
        notes = notes_of(run)
    outcome = _read(draft, run, notes, cases, sealed)
    theirs = sum(case.checks and case.origin == "example" for case in cases)
    skipped = "tests" in outcome.overruled  # the tests did not load
    counted = [case for index, case in enumerate(cases) if index not in outcome.overruled]
    own = sum(case.checks and not (skipped and case.scope == "tests") for case in counted) - theirs
    own += loose_asserts(draft.tree) + (0 if skipped else loose_asserts(extra))
    if outcome.failures:
        defects, advice = [], []  # the failures say it better
    untested = not outcome.failures and not defects and not (outcome.called and theirs + own)
    if untested:
        findings.append(_finding(draft.say("never_called" if theirs + own else "untested"), "code"))
    findings += outcome.failures + defects
    return Report(
        findings=tuple(findings),
        advice=(*list(outcome.overruled.values())[:MOST_FAILURES], *advice),
        basis="" if findings else _basis(draft, theirs, own),
        untested=untested,
        unreadable=unreadable,
    )


async def _run(draft: Draft, plan: dict[str, Any]) -> Run:
    run = await draft.sandbox.run(plan, hurry=(_PROBING, _PROBING_SECONDS))
    if run.stopped == "unavailable":
        raise Failure(draft.say("unavailable"))
    return run


def _read(draft: Draft, run: Run, notes: list[Note], cases: list[Case], sealed: set[int]) -> _Outcome:
    outcome, steps = _Outcome(), dict[int | str, Case](enumerate(cases))
    waiting, told = set(sealed), 0
    for note in notes:
        case, fault = steps.get(note.at), note.failure
        if note.seen and case and note.at in waiting:
            waiting -= {note.at}
            fault = judge(case.example, note.seen)
        if not fault or note.at == "probes":
            continue
        source, text = _source(note.at, case), _failure(draft, note.at, case, fault)
        if fault.overruled and source in ("test", "doctest"):
            outcome.overruled[note.at] = _finding(draft.say("overruled", failure=text), source)
        else:
            told += note.failure is not None
            outcome.failures.append(_finding(text, source))
    tally = tally_of(run)
    hidden = outcome.failures[MOST_FAILURES:]
    del outcome.failures[MOST_FAILURES:]
    if more := len(hidden) + (max(tally.failures - told, 0) if tally else 0):
        source = outcome.failures[-1].source if outcome.failures else "code"
        outcome.failures.append(_finding(draft.say("more_failures", count=more), source))
    if not tally:
        at = notes[-1].at if notes else "code"
        where, limits = _where(draft, at, steps.get(at)), draft.sandbox.limits.model_dump()
        text = draft.say(f"stopped_{run.stopped or 'crash'}", where=where, **limits)
        outcome.failures.append(_finding(text, _source(at, steps.get(at))))
    elif waiting and not outcome.failures:
        outcome.failures.append(
            _finding(draft.say("no_result", call=quote(cases[min(waiting)].example.code)), "example")
        )
    outcome.called = bool(tally and tally.called)
    return outcome


def _finding(text: str, source: Source) -> Finding:
    return Finding(check="execution", text=text, source=source)


def _source(at: int | str, case: Case | None) -> Source:
    if "tests" in (at, case and case.scope):
        return "test"
    if not case:
        return "code"
    return "example" if case.origin == "example" else "doctest"


def _where(draft: Draft, at: int | str, case: Case | None) -> str:
    if not case:
        return draft.say("loading_tests" if at == "tests" else "loading_code")
    call = quote(case.example.code.removeprefix("assert "))
    return draft.say("doctest", call=call) if case.origin == "doctest" else call


def _failure(draft: Draft, at: int | str, case: Case | None, failure: Fault) -> str:
    where = _where(draft, at, case)
    raises = case is not None and case.example.kind == "raises"
    if not failure.raised:
        call = quote(failure.call)
        if case and case.origin != "test":
            call = draft.say("doctest", call=call) if case.origin == "doctest" else call
        else:
            call = f"{where}: {call}"
        entry = "not_raised" if raises else "mismatch"
        return draft.say(entry, call=call, expected=quote(failure.expected), actual=quote(failure.actual))
    error = quote(failure.raised)
    if failure.limit:
        return draft.say("limit", where=where, error=error)
    if failure.line:
        error = draft.say("at_line", error=error, line=failure.line)
    if case and case.example.expected:
        return draft.say("raised_instead", call=where, expected=quote(case.example.expected), error=error)
    return draft.say("raised", where=where, error=error)


def _basis(draft: Draft, theirs: int, own: int) -> str:
    examples = draft.say("one_example" if theirs == 1 else "examples", count=theirs)
    if not own:
        return draft.say("rests_on_examples", examples=examples)
    return draft.say("rests_on_both" if theirs else "rests_on_tests", examples=examples, count=own)
