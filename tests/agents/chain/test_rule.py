import ast
import doctest

import pytest

from threadesk.agents.code.request import read
from threadesk.agents.code.work import Draft
from threadesk.agents.review import Finding, Verdict
from threadesk.agents.worker import rule
from threadesk.agents.worker.changes import amend, submitted
from threadesk.agents.worker.conversation.intent import wants_to_keep
from threadesk.agents.worker.cookbook import recipe_for, recipes
from threadesk.agents.worker.examples import asked_to_drop


def repaired(code, *checks):
    verdict = Verdict(passed=False, text="", findings=[Finding(check=check, text="") for check in checks])
    return rule.repair(Draft(code=code), verdict, "en").code


def loaded(code):
    names = {}
    exec(code, names)
    return names


def test_repairs_keep_comments_and_layout():
    code = """def safeDiv(a,
            b):  # 나눗셈
    # safeDiv never fails
    try:
        return a/b if "é" else safeDiv(a, b or 1_000_000)
    except :  # anything
        return "safeDiv".safeDiv"""
    assert (
        repaired(code, "docstring", "naming", "exceptions")
        == '''def safe_div(a,
            b):  # 나눗셈
    """Safe div. Take `a`, `b` and return the computed result."""
    # safeDiv never fails
    try:
        return a/b if "é" else safe_div(a, b or 1_000_000)
    except Exception:  # anything
        return "safeDiv".safeDiv'''
    )


def test_only_what_the_verdict_names_is_repaired():
    assert repaired("def addOne(x): return x + 1", "naming") == "def add_one(x): return x + 1"


@pytest.mark.parametrize(
    "code",
    [
        "def f(x): return x",
        "def f(x):y = x; return y",
        "def f(\n    x,\n): return x",
        "def f(x):\n\treturn x",
        'def f(x):\n  ""\n  return x',
        "def f(x):\n    @staticmethod\n    def g(): return x\n    return g()",
        'def f(x):\n    return x or \'\\n"""\'',
        "def f(x='가'): return x",
    ],
)
def test_a_docstring_fits_any_body(code):
    function = loaded(repaired(code, "docstring"))["f"]
    assert function(7) == 7
    assert function.__doc__.startswith("Take `x` and return")


def test_a_docstring_tells_what_the_code_shows():
    code = "def half_of(n):\n    if n % 2:\n        raise ValueError(n)\n    return n // 2"
    docstring = ast.get_docstring(ast.parse(repaired(code, "docstring")).body[0])
    assert docstring == "Half of. Take `n` and return `n // 2`. May raise ValueError."


def test_a_rename_never_captures_another_name():
    code = "def Sum(xs):\n    return sum(xs)"
    assert repaired(code, "naming") == code


def test_a_rename_reaches_doctests():
    function = loaded(repaired('def addOne(x):\n    """\n    >>> addOne(1)\n    2\n    """', "naming"))["add_one"]
    assert doctest.DocTestParser().get_examples(function.__doc__)[0].source == "add_one(1)\n"


ADD = Draft(code="def add(a, b):\n    return a + b", examples=("add(1, b=2) == 3", "add('add', '') == 'add'"))


@pytest.mark.parametrize(
    "comment",
    [
        "rename add to plus",
        "Please rename `add()` to `plus`.",
        "rename it to plus",
        "rename the function to 'plus'",
        "call it plus",
        "add를 plus로 바꿔줘",
        "add 이름을 plus으로 바꿔줘",
        "함수 이름을 plus로 변경해 주세요",
    ],
)
def test_rename_comments(comment):
    draft, remark = amend(ADD, read(comment), "en")
    assert draft.code == "def plus(a, b):\n    return a + b"
    assert submitted(draft) == ("plus(1, b=2) == 3", "plus('add', '') == 'add'")
    assert remark == "Applied: renamed `add` to `plus`."


def test_a_parameter_can_be_renamed():
    draft, _ = amend(ADD, read("rename b to other"), "en")
    assert (draft.code, submitted(draft)[0]) == ("def add(a, other):\n    return a + other", "add(1, other=2) == 3")


@pytest.mark.parametrize(
    "comment",
    ["make it faster", "rename a to b", "rename add to class", "rename x to y", "don't rename add to plus", ADD.code],
)
def test_what_cannot_be_applied_changes_nothing(comment):
    assert amend(ADD, read(comment), "en") == (ADD, "")


@pytest.mark.parametrize("rest", ["and handle negative numbers as well", "and add type hints", "and make it faster"])
def test_a_comment_applied_in_part_says_so(rest):
    assert "Nothing else" in amend(ADD, read(f"rename add to plus {rest}"), "en")[1]


def test_a_new_example_replaces_one_of_the_same_call():
    draft, _ = amend(ADD, read("assert add(1,b=2) == 4"), "en")
    assert draft.examples == ("add('add', '') == 'add'", "assert add(1,b=2) == 4")


def test_new_code_keeps_the_tests_and_what_it_still_needs():
    old = "import math\nimport re\n\ndef f(x):\n    return re\n\ndef test_f():\n    assert f(4) == 2"
    draft, _ = amend(Draft(code=old), read("```def f(x):\n    return math.sqrt(x)```"), "en")
    assert draft.code == "import math\n\n\ndef f(x):\n    return math.sqrt(x)\n\n\ndef test_f():\n    assert f(4) == 2"


def test_new_tests_join_the_code():
    draft, _ = amend(ADD, read("```def test_add():\n    assert add(0, 0) == 0```"), "en")
    assert draft.code == f"{ADD.code}\n\n\ndef test_add():\n    assert add(0, 0) == 0"


@pytest.mark.parametrize(
    ("text", "function"),
    [
        ("로그인 검증 함수를 만들어줘", "verify_login"),
        ("비밀번호를 확인하는 함수 작성해 주세요", "verify_login"),
        ("Write a login validation function", "verify_login"),
        ("Can you write a Python function to slugify a title?", "slugify"),
        ("제목을 URL 슬러그로 변환하는 함수", "slugify"),
        ("a function that validates an email address", "is_valid_email"),
        ("이메일 주소 검증 함수", "is_valid_email"),
        ("format bytes as a human-readable size", "format_size"),
        ("parse a duration like 1h30m into seconds", "parse_duration"),
        ("로그인 검증 함수를 JWT로 만들어줘", None),
        ("비밀번호 강도 검증 함수", "password_strength"),
        ("write a login check with bcrypt", None),
        ("validate a password", None),
        ("slugify with underscores", None),
        ("send an email", None),
        ("check my email", None),
        ("convert seconds to a duration", None),
        ("회사 매출 보고서를 작성해줘", None),
    ],
)
def test_triggers_are_strict(text, function):
    recipe = recipe_for(read(text))
    assert (recipe and recipe.function) == function


@pytest.mark.parametrize("recipe", recipes(), ids=lambda recipe: recipe.function)
def test_a_recipe_answers_to_the_label_that_is_offered(recipe):
    assert [recipe_for(read(label)) for label in recipe.label.values()] == [recipe, recipe]


def test_the_login_recipe_is_strong_by_default():
    names = loaded(recipe_for(read("login check")).code)
    assert names["hash_password"].__defaults__ == (600_000,)


def test_a_recipe_takes_the_name_that_the_examples_use():
    draft = rule.write(read("slugify a title: to_slug('A b') == 'a-b'"), "en")
    names = loaded(f"{draft.code}\n{draft.tests}")
    assert names["to_slug"]("A b") == "a-b"
    names["test_words_are_joined"]()


@pytest.mark.parametrize("comment", ["rename x to left", "rename by to step"])
def test_fields_and_the_parameters_of_methods_keep_their_names(comment):
    code = "class P:\n    x: int\n    def move(self, by): ...\ndef f(x, by):\n    return P(x=x).move(by=by)"
    assert amend(Draft(code=code), read(comment), "en")[0].code == code


def test_a_class_can_be_renamed():
    draft, _ = amend(Draft(code="class A:\n    pass", examples=("A() != 1",)), read("rename A to Box"), "en")
    assert (draft.code, submitted(draft)) == ("class Box:\n    pass", ("Box() != 1",))


@pytest.mark.parametrize(
    "text", ["remove duplicates: f(1) == 2", "it should ignore case, f(1) == 2", "don't drop the f(1) example"]
)
def test_only_a_wish_to_drop_an_example_drops_it(text):
    assert asked_to_drop(text, ["f(1) == 2"]) == set()


@pytest.mark.parametrize("text", ["keep the order", "keep the original list unchanged", "leave out None", "순서 유지"])
def test_a_demand_is_no_wish_to_keep_the_code(text):
    assert not wants_to_keep(text)
