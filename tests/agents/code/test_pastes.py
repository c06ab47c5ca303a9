"""What a pasted block is taken for: the code, its tests, another language, or a report."""

import pytest

from threadesk.agents.code.request import read

CODE = "def add(a, b):\n    return a + b"
FOREIGN = [
    ("JavaScript", "function add(a, b) {\n  return a + b;\n}"),
    ("JavaScript", "const add = (a, b) => a + b;"),
    ("JavaScript", "class Stack {\n  constructor() {\n    this.items = [];\n  }\n}"),
    ("TypeScript", "function add(a: number, b: number): number {\n  return a + b;\n}"),
    ("SQL", "SELECT name, count(*)\nFROM users\nWHERE id = 1;"),
    ("Java", "public class A {\n  public static int add(int a, int b) {\n    return a + b;\n  }\n}"),
    ("Go", "func add(a, b int) int {\n\treturn a + b\n}"),
    ("Rust", "fn add(a: i32, b: i32) -> i32 {\n    a + b\n}"),
    ("C", "int add(int a, int b) {\n  return a + b;\n}"),
    ("Shell", "#!/bin/bash\nfor f in *; do\n  echo $f\ndone"),
    ("diff", "--- a/m.py\n+++ b/m.py\n@@ -1,2 +1,2 @@\n def add(a, b):\n-    return a - b\n+    return a + b"),
]


@pytest.mark.parametrize("fence", ["```", ""])
@pytest.mark.parametrize(("language", "code"), FOREIGN)
def test_another_language_is_named_by_its_marks(language, code, fence):
    request = read(f"review this\n{fence}{code}{fence}")
    assert (request.foreign, request.code, request.examples, request.doubts) == (language, "", (), ())


@pytest.mark.parametrize(
    ("language", "block"),
    [
        ("JavaScript", "js\nx = add(1, 2)"),
        ("Shell", "bash\nls -l | wc"),
        ("Ruby", "def add(a, b)\n  a + b\nend"),
        ("diff", " def add(a, b):\n-    return a - b\n+    return a + b"),
        ("SQL", "select * from users"),
    ],
)
def test_a_fence_needs_less(language, block):
    assert read(f"```{block}```").foreign == language


@pytest.mark.parametrize(
    "text",
    [
        "```def add(a, b) {\n    return a + b;\n}```",
        "```def q(name):\n    return f'SELECT a FROM b WHERE c = {name}```",
        f"```js\n{CODE}```",
        f"```{CODE}```\nit feeds\n```sql\nselect a from b```",
        "select the largest from a list",
        "kind('SELECT a FROM b') == 'read'",
        "minify('function f() { }') == 'function f(){}'",
        "```- add(1, 2) == 3\n- add(2, 2) == 4```",
    ],
)
def test_python_and_prose_are_not_foreign(text):
    assert read(text).foreign == ""


@pytest.mark.parametrize(
    "tests",
    [
        "import solution\n\ndef test_add():\n    assert solution.add(1, 2) == 3",
        "from mymod import add\n\ndef pair():\n    return 1, 2\n\ndef test_add():\n    assert add(*pair()) == 3",
        "import pytest\n\n@pytest.fixture\ndef one():\n    return 1\n\ndef test_add(one):\n    assert add(one, 1) == 2",
        "import unittest\nfrom m import add\n\nclass T(unittest.TestCase):\n    def testAdd(self):\n        add(1, 2)",
    ],
)
def test_a_test_file_is_kept_apart_and_whole(tests):
    for text in (f"```{CODE}```\n```python\n{tests}\n```", f"```{tests}```\n```{CODE}```"):
        assert (read(text).code, read(text).test_file) == (CODE, tests)
    assert read(f"```{tests}```", earlier_code=CODE).test_file == tests


def test_code_with_its_own_tests_is_no_test_file():
    code = f"import pytest\nimport attrs\n\n{CODE}\n\ndef test_add():\n    assert add(1, 2) == 3"
    assert (read(f"```{code}```").code, read(f"```{code}```").test_file) == (code, "")


@pytest.mark.parametrize("opening", ["python\n", "python ", "\npython\n", "\npython ", "Python3\xa0"])
@pytest.mark.parametrize("code", [CODE, "class A:\n    pass", f'"""Sums."""\n{CODE}', f"LIMIT = 1\n{CODE}"])
def test_the_word_python_on_a_fence_is_not_code(opening, code):
    assert read(f"```{opening}{code}```").code == code


@pytest.mark.parametrize("fence", ["```", ""])
def test_pytests_report_gives_its_assert_and_no_code(fence):
    report = "___ test_add ___\n\n    def test_add():\n>       assert add(1, 2) == 3\nE       assert -1 == 3\n"
    request = read(f"```{CODE}```\nfails:\n{fence}\n{report}E        +  where -1 = add(1, 2)\n{fence}")
    assert (request.code, request.examples, request.doubts) == (CODE, ("assert add(1, 2) == 3",), ())
