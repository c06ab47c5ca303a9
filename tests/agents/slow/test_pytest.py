"""Tests are found and run by pytest itself."""

import pytest

from tests.agents.reviewer.conftest import function

EVERY_KIND = '''
import asyncio
import logging
import unittest

import pytest

@pytest.fixture
def two():
    """A fixture."""
    yield 2

def test_fixtures(two, tmp_path, monkeypatch, capsys, caplog):
    (tmp_path / "file").write_text("text")
    logging.warning("logged")
    assert f(two) == 2 and "logged" in caplog.text

@pytest.mark.parametrize("n", [3, 4])
def test_rows(n):
    assert f(n) == pytest.approx(n)

@pytest.mark.asyncio
async def test_async():
    assert await asyncio.sleep(0, f(5)) == 5

class Sums(unittest.TestCase):
    def setUp(self):
        self.n = 6

    def testAdd(self):
        self.assertEqual(f(self.n), 6)

class Later(unittest.IsolatedAsyncioTestCase):
    async def test_later(self):
        self.assertEqual(f(7), 7)

@pytest.mark.skip
def test_skipped():
    assert f(8) == 0
'''


def texts(verdict):
    return [finding.text for finding in verdict.findings if finding.check == "execution"]


@pytest.mark.parametrize("part", ["code", "test_file", "tests"])
async def test_every_kind_of_test_runs(review, part):
    async def run(body):
        if part == "code":
            return await review(function(body) + EVERY_KIND)
        return await review(function(body), **{part: EVERY_KIND})

    verdict = await run("return n")
    assert "only its own tests (6)" in verdict.text
    assert "do not count: 1." in verdict.text
    verdict = await run("return -n")
    assert [text.partition(" failed: ")[0] for text in texts(verdict)] == [
        *("test_fixtures", "test_rows[3]", "test_rows[4]", "test_async", "Sums::testAdd", "Later::test_later")
    ]
    assert texts(verdict)[0] == "test_fixtures failed: assert (-2 == 2), where -2 = f(2)"
    assert {finding.source for finding in verdict.findings} == {"test" if part == "tests" else "doctest"}


async def test_a_test_that_cannot_fail_is_a_failure(review):
    tests = """
import unittest
def test_returns():
    return f(1) == 2
def test_fixture(nowhere):
    pass
class Cases(unittest.TestCase):
    def test_generator(self):
        yield f(1)
    async def test_never_awaited(self):
        assert f(1) == 2
    def test_subtests(self):
        with self.subTest(n=1):
            self.assertEqual(f(1), 2)
"""
    found = texts(await review(function("return n"), "f(3) == 3", tests=tests))
    names = ["test_returns", "test_fixture", "test_generator", "test_never_awaited", "test_subtests"]
    assert [name for name in names if name in "".join(found)] == names, found


@pytest.mark.parametrize(
    "tests",
    [
        "def test_generator():\n    yield f(1)",
        "def test_fine():\n    pass\nundefined",
        "class TestPassedOver:\n    def __init__(self): pass\n    def test_it(self): assert f(1) == 2",
        "import pytest\ndef test_leaves():\n    pytest.exit('', 0)",
        "from solution import f, absent\ndef test_it():\n    assert f(1) == 1",
    ],
)
async def test_tests_that_do_not_run_reject(review, tests):
    verdict = await review(function("return n"), "f(1) == 1", tests=tests)
    assert [finding.source for finding in verdict.findings] == ["test"], verdict.text


async def test_skipped_tests_are_no_evidence(review):
    verdict = await review(function("return n"), tests="import pytest\ndef test_it():\n    f(1)\n    pytest.skip()")
    assert (verdict.passed, verdict.untested) == (False, True)


async def test_the_test_file_imports_the_code_by_any_name(review):
    test_file = """
from __future__ import annotations
import solution
import app.text.tools as tools
from . import sibling
from .relative import f as relative
from calendar import f as shadowed
from lib import helpers
from my_module import *

def test_it():
    assert solution.f is tools.f is sibling.f is relative is shadowed is helpers.f
    assert f(1) == 1
"""
    verdict = await review(function("return n"), test_file=test_file)
    assert verdict.passed, verdict.text


async def test_a_package_that_the_tests_need_is_missing(review):
    verdict = await review(function("return n"), test_file="import numpy as np\ndef test_it():\n    np.all(f(1))")
    assert (verdict.missing, verdict.findings) == (("numpy",), ())


async def test_only_a_test_that_contradicts_an_example_is_set_aside(review):
    tests = """
import pytest
@pytest.mark.parametrize(("n", "wanted"), [(1, 5), (2, 5)])
def test_rows(n, wanted):
    assert f(n=n) == wanted
def test_raises():
    with pytest.raises(ValueError):
        f(1)
def test_something_else():
    assert isinstance(f(1), float)
"""
    verdict = await review(function("return n"), "f(1) == 1", tests=tests)
    assert [found.text.split()[0] for found in verdict.advice] == ["test_rows[1-5]", "test_raises"]
    assert [text.split()[0] for text in texts(verdict)] == ["test_rows[2-5]", "test_something_else"]
