"""The execution check: runs the examples, doctests, tests and generated calls in the sandbox."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from threadesk.adapters.sandbox.pool import Execution
from threadesk.agents.code.conventions import snake_case
from threadesk.agents.code.examples import as_read, called_names, parse_example
from threadesk.agents.host import Failure
from threadesk.agents.reviewer import guest
from threadesk.agents.reviewer.cases import Case, doctests
from threadesk.agents.reviewer.check_types import CheckInput, Report
from threadesk.agents.reviewer.failures import MOST_FAILURES, Failures, finding, source_of
from threadesk.agents.reviewer.notes import Note, Observation, Tally, notes_of, quote
from threadesk.agents.reviewer.running.claims import Claims, split_cases
from threadesk.agents.reviewer.running.contradictions import Contradictions
from threadesk.agents.reviewer.running.judging import Judgement
from threadesk.agents.reviewer.running.outline import Outline
from threadesk.agents.reviewer.running.suite import Suite, gather_tests
from threadesk.agents.reviewer.trials.session import Trials
from threadesk.config.catalogue import say

MOST_LISTED = 10  # examples, and ranges of lines, in one verdict; the rest are counted

_PROBING = json.dumps({"at": "probes"})
_PROBING_SECONDS = 1  # for a hang inside a built-in, where steps are not counted
_LONGEST_INLINE = 4_000  # characters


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
    try:
        plan = await _computed(given.size, lambda: _plan(given))
    except RecursionError:
        return Report(findings=(finding(given.say("too_nested"), "gap"),))
    run = await _run(given, _request(given, plan))
    size = given.size + sum(map(len, run.notes)) // 10
    notes = await _computed(size, lambda: notes_of(run))
    judgement = await _computed(size, lambda: Judgement(_observed(plan, notes), given.tree))
    if judgement.request:
        second = await _run(given, judgement.request)
        await _computed(size, lambda: judgement.take_answers(second))
    results = await _computed(size, lambda: _read(given, plan, run, notes, judgement))
    if not results.tally or results.failures.findings or results.failures.missing:
        return _report(given, plan, results.failures)
    tried = await plan.trials.report(run, lambda request: _run(given, {"trials": request}))
    tally = results.tally
    return await _computed(size, lambda: _report_without_failures(given, plan, results, tally, tried))


async def _computed[Result](size: int, compute: Callable[[], Result]) -> Result:
    """Keeps a large submission off the event loop. A small one takes less time than a thread would."""
    return compute() if size <= _LONGEST_INLINE else await asyncio.to_thread(compute)


def _report(given: CheckInput, plan: _Plan, failures: Failures) -> Report:
    """What every report holds. It gives no basis for a pass."""
    unreadable = [finding(given.say("unreadable", example=quote(typed)), "gap") for typed in plan.unreadable]
    return Report(
        findings=(*unreadable, *failures.shortened()),
        advice=tuple(failures.set_aside[:MOST_FAILURES]),
        evidence=(*failures.remedies, *_examples_as_read(given, plan)),
        missing=tuple(failures.missing),
        unreadable=plan.unreadable,
    )


def _report_without_failures(given: CheckInput, plan: _Plan, results: _Results, tally: Tally, tried: Report) -> Report:
    """Nothing failed, so what remains is whether enough ran."""
    report = _report(given, plan, results.failures)
    findings = [*report.findings, *tried.findings]
    evidence = list(report.evidence)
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
    return replace(
        report,
        findings=tuple(findings),
        advice=report.advice + tried.advice,
        evidence=tuple(evidence),
        trials=tried.trials,
        uncalled=uncalled,
        basis="" if findings or uncalled else _basis(given, example_count, results.test_count),
        untested=untested,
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
        "extension": guest.source_of("pytest_plugin") if plan.suite.sources else "",
        "pytest": plan.suite.for_runner(plan.outline),
        "trials": plan.trials.request,
    }


async def _run(given: CheckInput, request: dict[str, Any]) -> Execution:
    run = await given.sandbox.run(request, cutoff=(_PROBING, _PROBING_SECONDS))
    if run.stopped == "unavailable":
        cause = say(f"sandbox.{run.cause or 'runtime'}", given.submission.language)
        raise Failure(given.say("unavailable", cause=cause))
    return run


def _observed(plan: _Plan, notes: list[Note]) -> dict[int, tuple[Claims, list[Observation]]]:
    """The cases on which the runner reported in full, by their index."""
    reported = {note.at: note.seen for note in notes if note.seen is not None}
    return {
        index: (claims, reported[index])
        for index, claims in enumerate(plan.cases)
        if index in reported and len(reported[index]) == len(claims.steps)
    }


def _read(given: CheckInput, plan: _Plan, run: Execution, notes: list[Note], judgement: Judgement) -> _Results:
    """Collects the failures of the cases and of the tests."""
    failures = Failures(given)
    for part, problem in plan.suite.broken.items():
        failures.findings.append(finding(given.say("broken_tests", problem=problem), source_of(part)))
    observed = judgement.observed
    objections = judgement.objections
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
        cases = {index: claims.case for index, claims in enumerate(plan.cases)}
        failures.add_stop(run, last, cases.get(last.at) if last and isinstance(last.at, int) else None)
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
