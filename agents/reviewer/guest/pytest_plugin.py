"""Has pytest find and run the tests, and notes how each one ends."""

import ast
import asyncio
import functools
import inspect
import io
import os
import sys
import types
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # in the sandbox, these files stand before this one
    from threadesk.agents.reviewer.guest.coverage import Coverage
    from threadesk.agents.reviewer.guest.errors import CODE_FILES, describe, frames_of, is_installed
    from threadesk.agents.reviewer.guest.values import LONGEST_TEXT, Names, show

PYTEST_OPTIONS = (
    "--capture=sys",
    "--tb=no",
    "--noconftest",
    "--continue-on-collection-errors",
    "-Werror::pytest.PytestCollectionWarning",  # such as a test class that is passed over
    *(f"-pno:{name}" for name in ("faulthandler", "cacheprovider", "pastebin", "junitxml", "doctest", "stepwise")),
)
LONGEST_LOCALS = 20


def hook_wrapper[Hook](hook: Hook) -> Hook:
    """What `pytest.hookimpl(wrapper=True)` does, without importing pytest in a review that has no tests."""
    vars(hook)["pytest_impl"] = {"wrapper": True}
    return hook


class Plugin:
    """The hooks. `files` gives, by path, which of the submission's parts a file is."""

    def __init__(self, files: Names, subjects: list[str], coverage: Coverage, note: Callable[[Names], object]) -> None:
        self.passed = 0
        self.skipped = 0
        self.unfinished: int | None = None  # unknown until the tests have been collected
        self._files = files
        self._subjects = subjects
        self._coverage = coverage
        self._note = note
        self._outcome = ""

    def pytest_collectstart(self, collector: Any) -> None:
        part = self._files.get(str(collector.path))
        if part:
            self._note({"at": "tests", "part": part})
            self._coverage.set_loading(part == "code")

    def pytest_pycollect_makeitem(self, collector: Any, name: str, obj: Any) -> list[Any] | None:
        """Keeps pytest from taking the code's `testify`, or a test that another file has, for a test."""
        is_own_file = self._files.get(str(collector.path)) == "code"
        is_imported = (inspect.isfunction(obj) or inspect.isclass(obj)) and obj.__module__ == "submission"
        if inspect.ismodule(collector.obj) and (is_imported or (is_own_file and name in self._subjects)):
            return []
        return None

    def pytest_collectreport(self, report: Any) -> None:
        self.skipped += report.skipped

    def pytest_collection_finish(self, session: Any) -> None:
        self.unfinished = len(session.items)
        self._coverage.set_loading(False)

    def pytest_runtest_setup(self, item: Any) -> None:
        self._note({"at": "tests"} | self._place(item))

    @hook_wrapper
    def pytest_runtest_call(self, item: Any) -> Generator[None, Any, Any]:
        """Fails the tests whose body would not run, which unittest lets pass."""
        if inspect.isgeneratorfunction(item.obj) or inspect.isasyncgenfunction(item.obj):
            raise TypeError("a test must not be a generator")
        is_unittest = hasattr(item.instance, "assertEqual")
        if not is_unittest or not hasattr(item.instance, "asyncSetUp"):
            item.obj = run_to_end(item.obj)
        return (yield)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.failed:
            self._outcome = "failed"
        elif report.skipped and self._outcome != "failed":
            self._outcome = "skipped"
        elif report.when == "call":
            self._outcome = self._outcome or "passed"

    def pytest_runtest_logfinish(self) -> None:
        self.passed += self._outcome == "passed"
        self.skipped += self._outcome == "skipped"
        if self.unfinished:
            self.unfinished -= 1
        self._outcome = ""

    @hook_wrapper
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Generator[None, Any, Any]:
        report = yield
        if report.failed and call.excinfo:
            self._failed(item, call.excinfo.value)
        elif report.failed:  # a strict xfail that passed
            self._failed(item, AssertionError(str(report.longrepr)))
        return report

    def pytest_exception_interact(self, node: Any, call: Any, report: Any) -> None:
        if report.when == "collect":
            error = call.excinfo.value
            self._failed(node, error.__cause__ or error)

    def _place(self, node: Any) -> Names:
        return {"part": self._files.get(str(node.path), "tests"), "test": node.nodeid.partition("::")[2][:LONGEST_TEXT]}

    def _failed(self, node: Any, error: BaseException) -> None:
        failure = describe(error)
        if type(error).__name__ == "FixtureLookupError":
            failure["raised"] = f"fixture {vars(error)['argname']!r} not found"
        place = self._place(node)
        frames = [trace for trace in frames_of(error) if trace.tb_frame.f_code.co_filename == str(node.path)]
        if frames:
            place["line"] = frames[0].tb_lineno
            if str(node.path) in CODE_FILES and len(frames) == 1 and isinstance(error, AssertionError):
                failure["line"] = 0  # the test's name says where
            variables = list(frames[0].tb_frame.f_locals.items())[-LONGEST_LOCALS:]
            place["variables"] = {name: show(value) for name, value in variables if is_literal(value)}
        self._note({"at": "tests", "failure": failure} | place)


def is_literal(value: Any) -> bool:
    try:
        return bool(ast.literal_eval(show(value)) == value)
    except Exception:
        return False


def run_to_end(test: Any) -> Any:
    """The test, made to await itself if it is async, and to fail if it returns False in place of asserting."""

    @functools.wraps(test)
    def run(*args: Any, **kwargs: Any) -> None:
        result = test(*args, **kwargs)
        if inspect.iscoroutine(result):
            result = asyncio.run(result)
        if inspect.isgenerator(result) or inspect.isasyncgen(result):
            raise TypeError("a test must not be a generator")
        if result is False:
            raise AssertionError("the test returned False")

    return run


def offer_as(module: types.ModuleType, name: str, wanted: list[str]) -> None:
    """Lets the tests import the code under review by that name, unless a real module has what they want."""
    package = name.partition(".")[0]
    if package in sys.stdlib_module_names and package == name and is_installed(name):
        real = __import__(name)  # as in `from calendar import is_leap`, for the person's calendar.py
        vars(real).update({each: vars(module)[each] for each in wanted if not hasattr(real, each)})
        return
    is_ours = getattr(sys.modules.get(package), "__spec__", True) is None
    if not is_ours and is_installed(package):
        return
    sys.modules[name] = module
    while "." in name:
        parent, _, child = name.rpartition(".")
        setattr(sys.modules.setdefault(parent, types.ModuleType(parent)), child, sys.modules[name])
        name = parent


def run_pytest(request: Names, module: types.ModuleType, coverage: Coverage, note: Callable[[Names], object]) -> Names:
    """Runs the tests of each part of the submission, and counts those that passed and those that were skipped."""
    note({"at": "tests"})
    from pathlib import Path  # here, as a review without tests should not pay for it

    import pytest

    folder = os.environ["TMPDIR"]
    files = {}
    for part, source in request["sources"].items():
        path = f"{folder}/test_submitted_{part}.py"
        Path(path).write_text(source, "utf-8")
        files[path] = part
        if part == "code":
            CODE_FILES.add(path)
    for name, wanted in request["module_names"].items():
        offer_as(module, name, wanted)
    plugin = Plugin(files, request["subjects"], coverage, note)
    places = [f"--rootdir={folder}", f"--confcutdir={folder}", f"--basetemp={folder}/tmp"]
    places.append(f"--log-file={folder}/pytest.log")  # WebAssembly has no /dev/null
    output = sys.stdout
    sys.stdout = io.StringIO()
    try:
        pytest.main([*PYTEST_OPTIONS, *places, *files], plugins=[plugin])
    finally:
        sys.stdout = output
    return {"passed": plugin.passed, "skipped": plugin.skipped, "finished": plugin.unfinished == 0}
