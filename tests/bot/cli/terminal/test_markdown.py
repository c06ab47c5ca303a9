"""Markdown's blocks, and how the terminal lays them out."""

import io
import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from threadesk.bot.cli.terminal.view import View
from threadesk.bot.present.markdown import blocks
from threadesk.bot.present.markdown.highlight import Highlighter

MARKS = [
    "```",
    "`",
    "**",
    "*",
    "\n",
    "\r",
    "- ",
    "1. ",
    "> ",
    "# ",
    "|",
    "|-|\n",
    "\t",
    " ",
    "&#27;",
    "&#x202e;",
    "\x9b",
]
TEXTS = st.lists(st.sampled_from([*MARKS, "\x9b", "Z", "[Z](https://example.com)"])).map("".join)


def shown(text):
    out = io.StringIO()
    View(out).markdown(text)
    return out.getvalue()


def test_lists_tables_and_links_are_laid_out():
    text = "# Sales\n\n1. a\n   - [docs](https://example.com)\n1. x**2\n\n| 지역 | Sum |\n|---|--:|\n| E | 7 |"
    assert shown(text).splitlines() == [
        "Sales",
        "",
        "1. a",
        "   • docs (https://example.com)",
        "2. x**2",
        "",
        "지역  Sum",
        "────  ───",
        "E       7",
    ]


def test_a_wide_table_keeps_its_addresses_whole():
    address = f"https://example.com/{'a' * 300}"
    assert shown(f"| Name | Link |\n|-|-|\n| one | [here]({address}) |") == f"Name: one\nLink: here ({address})\n"


@given(TEXTS)
def test_no_word_or_address_is_lost_and_no_command_is_sent(text):
    out = shown(text)
    assert {each for each in out if unicodedata.category(each) in ("Cc", "Cf")} <= {"\n", "\t"}
    assert out.count("Z") >= text.count("Z")
    assert out.count("https://example.com") >= text.count("https://example.com")


@given(st.text("ab '\"#\n\r\t(){}\\/*<1"), st.sampled_from(["python", "bash", "json", "html", "diff", "c"]))
def test_colouring_changes_no_character(code, language):
    assert "".join(text for _, text in Highlighter().pieces(code, language)) == code


def test_a_long_row_of_words_does_not_hold_up_the_colouring():
    code = "// words\n" + "\n " * 1500 + ("a " * 150 + "\n") * 30
    assert Highlighter().pieces(code, "java")[0] == ("comment", "// words")


@pytest.mark.parametrize(
    "make",
    [
        lambda size: "|a" * size + "\n" + "|-" * size + "\n" + "|b\n" * size,
        lambda size: "*" * size + "a" + "*" * size,
        lambda size: "> - " * size + "a",
    ],
)
def test_the_tree_grows_no_faster_than_the_text(make):
    small, large = (len(json.dumps(blocks.rendered(make(size)))) for size in (300, 1200))
    assert large < 5 * small
