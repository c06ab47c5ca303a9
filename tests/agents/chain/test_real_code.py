"""Code as developers paste it, through the three real agents: no wrong pass, and no blame for right code."""

import pytest

from tests.agents.chain.test_chain import GOOD
from tests.agents.chain.test_conversations import LEAP, MEDIAN, NOT_EXAMPLE, Conversation

STACK = """class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()"""
THREE = f'''{GOOD}

def find_user(db, name):
    """Looks a user up."""
    return db.execute(f"SELECT * FROM users WHERE name = '{{name}}'")

def tag(item, tags=[]):
    """Adds a tag."""
    tags.append(item)
    return tags'''
WRONG_CODE = {
    "bug report": (LEAP, "is_leap(1900) returns True, should be False"),
    "bracketed": (MEDIAN, "median([1,2,3,4]) -> 3 (should be 2.5)"),
    "korean": (LEAP, "is_leap(1900) True 나오는데 False가 맞아요"),
    "second example": (MEDIAN, "median([1,2,3]) == 2 works, but I expect median([1,2,3,4]) to be 2.5"),
    "tolerance": (
        'def add_ms(t, ms):\n    """Adds."""\n    return t + ms // 1000',
        "add_ms(1700000000.0, 500) == 1700000000.5",
    ),
    "doctest": (
        'def unique(xs):\n    """\n    >>> unique([2, 1, 2])\n    [2, 1]\n    """\n    return sorted(set(xs))',
        "len(unique([2, 1, 2])) == 2",
    ),
    "unittest": (
        f"import unittest\n{GOOD}\nclass T(unittest.TestCase):\n"
        "    def testAdd(self):\n        self.assertEqual(add(1, 1), 3)",
        "add(1, 2) == 3",
    ),
    "misspelt error": (
        'def check_age(age):\n    """Checks."""\n    if age < 0:\n        raise ValueErorr(age)\n    return age',
        "check_age(-1) raises an error",
    ),
}


@pytest.fixture
def thread(manager):
    return Conversation(manager)


@pytest.mark.parametrize(("code", "words"), WRONG_CODE.values(), ids=WRONG_CODE)
async def test_wrong_code_is_rejected(thread, code, words):
    await thread.send(f"```{code}```\n{words}")
    assert thread.refusal()
    assert thread.outcomes == [False]


async def test_functions_that_nothing_called_do_not_pass(thread):
    await thread.send(f"```{THREE}```\nadd(1, 2) == 3")
    assert thread.outcomes == [False]
    assert all(name in thread.task.message.text + thread.verdict_text for name in ("find_user", "tag"))


async def test_a_class_is_asked_about_its_uncalled_method_and_passes(thread):
    await thread.send(f"```{STACK}```\ns = Stack()\ns.push(1)\ns.items == [1]\nStack().items == []")
    assert "Stack.pop" in thread.asked("question")
    await thread.reply("s = Stack()\ns.push(1)\ns.push(2)\ns.pop() == 2\ns.pop() == 1")
    assert STACK in thread.asked("approval")


async def test_an_async_function_beside_a_dataclass_is_repaired(thread):
    point = "from dataclasses import dataclass\n@dataclass\nclass Point:\n    x: int\n"
    await thread.send(f"```{point}async def getX(x):\n    return Point(x=x).x```\ngetX(1) == 1")
    assert 'async def get_x(x):\n    """Get x.' in thread.asked("approval")


async def test_a_time_zone_works_in_a_fence_that_names_python(thread):
    code = 'from zoneinfo import ZoneInfo\ndef zone(name):\n    """Its key."""\n    return ZoneInfo(name).key'
    await thread.send(f"```python\n{code}```\nzone('Asia/Seoul') == 'Asia/Seoul'")
    assert code in thread.asked("approval")


async def test_a_missing_package_is_not_blamed_on_the_code(thread):
    await thread.send(f"```import pandas\n{GOOD} + len(pandas.Series())```\nadd(1, 2) == 3")
    assert "lacks `pandas`" in thread.refusal()
    assert "fixed code" not in thread.refusal()
    assert len(thread.verdicts) == 1


@pytest.mark.parametrize(
    ("pasted", "name"),
    [
        ("function add(a, b) {\n  return a + b;\n}", "JavaScript"),
        ("SELECT name FROM users WHERE id = 1;", "SQL"),
        (
            "--- a/calc.py\n+++ b/calc.py\n@@ -1,2 +1,2 @@\n def add(a, b):\n-    return a - b\n+    return a + b",
            "diff",
        ),
    ],
)
async def test_what_is_not_python_is_named(thread, pasted, name):
    await thread.send(f"review this ```{pasted}```")
    assert name in thread.refusal()
    assert "recipe" not in thread.refusal()
    assert thread.verdicts == []


async def test_a_report_of_a_result_is_asked_about(thread):
    await thread.send(f"```{MEDIAN}```\nwhy does median([1,2,3,4]) return 3?")
    assert "median([1,2,3,4])" in thread.asked("question")
    assert NOT_EXAMPLE in thread.buttons
    assert thread.verdicts == []


async def test_an_unreadable_correction_is_asked_about_and_the_others_are_kept(thread):
    await thread.send(f"```{GOOD}```\nadd(1, 2) == 3")
    await thread.reply("add(0, 0) == 0\nadd(1, 1.5) == two and a half", approved=False)
    assert "two and a half" in thread.asked("question")
    await thread.reply("2.5")
    assert await thread.approved_examples() == ["add(1, 2) == 3", "add(0, 0) == 0", "add(1, 1.5) == 2.5"]
