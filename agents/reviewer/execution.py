"""The execution check: runs the examples, doctests, tests and generated calls in the sandbox."""

import ast
import json
from typing import Any

from threadesk.adapters.sandbox.pool import Execution
from threadesk.agents.code.conventions import snake_case
from threadesk.agents.code.examples import called_names, parse_example
from threadesk.agents.host import Failure
from threadesk.agents.review import Finding
from threadesk.agents.reviewer import guest
from threadesk.agents.reviewer.advice import probed
from threadesk.agents.reviewer.cases import Case, doctests, loose_asserts, subjects, tests
from threadesk.agents.reviewer.check_types import CheckInput, Report
from threadesk.agents.reviewer.expected_results import as_value, is_judged_outside
from threadesk.agents.reviewer.failures import MOST_FAILURES, CaseResults, finding, read_results
from threadesk.agents.reviewer.notes import notes_of, quote
from threadesk.agents.reviewer.probes import Probe, probes

type Plan = dict[str, Any]  # the argument of the runner's `main`

_PROBING = json.dumps({"at": "probes"})
_PROBING_SECONDS = 1  # for a hang inside a built-in, where steps are not counted


async def execution(given: CheckInput) -> Report:
    """Runs all that can be run against the code. Only this check can give the basis for a pass."""
    if isinstance(given.parsed, str):
        return Report()
    examples = [(typed, parse_example(typed)) for typed in given.submission.examples]
    unreadable = tuple(typed for typed, example in examples if not example)
    findings = [finding(given.say("unreadable", example=quote(typed)), "example") for typed in unreadable]
    test_tree = given.parse(given.submission.tests)
    if isinstance(test_tree, str):
        findings.append(finding(given.say("broken_tests", problem=test_tree), "test"))
        test_tree = ast.Module([], [])

    cases = [Case("example", "examples", as_value(example)) for _, example in examples if example]
    judged_outside = {index for index, case in enumerate(cases) if is_judged_outside(case.example)}
    cases += [*doctests(given.tree), *tests(given.tree, "code"), *tests(test_tree, "tests")]
    generated = probes(given.tree, cases)
    plan = _plan(given, test_tree, cases, judged_outside, generated)

    run = await _run(given, plan)
    notes = notes_of(run)
    defects, advice = probed(given, generated, notes)
    if run.stopped and _PROBING in run.notes:  # a made-up input must not cost the code its pass
        advice += await _blame_probe(given, plan, generated)
        run = await _run(given, plan | {"probes": []})
        notes = notes_of(run)
    results = read_results(given, run, notes, cases, judged_outside)
    if results.failures:  # they say it better
        defects.clear()
        advice.clear()

    example_count, test_count = _count_evidence(given, test_tree, cases, results)
    has_evidence = example_count + test_count > 0
    untested = not results.failures and not defects and not (results.called and has_evidence)
    if untested:
        findings.append(finding(given.say("never_called" if has_evidence else "untested"), "code"))
    findings += results.failures + defects
    overruled = list(results.overruled.values())[:MOST_FAILURES]
    return Report(
        findings=tuple(findings),
        advice=(*overruled, *advice),
        basis="" if findings else _basis(given, example_count, test_count),
        untested=untested,
        unreadable=unreadable,
    )


def _plan(
    given: CheckInput, test_tree: ast.Module, cases: list[Case], judged_outside: set[int], generated: list[Probe]
) -> Plan:
    submission = given.submission
    rows = []
    for index, case in enumerate(cases):
        if index in judged_outside:
            rows.append((case.scope, "observe", case.example.code, ""))
        else:
            rows.append((case.scope, case.example.kind, case.example.code, case.example.expected))
    return {
        "code": submission.code,
        "tests": submission.tests if test_tree.body else "",
        "cases": rows,
        "aliases": {name: snake_case(name) for name in called_names(submission.examples)},
        "functions": subjects(given.tree),
        "pytest": guest.source_of("small_pytest") if "pytest" in submission.code + submission.tests else "",
        "most_failures": MOST_FAILURES,
        "probes": [(probe.call, probe.kinds) for probe in generated],
        "trace": False,
    }


async def _run(given: CheckInput, plan: Plan) -> Execution:
    run = await given.sandbox.run(plan, cutoff=(_PROBING, _PROBING_SECONDS))
    if run.stopped == "unavailable":
        raise Failure(given.say("unavailable"))
    return run


async def _blame_probe(given: CheckInput, plan: Plan, generated: list[Probe]) -> list[Finding]:
    """Finds the generated call that stopped the sandbox, by a second run. Tracing every run would slow them all."""
    run = await _run(given, plan | {"trace": True})
    started = [note.trying for note in notes_of(run) if note.trying is not None]
    tried = [generated[index] for index in started if 0 <= index < len(generated)]
    if not run.stopped or not tried:
        return []
    return [finding(given.say("probe_stopped", call=tried[-1].call), "probe")]


def _count_evidence(
    given: CheckInput, test_tree: ast.Module, cases: list[Case], results: CaseResults
) -> tuple[int, int]:
    """How many of the person's examples a pass would rest on, and how many tests."""
    example_count = sum(case.checks and case.origin == "example" for case in cases)
    counted = [case for index, case in enumerate(cases) if case.checks and index not in results.overruled]
    asserts = loose_asserts(given.tree)
    if "tests" in results.overruled:  # the worker's tests did not load
        counted = [case for case in counted if case.scope != "tests"]
    else:
        asserts += loose_asserts(test_tree)
    return example_count, len(counted) - example_count + asserts


def _basis(given: CheckInput, example_count: int, test_count: int) -> str:
    examples = given.say("one_example" if example_count == 1 else "examples", count=example_count)
    if not test_count:
        return given.say("rests_on_examples", examples=examples)
    return given.say("rests_on_both" if example_count else "rests_on_tests", examples=examples, count=test_count)
