"""Mathematics and paths keep their characters, and emphasis around them still works."""

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from tests.bot.slack.text.reading import leaves, shown
from threadesk.bot.slack.text import markdown

NAME = st.sampled_from(["x", "y2", "3", "α", "가로", "n_i", "_x", "__init__", "_a_", "Users", "__Foo__"])
OPERAND = st.sampled_from(["x", "y2", "3", "α", "n_i", "f(x)", "a[i]", "x'", "x_{i}"])
OPERATOR = st.sampled_from(["*", "**", " * ", " ** ", "+", " + ", "/", "^", "*-", "**-", " = "])


def operation(operands):
    joined = st.tuples(operands, OPERATOR, operands).map("".join)
    return joined | joined.map("({})".format)


def path(roots, separator):
    names = st.lists(NAME | st.sampled_from(["*", "**", ".git", "*.py"]), min_size=1, max_size=4).map(separator.join)
    return st.tuples(st.sampled_from(roots), names, st.sampled_from(["", ".py", separator])).map("".join)


FORMULA = st.recursive(OPERAND, operation, max_leaves=6)
LATEX = st.tuples(st.sampled_from([r"\({}\)", r"\[ {} \]", "$${}$$"]), FORMULA).map(lambda two: two[0].format(two[1]))
PATH = path(["/", "src/", "./", "~/"], "/") | path(["C:\\", "C:\\Program Files\\", "\\\\host\\", ".\\"], "\\")


@pytest.mark.parametrize(
    "text",
    [
        "x**2 + y**2",
        "a*b*c and (a+b)*(c+d)*(e+f) and 가로*세로*높이",
        "x**(n-1) + y**(n-1), 10**-3 * 10**-4",
        "__init__.py, pkg/__main__.py and _a_.py",
        r"C:\Users\_x and \\server\share\.git and src\__init__.py",
        r"\(x\) and \[a_{i} * b_{j}\] and $a_{i}*b$ and $\{x\}_{i}, y_{j}$",
        r"^\d+\.\d+\*$ and a\.b",
        "*.py, src/**/*.ts, **/*.md and build/*",
        "f(*args, **kwargs) and g(*args, **kwargs)",
    ],
)
def test_these_keep_their_characters(text):
    assert shown(markdown(text)) == text


@seed(14)
@given(st.lists(FORMULA | LATEX | PATH, min_size=1, max_size=4), st.sampled_from([" and ", ", ", "\nthen "]))
def test_formulas_and_paths_keep_their_characters_between_emphasis(pieces, gap):
    text = gap.join(pieces)
    blocks = markdown(f"**See** {text} in *this* case")
    assert shown(blocks) == f"See {text} in this case"
    assert [leaf["text"] for leaf in leaves(blocks) if "style" in leaf] == ["See", "this"]


@pytest.mark.parametrize(
    ("source", "seen"),
    [
        ("**x**2 + y**2**", "x**2 + y**2"),
        ("**Yes**/**No**, (*a*), _b_. *Done.* ***c***: **Note:** **.env**", "Yes/No, (a), b. Done. c: Note: .env"),
        ("$5 or **$10**, $HOME and **b** $PATH, **$5**-**$6**", "$5 or $10, $HOME and b $PATH, $5-$6"),
        ("'**a**' \"*b*\" **/tmp/x** **f(x)** _**c**_ *_d_*", "'a' \"b\" /tmp/x f(x) c d"),
        (r"\*not bold\* snake\_case \$5", "*not bold* snake_case $5"),
        (r"1\. one", "1. one"),
    ],
)
def test_marks_are_still_read(source, seen):
    assert shown(markdown(source)) == seen
