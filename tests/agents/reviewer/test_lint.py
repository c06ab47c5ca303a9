"""The checks that ruff serves, against the real ruff and without the sandbox."""

import asyncio
import os
import re
from dataclasses import replace

import psutil
import pytest

from tests.agents.reviewer.conftest import function
from threadesk.adapters import linter as linting
from threadesk.adapters.linter import Linter, LintFailed
from threadesk.agents.code.work import Draft
from threadesk.agents.review import Submission
from threadesk.agents.reviewer.check_types import Report
from threadesk.agents.reviewer.checks import CHECKS, LintedInput
from threadesk.agents.reviewer.lint import rules
from threadesk.agents.reviewer.pipeline import decide
from threadesk.agents.reviewer.verdict import Options
from threadesk.agents.worker.rule import repair
from threadesk.config.catalogue import area

SQL = "return n.execute(f'SELECT * FROM users WHERE name = {n}')"


@pytest.fixture(scope="module")
async def linter():
    async with Linter(rules.RULES) as linter:
        yield linter


async def judge(linter, code, language="en"):
    """The verdict on code whose execution went well."""
    given = LintedInput(Submission(code=code, language=language), None, linter)
    reports = {name: await check(given) for name, check in CHECKS.items() if name != "execution"}
    return decide(given, reports | {"execution": Report(basis="Ran.")})


def codes(findings):
    return [re.search(r"\((\w+)\)\.$", finding.text)[1] for finding in findings]


def with_default(default, body):
    return f'def f(n, seen={default}):\n    """Documented."""\n    {body}\n'


DEFECTS = [
    (function("raise ValueErorr(n)"), "F821"),
    (function("return '%s and %s' % (n,)"), "F507"),
    (function("assert (n, 'why')"), "F631"),
    (function("raise NotImplemented(n)"), "F901"),
    (function("raise 'no'"), "B016"),
    (function("return ++n"), "B002"),
    (function("total += n", "total = 0"), "F823"),
    ("class A:\n    def __init__(self):\n        return 1", "PLE0101"),
    (with_default("[]", "seen.append(n)\n    return seen"), "B006"),
    (with_default("[]", "seen += [n]\n    return seen"), "B006"),
    (with_default("{}", "seen[n] = seen.get(n, 0) + 1\n    return seen[n]"), "B006"),
    ("class A:\n    def add(self, 값, *, to=set()):\n        to.add(값)", "B006"),
]
RISKS = [
    (function(SQL), "S608"),
    (function("return eval(n)"), "S307"),
    (function("return subprocess.run(n, shell=True)", "import subprocess"), "S602"),
    (function("return hashlib.md5(n)", "import hashlib"), "S324"),
    (function("return os.chmod(n, 0o777)", "import os"), "S103"),
    ('import random\ndef new_token():\n    """Documented."""\n    return random.random()', "S311"),
    (with_default("[]", "return [n, seen]"), "B006"),
    (with_default("[]", "seen = list(seen)\n    seen.append(n)"), "B006"),
    (with_default("{}", "if n not in seen:\n        seen[n] = n * n\n    return seen[n]"), "B006"),
]
ADVICE = [
    ('def f(n: List[int]) -> "List":\n    """Documented."""\n    return n', "F821"),
    (function("return n is 1000"), "F632"),
    (function("try:\n        return 1 / n\n    except Exception:\n        pass"), "S110"),
    (function("return {n, 1, 1}"), "B033"),
]


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(
    ("code", "expected"),
    [
        *((code, ([rule], [], [])) for code, rule in DEFECTS),
        *((code, ([], [rule], [])) for code, rule in RISKS),
        *((code, ([], [], [rule])) for code, rule in ADVICE),
    ],
)
async def test_defects_reject_and_risks_and_advice_do_not(linter, code, expected, language):
    verdict = await judge(linter, code, language)
    advice = [each for each in verdict.advice if each.check != "unused"]
    assert (codes(verdict.findings), codes(verdict.risks), codes(advice)) == expected
    assert verdict.passed == (not verdict.findings)
    [found] = (*verdict.findings, *verdict.risks, *advice)
    assert found.text in verdict.text
    if language == "ko":
        assert not re.search("[a-z]+ [a-z]+", found.text)


async def test_functions_without_an_example_are_read_too(linter):
    code = function("return n") + f'def find(n):\n    """Finds."""\n    {SQL}\n'
    code += 'def tag(n, tags=[]):\n    """Tags."""\n    tags.append(n)\n    return tags\n'
    assert (await judge(linter, code)).text.splitlines() == [
        "• [bugs] Line 8: the default of tags is changed here, so each call sees what earlier calls left in it;"
        " use None as the default (B006).",
        "⚠️ Risks:",
        "• Line 7: SQL is built from a string, which allows SQL injection; pass the values as parameters (S608).",
    ]


@pytest.mark.parametrize(
    "code",
    [
        "class stack:\n    def pushOne(self, x, unused):\n        self.x = x\n    def on_change(self):\n        pass",
        "from dataclasses import dataclass\n@dataclass\nclass Point:\n    x: int\n    near: Point | None = None",
        function("return random.choice(n)  # todo items come first", "import os, random"),
        function("return n") + "def test_f(tmp_path):\n    password = 'x'\n    assert f(password)\n",
        function("try:\n        return n()\n    except:\n        print(n)\n        raise"),
        function("return n", "import pytest\n@pytest.fixture(scope='module')\ndef two():\n    return 2"),
        function("return '# noqa' + scruffy + n", "scruffy = ''"),
        "import sys\nif sys.platform:\n    def onlyHere(): return 1\n" + function("return n"),
    ],
)
async def test_ordinary_code_gets_no_remark(linter, code):
    assert (await judge(linter, code)).text == "Ran."


@pytest.mark.parametrize(
    "code", ["x = 1", "def test_a(): assert 1", "import unittest\nclass A(unittest.TestCase):\n    def testA(s): s.a()"]
)
async def test_tests_alone_are_nothing_to_review(linter, code):
    assert [finding.check for finding in (await judge(linter, code)).findings] == ["function"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("above", "beside"),
    [
        ("", "# noqa"),
        ("", "#NOQA:S307,F821"),
        ("", "# nosec # type: ignore # ruff: ignore[S307, F821]"),
        ("# ruff: noqa", ""),
        ("# flake8: noqa", ""),
        ("# ruff: disable[S307, F821]", ""),
        ("# ruff: file-ignore[S307, F821]", ""),
    ],
)
async def test_no_comment_silences_a_rule(linter, above, beside, newline):
    verdict = await judge(linter, function(f"return eval(n + '가' + m)  {beside}", above).replace("\n", newline))
    assert [found.text[:7] for found in (*verdict.findings, *verdict.risks)] == ["Line 4:", "Line 4:"]


async def test_no_file_silences_a_rule(tmp_path, monkeypatch):
    (tmp_path / "ruff").mkdir()
    for folder in (tmp_path, tmp_path / "ruff"):
        (folder / "ruff.toml").write_text('exclude = ["*"]\n[lint.per-file-ignores]\n"*" = ["ALL"]')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    async with Linter(rules.RULES) as linter:
        assert codes((await judge(linter, function(SQL))).risks) == ["S608"]


@pytest.mark.parametrize(
    "code",
    [
        "import functools\n@functools.cache\nasync def getIDs(n):\n    try: return n()\n    except: return 0",
        'def f(n):\n    """ """\n    def innerOne():\n        ""\n    return n, innerOne',
        "def 합계(n): return n\ndef _Helper(): return 1",
    ],
)
async def test_the_worker_can_repair_all_the_style_that_is_asked(linter, code):
    verdict = await judge(linter, code)
    assert verdict.outcome == "rejected"
    assert (await judge(linter, repair(Draft(code=code), verdict, "en").code)).passed


async def test_many_defects_are_counted(linter):
    verdict = await judge(linter, function("return n, " + ", ".join(f"a{n}, a{n}" for n in range(25))))
    assert verdict.findings[-1].text == "More of these, not shown: 15."


async def test_reviews_at_one_time_get_their_own_answers(linter):
    answers = await asyncio.gather(*(linter.lint("\n" * n + "print(x)") for n in range(20)))
    assert [[found.line for found in answer] for answer in answers] == [[n + 1] for n in range(20)]


async def test_a_ruff_that_died_is_replaced(linter):
    await linter.lint("")
    linter._server._process.kill()
    assert codes((await judge(linter, function(SQL))).risks) == ["S608"]


async def test_a_ruff_that_hangs_gives_no_pass_and_is_replaced(linter, monkeypatch):
    await linter.lint("")
    process = psutil.Process(linter._server._process.pid)
    process.suspend()
    await asyncio.to_thread(os.waitid, os.P_PID, process.pid, os.WSTOPPED | os.WNOWAIT)  # all its threads
    with monkeypatch.context() as patch:
        patch.setattr(linting, "_SECONDS", 0.05)
        verdict = await judge(linter, function("return n"))
    assert (verdict.outcome, verdict.text) == ("unchecked", area("lint")["failed"]["en"])
    assert (await judge(linter, function("return n"))).passed


async def test_a_ruff_that_does_not_start_gives_no_pass(monkeypatch, tmp_path):
    monkeypatch.setattr(linting, "find_ruff_bin", lambda: str(tmp_path / "absent"))
    async with Linter(rules.RULES) as linter:
        assert (await judge(linter, function("return n"))).outcome == "unchecked"


async def test_a_ruff_that_does_not_take_the_rules_is_not_believed():
    async with Linter(replace(rules.RULES, select=("F", "NOSUCH1"))) as linter:
        with pytest.raises(LintFailed):
            await linter.lint("x = 1")


def test_every_defect_has_a_sentence_of_its_own():
    assert {rules.SENTENCE_OF.get(code, code) for code in (*rules.DEFECTS, *rules.SENTENCE_OF)} <= area("lint").keys()


def test_a_list_of_the_earlier_checks_is_accepted():
    names = ("syntax", "function", "docstring", "naming", "exceptions", "unfinished", "unused", "execution")
    assert Options(checks=names).checks == names
