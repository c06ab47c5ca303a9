"""What a verdict rests on: the examples as read, what ran, what is set aside, and what the sandbox lacks."""

import socket

import pytest

from tests.agents.reviewer.conftest import function

SHAPES = '''
import abc
from typing import overload

def traced(function):
    """Decorates."""
    return function

def table():
    """Builds a constant."""
    return {1: 2}

TABLE = table()

def helper(n):
    """Is reached through f."""
    return TABLE[n]

@overload
def f(n: int) -> int: ...
@traced
def f(n):
    """Has the example."""
    return helper(n)

def shown(n):
    """Runs only as a demonstration."""
    return n

class Shape(abc.ABC):
    """A shape."""

    @abc.abstractmethod
    def area(self):
        """Is left to subclasses."""

    @property
    def name(self):
        """Names it."""
        return "shape"

    def __repr__(self):
        return self.name

    def _private(self):
        return 1

def main():
    """Starts the program."""
    print(f(1))

print(shown(1))
'''


def with_doctest(signature, doctest, body):
    lines = "".join(f"    {line}\n" for line in doctest.splitlines())
    return f'def {signature}:\n    """Documented.\n\n{lines}    """\n    {body}\n'


@pytest.mark.parametrize("body", ["return n", "return -n"])
async def test_a_verdict_lists_the_examples_as_read(review, body):
    verdict = await review(function(body), *(f"f({n}) -> {n}" for n in range(12)))
    assert "Your examples, as I read them:\n• f(0) == 0\n• f(1) == 1\n" in verdict.text
    assert "• f(9) == 9\n• and 2 more" in verdict.text


async def test_a_pass_names_the_lines_that_only_generated_calls_ran(review):
    body = "if (\n        n > 3\n    ):\n        n += 1\n        return n\n    return -n"
    verdict = await review(function(body), "f(3) == -3")
    assert verdict.passed
    assert "Lines that no example or test ran: 7-8." in verdict.text
    assert "Lines that" not in (await review(function(body), "f(3) == -3", "f(4) == 5")).text


async def test_what_nothing_called_does_not_pass(review):
    verdict = await review(SHAPES, "f(1) == 2")
    assert (verdict.passed, verdict.uncalled) == (False, ("shown", "Shape.name"))


async def test_a_review_without_tests_does_not_import_pytest(review):
    assert (await review(function("return n in sys.modules", "import sys"), "f('_py' + 'test') is False")).passed


@pytest.mark.parametrize(
    ("code", "example"),
    [
        (with_doctest("f(tag, tags=[])", ">>> f('a')\n['a']", "tags.append(tag); return tags"), "f('a') == ['a']"),
        (with_doctest("f(xs)", ">>> f([2, 1, 2])\n[2, 1]", "return sorted(set(xs))"), "assert len(f([2, 1, 2])) == 2"),
        (with_doctest("f(n)", ">>> f(1)\n2", "print(n)"), "f(1) == None"),
        (with_doctest("f(n)", ">>> f(2)\n3", "return n"), "f(1) == 1"),
    ],
)
async def test_a_doctest_that_can_hold_beside_the_example_rejects(review, code, example):
    assert "doctest" in [finding.source for finding in (await review(code, example)).findings]


async def test_a_doctest_that_contradicts_an_example_is_named_and_not_counted(review):
    verdict = await review(with_doctest("f(n)", ">>> f(n=1)\n2", "return n"), "f(1) -> 1")
    assert verdict.text.startswith("This pass rests on your example.")
    assert [found.text for found in verdict.advice] == [
        "Doctest f(n=1): expected 2, got 1. That contradicts your example f(1) == 1, so this test was set aside."
    ]


@pytest.mark.parametrize(
    ("before", "body", "missing"),
    [
        ("import pandas", "return pandas.NA or n", "pandas"),
        ("", "import httpx; return httpx.get(n)", "httpx"),
        ("import threading", "threading.Thread(target=print, args=[n]).start()", "threads"),
        ("import subprocess", "subprocess.run(['true', str(n)], check=True)", "subprocesses"),
        ("import pathlib", "return pathlib.Path('rates.csv').read_text()[n]", "the file rates.csv"),
    ],
)
@pytest.mark.parametrize("example", ["f(1) == 1", "f(1) raises KeyError"])
async def test_what_the_sandbox_lacks_is_not_the_codes_fault(review, before, body, missing, example):
    verdict = await review(function(body, before), example)
    assert (verdict.passed, verdict.missing, verdict.findings) == (False, (missing,), ())


async def test_the_network_is_named_as_missing(review):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        code = function("return socket.create_connection(('127.0.0.1', n)).recv(1)", "import socket")
        verdict = await review(code, f"f({listener.getsockname()[1]}) raises an error")
    assert (verdict.missing, verdict.findings) == (("a network",), ())


@pytest.mark.parametrize("module", ["maths", "jsno", "colections", "Math", "os.pth"])
async def test_a_misspelt_standard_module_is_the_codes_fault(review, module):
    verdict = await review(function(f"return {module}.f(n)", f"import {module}"), "f(1) == 1")
    assert verdict.missing == ()
    assert "ModuleNotFoundError" in verdict.findings[-1].text
