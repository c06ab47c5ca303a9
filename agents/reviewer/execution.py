"""The execution check: runs the examples, doctests, tests and generated calls in the sandbox."""

import asyncio
import json
from dataclasses import dataclass
from typing import Any

from threadesk.adapters.sandbox.pool import Execution
from threadesk.agents.code.conventions import snake_case
from threadesk.agents.code.examples import as_read, called_names, parse_example
from threadesk.agents.host import Failure
from threadesk.agents.reviewer.cases import Case, doctests
from threadesk.agents.reviewer.check_types import CheckInput, Report
from threadesk.agents.reviewer.failures import MOST_FAILURES, Failures, finding, source_of
from threadesk.agents.reviewer.notes import Tally, notes_of, quote
from threadesk.agents.reviewer.running.claims import Claims, split_cases
from threadesk.agents.reviewer.running.contradictions import Contradictions
from threadesk.agents.reviewer.running.judging import judge
from threadesk.agents.reviewer.running.outline import Outline
from threadesk.agents.reviewer.running.suite import Suite, gather_tests
from threadesk.agents.reviewer.trials.session import Trials
from threadesk.config.catalogue import say

MOST_LISTED = 10  # examples, and ranges of lines, in one verdict; the rest are counted

_PROBING = json.dumps({"at": "probes"})
_PROBING_SECONDS = 1  # for a hang inside a built-in, where steps are not counted
_LONGEST_INLINE = 4_000  # characters of a submission that are prepared without leaving the event loop


@dataclass(frozen=True)
class _Plan:
    """All that can be run against one submission."""

    outline: Outline
    cases: list[Claims]
    suite: Suite
    trials: Trials
    unreadable: tuple[str, ...]


@dataclass(frozen=True)
class _Results:
    failures: Failures
    tally: Tally | None  # None when the run ended early
    test_count: int  # the tests and doctests that passed


async def execution(given: CheckInput) -> Report:
    """Runs all that can be run against the code. Only this check can give the basis for a pass."""
    if isinstance(given.parsed, str):
        return Report()
    submission = given.submission
    size = sum(map(len, (submission.code, submission.test_file, submission.tests, *submission.examples)))
    try:
        plan = _plan(given) if size <= _LONGEST_INLINE else await asyncio.to_thread(_plan, given)
    except RecursionError:
        return Report(findings=(finding(given.say("too_nested"), "gap"),))
    run = await _run(given, _request(given, plan))
    results = await _read(given, plan, run)
    failures = results.failures
    findings = [finding(given.say("unreadable", example=quote(typed)), "gap") for typed in plan.unreadable]
    findings += failures.shortened()
    set_aside = tuple(failures.set_aside[:MOST_FAILURES])
    evidence = _examples_as_read(given, plan)
    tally = results.tally
    if not tally or failures.findings or failures.missing:
        return Report(
            findings=tuple(findings),
            advice=set_aside,
            evidence=(*failures.remedies, *evidence),
            missing=tuple(failures.missing),
            unreadable=plan.unreadable,
        )

    tried = await plan.trials.report(run, lambda request: _run(given, {"trials": request}))
    findings += tried.findings
    example_count = sum(claims.checks and claims.case.origin == "example" for claims in plan.cases)
    has_evidence = example_count + results.test_count > 0
    untested = not tried.findings and not (has_evidence and _was_called(plan, tally))
    if untested:
        findings.append(finding(given.say("never_called" if has_evidence else "untested"), "gap"))
    else:
        evidence += _not_run(given, plan, tally)
    if tally.skipped:
        evidence.append(given.say("skipped", count=tally.skipped))
    uncalled = tuple(plan.outline.uncalled(tally))
    return Report(
        findings=tuple(findings),
        advice=set_aside + tried.advice,
        evidence=tuple(evidence),
        trials=tried.trials,
        uncalled=uncalled,
        basis="" if findings or uncalled else _basis(given, example_count, results.test_count),
        untested=untested,
        unreadable=plan.unreadable,
    )


def _plan(given: CheckInput) -> _Plan:
    submission = given.submission
    examples = [(typed, parse_example(typed)) for typed in submission.examples]
    cases = [Case("example", "examples", example, typed) for typed, example in examples if example]
    cases += doctests(given.tree)
    outline = Outline(given.tree)
    calls = [case.example.code for case in cases if case.example.kind != "raises"]
    return _Plan(
        outline=outline,
        cases=split_cases(cases, outline),
        suite=gather_tests(given, outline),
        trials=Trials(given, [*calls, submission.test_file, submission.tests]),
        unreadable=tuple(typed for typed, example in examples if not example),
    )


def _request(given: CheckInput, plan: _Plan) -> dict[str, Any]:
    """The argument of the runner's `main`."""
    # A function that was renamed to snake_case still answers to the name that the person wrote.
    names = called_names(given.submission.examples) | plan.suite.names
    renamed = {name: snake_case(name) for name in names - plan.outline.bound}
    return {
        "code": given.submission.code,
        "aliases": {old: new for old, new in renamed.items() if new in plan.outline.definitions},
        "cases": [claims.for_runner() for claims in plan.cases],
        "pytest": plan.suite.for_runner(plan.outline),
        "trials": plan.trials.request,
    }


async def _run(given: CheckInput, request: dict[str, Any]) -> Execution:
    run = await given.sandbox.run(request, cutoff=(_PROBING, _PROBING_SECONDS))
    if run.stopped == "unavailable":
        cause = say(f"sandbox.{run.cause or 'runtime'}", given.submission.language)
        raise Failure(given.say("unavailable", cause=cause))
    return run


async def _read(given: CheckInput, plan: _Plan, run: Execution) -> _Results:
    """Judges what the runner observed, and collects the failures."""
    failures = Failures(given)
    for part, problem in plan.suite.broken.items():
        failures.findings.append(finding(given.say("broken_tests", problem=problem), source_of(part)))
    notes = notes_of(run)
    cases: dict[int | str, Claims] = dict(enumerate(plan.cases))
    observed = {
        note.at: (cases[note.at], note.seen)
        for note in notes
        if isinstance(note.at, int) and note.at in cases and note.seen is not None
        if len(note.seen) == len(cases[note.at].steps)
    }
    objections = await judge(observed, given.tree, lambda request: _run(given, request))
    failed_notes = [note for note in notes if note.failure]
    disputes = Contradictions(given.tree, [claims.case for claims in plan.cases] if objections or failed_notes else [])
    for index, objection in sorted(objections.items()):
        case = plan.cases[index].case
        is_printed = any(seen.printed for seen in observed[index][1])  # no example says what a call prints
        may_yield = case.origin == "doctest" and not is_printed
        failures.add_case(case, objection, disputes.by_doctest(case) if may_yield else None)
    for note in failed_notes:
        source = plan.suite.sources.get(note.part, "") if note.test else ""
        if note.failure:
            failures.add_note(note, note.failure, disputes.by_test(source, note.line, note.variables))

    tally = next((note.tally for note in notes if note.tally), None)
    if not tally or not tally.finished:
        last = next((note for note in reversed(notes) if note.at != "end"), None)
        stopped_in = cases.get(last.at) if last else None
        failures.add_stop(run, last, stopped_in.case if stopped_in else None)
        return _Results(failures, None, 0)
    unobserved = [claims.case for index, claims in enumerate(plan.cases) if index not in observed]
    if unobserved and not failures.findings and not failures.missing:
        text = given.say("no_result", call=quote(unobserved[0].example.code))
        failures.findings.append(finding(text, unobserved[0].origin))
    held = [claims for index, claims in enumerate(plan.cases) if index not in objections]
    doctest_count = sum(claims.checks and claims.case.origin == "doctest" for claims in held)
    return _Results(failures, tally, doctest_count + tally.passed + sum(plan.suite.loose_asserts.values()))


def _was_called(plan: _Plan, tally: Tally) -> bool:
    """Whether anything used the code. A dataclass may have no function of its own to call."""
    subjects = plan.outline.subjects()
    if not subjects:
        return tally.passed > 0 or any(claims.steps for claims in plan.cases if claims.checks)
    on_load = tally.called_on_load if plan.outline.loose_asserts else set()
    return not subjects.keys().isdisjoint(tally.called | on_load)


def _examples_as_read(given: CheckInput, plan: _Plan) -> list[str]:
    examples = [claims for claims in plan.cases if claims.case.origin == "example"]
    lines = [given.say("examples_read")] if examples else []
    for claims in examples[:MOST_LISTED]:
        text = quote(as_read(claims.case.typed))
        lines.append(f"• {given.say('judged_inside', example=text) if claims.is_judged_inside else text}")
    if len(examples) > MOST_LISTED:
        lines.append(f"• {given.say('more_examples', count=len(examples) - MOST_LISTED)}")
    return lines


def _not_run(given: CheckInput, plan: _Plan, tally: Tally) -> list[str]:
    ranges = plan.outline.lines_not_run(tally)
    if not ranges:
        return []
    lines = ", ".join(ranges[:MOST_LISTED]) + (", …" if len(ranges) > MOST_LISTED else "")
    return [given.say("not_run", lines=lines)]


def _basis(given: CheckInput, example_count: int, test_count: int) -> str:
    examples = given.say("one_example" if example_count == 1 else "examples", count=example_count)
    if not test_count:
        return given.say("rests_on_examples", examples=examples)
    return given.say("rests_on_both" if example_count else "rests_on_tests", examples=examples, count=test_count)
