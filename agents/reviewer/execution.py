"""The execution check: plans a run in the sandbox and puts its outcome into words."""

import ast
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from threadesk.adapters.sandbox.pool import Run
from threadesk.agents.conventions import snake_case
from threadesk.agents.examples import called_names, parse_example
from threadesk.agents.reviewer.cases import Case, doctests, loose_asserts, subjects, tests
from threadesk.agents.reviewer.draft import Draft, Report

MOST_FAILURES = 10  # shown in one verdict; the rest are counted
_LONGEST_QUOTE = 300


class _Failure(BaseModel):
    call: str = ""
    expected: str = ""
    actual: str = ""
    raised: str = ""
    line: int = 0
    limit: bool = False


class _Note(BaseModel):
    at: int | Literal["code", "tests"]
    failure: _Failure | None = None


class _Tally(BaseModel):
    failures: int
    called: bool


@cache
def guest_source(name: str) -> str:
    return Path(__file__).with_name(f"{name}.py").read_text("utf-8")


async def execution(draft: Draft) -> Report:
    submission = draft.submission
    if isinstance(draft.parsed, str):
        return Report()
    examples = [(typed, parse_example(typed)) for typed in submission.examples]
    unreadable = tuple(typed for typed, example in examples if not example)
    problems = [draft.say("unreadable", example=_quote(typed)) for typed in unreadable]
    extra = draft.parse(submission.tests)
    if isinstance(extra, str):
        problems.append(draft.say("broken_tests", problem=extra))
        extra = ast.Module([], [])
    cases = [Case("example", "examples", example) for _, example in examples if example]
    cases += [*doctests(draft.tree), *tests(draft.tree, "code"), *tests(extra, "tests")]
    run = await draft.sandbox.run(
        {
            "code": submission.code,
            "tests": submission.tests if extra.body else "",
            "cases": [(case.scope, case.example.kind, case.example.code, case.example.expected) for case in cases],
            "aliases": {name: snake_case(name) for name in called_names(submission.examples)},
            "functions": subjects(draft.tree),
            "pytest": guest_source("small_pytest") if "pytest" in submission.code + submission.tests else "",
            "most_failures": MOST_FAILURES,
        }
    )
    failures, called = _read(draft, run, cases)
    theirs = sum(case.checks and case.origin == "example" for case in cases)
    own = sum(case.checks for case in cases) - theirs + loose_asserts(draft.tree) + loose_asserts(extra)
    untested = not failures and not (called and theirs + own)
    if untested:
        failures.append(draft.say("never_called" if theirs + own else "untested"))
    problems += failures
    return Report(tuple(problems), "" if problems else _basis(draft, theirs, own), untested, unreadable)


def _read(draft: Draft, run: Run, cases: list[Case]) -> tuple[list[str], bool]:
    """The failures, and whether the code under review was called. Notes can only ever add a failure."""
    if run.stopped == "unavailable":
        return [draft.say("unavailable")], False
    notes = []
    for line in run.notes:
        with suppress(ValidationError):
            notes.append(_Note.model_validate_json(line))
    steps: dict[int | str, Case] = dict(enumerate(cases))
    problems = [_failure(draft, note.at, steps.get(note.at), note.failure) for note in notes if note.failure]
    stopped = run.stopped
    if not stopped:
        with suppress(ValidationError):
            tally = _Tally.model_validate(run.result)
            if tally.failures > len(problems):
                problems.append(draft.say("more_failures", count=tally.failures - len(problems)))
            return problems, tally.called
    at = notes[-1].at if notes else "code"
    where = _where(draft, at, steps.get(at))
    limits = draft.sandbox.limits.model_dump()
    return [*problems, draft.say(f"stopped_{stopped or 'crash'}", where=where, **limits)], False


def _where(draft: Draft, at: int | str, case: Case | None) -> str:
    if not case:
        return draft.say("loading_tests" if at == "tests" else "loading_code")
    call = _quote(case.example.code.removeprefix("assert "))
    return draft.say("doctest", call=call) if case.origin == "doctest" else call


def _failure(draft: Draft, at: int | str, case: Case | None, failure: _Failure) -> str:
    where = _where(draft, at, case)
    raises = case is not None and case.example.kind == "raises"
    if not failure.raised:
        call = _quote(failure.call)
        if case and case.origin != "test":
            call = draft.say("doctest", call=call) if case.origin == "doctest" else call
        else:
            call = f"{where}: {call}"
        entry = "not_raised" if raises else "mismatch"
        return draft.say(entry, call=call, expected=_quote(failure.expected), actual=_quote(failure.actual))
    error = _quote(failure.raised)
    if failure.limit:
        return draft.say("limit", where=where, error=error)
    if failure.line:
        error = draft.say("at_line", error=error, line=failure.line)
    if case and case.example.expected:
        return draft.say("raised_instead", call=where, expected=_quote(case.example.expected), error=error)
    return draft.say("raised", where=where, error=error)


def _basis(draft: Draft, theirs: int, own: int) -> str:
    examples = draft.say("one_example" if theirs == 1 else "examples", count=theirs)
    if not own:
        return draft.say("rests_on_examples", examples=examples)
    return draft.say("rests_on_both" if theirs else "rests_on_tests", examples=examples, count=own)


def _quote(text: str) -> str:
    """On one line, so that a value cannot pose as another finding."""
    line = " ".join(part.strip() for part in text.splitlines()).encode(errors="backslashreplace").decode()
    return line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + "…"
