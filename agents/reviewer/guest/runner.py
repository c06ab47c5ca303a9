"""The sandbox's entry point: loads the code and tries each case.

Before each step it notes `{"at": step}`, and after a failure it notes what went wrong, so that both are
known even when a later step hangs. A pass needs its return value and, for each case of the kind `observe`,
a result that the reviewer accepts outside the sandbox.
"""

import math
import sys
import types
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # in the sandbox, these files stand before this one
    from threadesk.agents.reviewer.guest.asserts import expect
    from threadesk.agents.reviewer.guest.call_recorder import CallRecorder
    from threadesk.agents.reviewer.guest.prober import probe
    from threadesk.agents.reviewer.guest.steps import CODE, Names, attempt, describe, execute, observe


def watch(lines: set[int]) -> set[int]:
    """Fills a set with those of the functions, known by their first lines, that get called."""
    called: set[int] = set()

    def started(code: types.CodeType, offset: int) -> object:
        if code.co_filename == CODE and code.co_firstlineno in lines and code.co_name != "<module>":
            called.add(code.co_firstlineno)
        return sys.monitoring.DISABLE

    sys.monitoring.use_tool_id(3, "reviewer")
    sys.monitoring.register_callback(3, sys.monitoring.events.PY_START, started)
    sys.monitoring.set_events(3, sys.monitoring.events.PY_START)
    return called


class Runner:
    """Carries out one plan. Each case in it is a scope, a kind, the code, and what is expected."""

    def __init__(self, plan: Names, note: Callable[[Names], object]) -> None:
        self.failures = 0
        self._plan = plan
        self._note = note
        self._recorder = CallRecorder()

    def step(self, at: int | str, action: Callable[..., object], *arguments: object) -> bool:
        """Runs one step, notes how it went, and tells whether it succeeded."""
        self._note({"at": at})
        self._recorder.calls.clear()
        try:
            seen = action(*arguments)
            if seen:
                self._note({"at": at, "seen": seen})
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            self._failed(at, error)
            return False
        return True

    def run_cases(self, module: Names) -> None:
        """Runs the person's examples, and then the doctests and tests."""
        plan = self._plan
        cases = plan["cases"]
        examples = sum(scope == "examples" for scope, *_ in cases)
        aliases = {typed: module[name] for typed, name in plan["aliases"].items() if name in module}
        base = {"true": True, "false": False, "null": None, "math": math} | aliases | module
        has_tests = plan["tests"] or len(cases) > examples
        if examples and has_tests:
            base |= self._recorder.watching(base, plan["functions"])
        scopes = {scope: dict(base) for scope in {"tests", *(scope for scope, *_ in cases)}}
        for index in range(examples):
            scope, kind, _, _ = cases[index]
            self._run_case(index, scopes[scope])
            if kind != "runs":
                self._recorder.mark_as_given()
        tests_loaded = not plan["tests"] or self.step("tests", execute, plan["tests"], scopes["tests"], "<tests>")
        for index in range(examples, len(cases)):
            scope = cases[index][0]
            if tests_loaded or scope != "tests":
                self._run_case(index, scopes[scope])

    def _run_case(self, index: int, names: Names) -> None:
        _, kind, code, expected = self._plan["cases"][index]
        if kind == "observe":
            self.step(index, observe, code, names)
        else:
            self.step(index, attempt, kind, code, expected, names)

    def _failed(self, at: int | str, error: BaseException) -> None:
        is_example = isinstance(at, int) and self._plan["cases"][at][0] == "examples"
        if not is_example and self._recorder.overrules(error):
            self._note({"at": at, "failure": describe(error) | {"overruled": True}})
            return
        self.failures += 1
        if self.failures <= self._plan["most_failures"]:
            self._note({"at": at, "failure": describe(error)})


def new_module(name: str) -> Names:
    return vars(sys.modules.setdefault(name, types.ModuleType(name)))


def main(plan: Names, note: Callable[[Names], object]) -> Names:
    """Runs the plan, and returns how many steps failed and whether the code under review was called."""
    runner = Runner(plan, note)
    if plan["pytest"]:
        exec(plan["pytest"], new_module("pytest"))
    module = new_module("submission")
    module["__expect__"] = expect
    called = watch(set(plan["functions"]))
    if runner.step("code", execute, plan["code"], module, CODE):
        runner.run_cases(module)
    tally = {"failures": runner.failures, "called": bool(called)}
    if plan["probes"] and not runner.failures:
        note({"at": "probes"})
        probe(plan["probes"], module, note, describe, plan["trace"])
    return tally
