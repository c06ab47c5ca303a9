"""Reads the runner's notes, and puts each failure into words."""

from dataclasses import dataclass, field

from threadesk.adapters.sandbox.pool import Execution
from threadesk.agents.review import Finding, Source
from threadesk.agents.reviewer.cases import Case
from threadesk.agents.reviewer.check_types import CheckInput
from threadesk.agents.reviewer.expected_results import judge
from threadesk.agents.reviewer.notes import Fault, Note, quote, tally_of

MOST_FAILURES = 10  # shown in one verdict; the rest are counted


@dataclass
class CaseResults:
    """How the cases of one execution went."""

    failures: list[Finding] = field(default_factory=list)
    overruled: dict[int | str, Finding] = field(default_factory=dict)  # tests that dispute an example, by step
    called: bool = False  # some case called the code under review


def read_results(
    given: CheckInput, run: Execution, notes: list[Note], cases: list[Case], judged_outside: set[int]
) -> CaseResults:
    """Collects the failures, and judges the cases whose expected result the sandbox was not told."""
    results = CaseResults()
    steps = dict[int | str, Case](enumerate(cases))
    waiting = set(judged_outside)
    noted = 0  # of the failures that the runner counted
    for note in notes:
        case = steps.get(note.at)
        fault = note.failure
        if note.seen and case and note.at in waiting:
            waiting -= {note.at}
            fault = judge(case.example, note.seen)
        if not fault or note.at == "probes":
            continue
        source = _source(note.at, case)
        text = _describe(given, note.at, case, fault)
        if fault.overruled and source in ("test", "doctest"):
            results.overruled[note.at] = finding(given.say("overruled", failure=text), source)
            continue
        results.failures.append(finding(text, source))
        if note.failure:
            noted += 1
    tally = tally_of(run)
    only_counted = max(tally.failures - noted, 0) if tally else 0
    results.failures = _shortened(given, results.failures, only_counted)
    if not tally:
        at = notes[-1].at if notes else "code"
        results.failures.append(_stopped(given, run, at, steps.get(at)))
        return results
    if waiting and not results.failures:
        call = quote(cases[min(waiting)].example.code)
        results.failures.append(finding(given.say("no_result", call=call), "example"))
    results.called = tally.called
    return results


def finding(text: str, source: Source) -> Finding:
    return Finding(check="execution", text=text, source=source)


def _shortened(given: CheckInput, failures: list[Finding], only_counted: int) -> list[Finding]:
    """The first failures, and a count of the rest."""
    shown = failures[:MOST_FAILURES]
    more = len(failures) - len(shown) + only_counted
    if more:
        source = shown[-1].source if shown else "code"
        shown.append(finding(given.say("more_failures", count=more), source))
    return shown


def _stopped(given: CheckInput, run: Execution, at: int | str, case: Case | None) -> Finding:
    cause = run.stopped or "crash"
    text = given.say(f"stopped_{cause}", where=_where(given, at, case), **given.sandbox.limits.model_dump())
    return finding(text, _source(at, case))


def _source(at: int | str, case: Case | None) -> Source:
    if not case:
        return "test" if at == "tests" else "code"
    if case.scope == "tests":
        return "test"
    return "example" if case.origin == "example" else "doctest"


def _where(given: CheckInput, at: int | str, case: Case | None) -> str:
    if not case:
        return given.say("loading_tests" if at == "tests" else "loading_code")
    call = quote(case.example.code.removeprefix("assert "))
    return given.say("doctest", call=call) if case.origin == "doctest" else call


def _describe(given: CheckInput, at: int | str, case: Case | None, fault: Fault) -> str:
    where = _where(given, at, case)
    if not fault.raised:
        return _describe_mismatch(given, where, case, fault)
    error = quote(fault.raised)
    if fault.limit:
        return given.say("limit", where=where, error=error)
    if fault.line:
        error = given.say("at_line", error=error, line=fault.line)
    if case and case.example.expected:
        return given.say("raised_instead", call=where, expected=quote(case.example.expected), error=error)
    return given.say("raised", where=where, error=error)


def _describe_mismatch(given: CheckInput, where: str, case: Case | None, fault: Fault) -> str:
    call = quote(fault.call)
    if not case or case.origin == "test":
        call = f"{where}: {call}"
    elif case.origin == "doctest":
        call = given.say("doctest", call=call)
    entry = "not_raised" if case and case.example.kind == "raises" else "mismatch"
    return given.say(entry, call=call, expected=quote(fault.expected), actual=quote(fault.actual))
