"""The checks. To add one, write a function here under @check."""

import ast
import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import cached_property

from threadesk.adapters.linter import Linter, LintFailed
from threadesk.agents.code import conventions
from threadesk.agents.review import Finding
from threadesk.agents.reviewer.check_types import CheckInput, Report
from threadesk.agents.reviewer.execution import execution
from threadesk.agents.reviewer.lint.reports import reports_of
from threadesk.config.catalogue import say


@dataclass(frozen=True)
class LintedInput(CheckInput):
    """The submission under review, linted once for all the checks that ruff serves."""

    linter: Linter

    async def lint_report(self, check_name: str) -> Report:
        """What ruff found for one check."""
        reports = await self._linting
        if reports is None:
            text = say("lint.failed", self.submission.language)
            return Report(findings=(Finding(check=check_name, text=text, source="gap"),))
        return reports.get(check_name, Report())

    @cached_property
    def _linting(self) -> asyncio.Task[dict[str, Report] | None]:
        return asyncio.create_task(self._lint())

    async def _lint(self) -> dict[str, Report] | None:
        if isinstance(self.parsed, str):
            return {}
        try:
            diagnostics = await self.linter.lint(self.submission.code)
        except LintFailed:
            return None
        if not diagnostics:
            return {}
        return await asyncio.to_thread(reports_of, self, diagnostics)


type Check = Callable[[LintedInput], Awaitable[Report]]

CHECKS: dict[str, Check] = {}  # in the order in which they run


def check(function: Check) -> Check:
    """Registers a check under its function's name."""
    CHECKS[function.__name__] = function
    return function


@check
async def syntax(given: CheckInput) -> Report:
    if isinstance(given.parsed, str):
        return Report((given.parsed,))
    return Report()


@check
async def function(given: CheckInput) -> Report:
    if isinstance(given.parsed, str) or any(map(_is_reviewable, given.tree.body)):
        return Report()
    return Report((say("verdict.nothing_to_review", given.submission.language),))


@check
async def docstring(given: LintedInput) -> Report:
    return await given.lint_report("docstring")


@check
async def naming(given: LintedInput) -> Report:
    return await given.lint_report("naming")


@check
async def exceptions(given: LintedInput) -> Report:
    return await given.lint_report("exceptions")


@check
async def unfinished(given: LintedInput) -> Report:
    # ruff has no rule for a stub. Methods are left alone: an empty one is often a hook for subclasses.
    stubs = [node for node in conventions.functions(given.tree) if _is_stub(node)]
    markers = await given.lint_report("unfinished")
    return replace(markers, problems=tuple(given.say("empty", name=node.name) for node in stubs))


@check
async def unused(given: LintedInput) -> Report:
    return await given.lint_report("unused")


@check
async def bugs(given: LintedInput) -> Report:
    return await given.lint_report("bugs")


@check
async def security(given: LintedInput) -> Report:
    return await given.lint_report("security")


check(execution)


def _is_reviewable(statement: ast.stmt) -> bool:
    """Whether the statement defines a function or a class that is not itself a test."""
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef):
        return not conventions.is_test_code(statement)
    if isinstance(statement, ast.ClassDef):
        is_test_case = any(ast.unparse(base).endswith("TestCase") for base in statement.bases)
        has_tests = any(map(conventions.is_test, conventions.functions(statement)))
        return not is_test_case and not (statement.name.startswith("Test") and has_tests)
    return False


def _is_stub(node: conventions.Function) -> bool:
    return not conventions.is_declaration(node) and conventions.does_nothing(node)
