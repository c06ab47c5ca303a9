"""Whose fault an exception is: the sandbox's, a slip in the code, or the refusal that an example asks for."""

import ast
import sys
from collections.abc import Iterable

from threadesk.agents.reviewer.check_types import CheckInput
from threadesk.agents.reviewer.notes import Fault, quote

_SLIPS = {"NameError", "ImportError", "RecursionError", "MemoryError"}
# Real packages whose names are one keystroke from a standard module's.
_LOOKALIKES = {
    *("httpx", "urllib3", "ujson", "ijson", "hjson", "json5", "jsons", "bson", "typer", "lxml", "timm", "zipp"),
    *("pathlib2", "pickle5", "unittest2", "contextlib2", "glob2", "emails", "ipdb", "pudb", "pdbp", "dbt", "blosc"),
}
_FIXTURE_PACKAGES = {"mocker": "pytest-mock", "freezer": "pytest-freezer", "benchmark": "pytest-benchmark"}


def missing_for(given: CheckInput, fault: Fault) -> str:
    """The name of what the sandbox lacks, if that is the cause of the exception."""
    for fixture, package in _FIXTURE_PACKAGES.items():
        if fault.raised == f"fixture {fixture!r} not found":
            return package
    if "async fixture" in fault.raised and not fault.line:
        return given.say("lacks_async_fixtures")
    if fault.lacks == "module":
        return "" if _is_misspelt_module(fault.name) else quote(fault.name)
    if fault.lacks == "file":
        submission = given.submission
        texts = (submission.code, submission.test_file, *submission.examples)
        is_named = any(f"{mark}{fault.name}{mark}" in text for text in texts for mark in "'\"")
        return given.say("lacks_file", name=quote(fault.name)) if is_named else ""
    return given.say(f"lacks_{fault.lacks}") if fault.lacks else ""


def _is_misspelt_module(name: str) -> bool:
    if name in sys.stdlib_module_names or name in _LOOKALIKES:
        return False
    public = [known for known in sys.stdlib_module_names if not known.startswith("_")]
    return name.lower() in public or (len(name) > 3 and _is_near(name, public))


def _is_near(word: str, others: Iterable[str]) -> bool:
    """Whether one wrong, extra, dropped or swapped letter turns the word into one of the others."""
    for other in others:
        if abs(len(word) - len(other)) > 1:
            continue
        shared = next((index for index, pair in enumerate(zip(word, other, strict=False)) if len(set(pair)) > 1), None)
        if shared is None:
            return True
        rest = word[shared:]
        known = other[shared:]
        is_swapped = rest[:2] == known[:2][::-1] and rest[2:] == known[2:]
        if is_swapped or rest[1:] in (known, known[1:]) or rest == known[1:]:
            return True
    return False


def is_expected(fault: Fault, expected: str, tree: ast.Module) -> bool:
    """Whether the exception meets "raises `expected`". One that comes from a slip in the code meets no example."""
    name = expected.rpartition(".")[2]
    if name not in fault.kinds:
        return False
    if fault.deliberate:
        return True
    is_any_error = name in ("Exception", "BaseException")
    if is_any_error and (_SLIPS.intersection(fault.kinds) or _is_near(fault.attribute[:99], fault.attributes)):
        return False
    if is_any_error and not fault.line:  # the call never got into the code, as with a wrong number of arguments
        return False
    # Such as `raise "too young"`, or `raise ValueError("age " + age)`: the raise itself is broken.
    if not {"TypeError", "AttributeError"}.intersection(fault.kinds):
        return True
    raises = (node for node in ast.walk(tree) if isinstance(node, ast.Raise))
    return not any(node.lineno <= fault.line <= (node.end_lineno or 0) for node in raises)
