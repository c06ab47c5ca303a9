"""The sandbox's entry point: loads the code, observes the cases, and has pytest run the tests.

It notes each step before taking it, so that a hang can be named. It decides nothing about an example.
"""

import builtins
import sys
import types
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # in the sandbox, these files stand before this one
    from threadesk.agents.reviewer.guest.coverage import Coverage
    from threadesk.agents.reviewer.guest.errors import CODE, describe
    from threadesk.agents.reviewer.guest.judge import rule_on_all
    from threadesk.agents.reviewer.guest.observer import observe
    from threadesk.agents.reviewer.guest.prober import try_calls
    from threadesk.agents.reviewer.guest.pytest_plugin import run_pytest
    from threadesk.agents.reviewer.guest.values import Names


def load(plan: Names, note: Callable[[Names], object]) -> types.ModuleType | None:
    """The code under review as a module, or None if loading it fails."""
    note({"at": "code"})
    module = types.ModuleType("submission")
    sys.modules["submission"] = module
    try:
        exec(compile(plan["code"], CODE, "exec"), vars(module))
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        note({"at": "code", "failure": describe(error)})
        return None
    for typed, name in plan["aliases"].items():
        if hasattr(module, name):
            vars(module).setdefault(typed, getattr(module, name))
    return module


def check(plan: Names, note: Callable[[Names], object]) -> bool:
    """Runs the cases and the tests, notes the tally, and tells whether the code loaded."""
    untouched = {"__builtins__": dict(vars(builtins))}
    coverage = Coverage()
    coverage.start()
    module = load(plan, note)
    tally: Names = {}
    if module:
        coverage.set_loading(False)
        scopes: dict[str, Names] = {}
        for index, case in enumerate(plan["cases"]):
            note({"at": index})
            if case["scope"] not in scopes:
                scopes[case["scope"]] = {"true": True, "false": False, "null": None} | vars(module) | untouched
            note({"at": index, "seen": observe(case["steps"], scopes[case["scope"]])})
        if plan["pytest"]:
            tally = run_pytest(plan["pytest"], module, coverage, note)
    coverage.stop()
    tally["lines"] = list(coverage.lines)
    tally["called"] = list(coverage.called)
    tally["called_on_load"] = list(coverage.called_on_load)
    note({"at": "end", "tally": tally})
    return module is not None


def main(plan: Names, note: Callable[[Names], object]) -> None:
    """Does what the plan holds: claims to judge, or else code to check and calls to try on it."""
    exec(plan.get("extension", ""), globals())
    if "questions" in plan:
        rule_on_all(plan["questions"], note)
        return
    is_loaded = "code" not in plan or check(plan, note)
    if is_loaded and plan["trials"]:
        note({"at": "probes"})
        try_calls(plan["trials"], note)
