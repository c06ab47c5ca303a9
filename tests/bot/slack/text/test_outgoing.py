import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.bot.slack.text.reading import leaves, parts, shown
from threadesk.bot.slack.text import escape, literal, markdown, preview

MARKUP = st.sampled_from(
    [
        *"*_~`[]()<>|#\\\n 가",
        *["**", "\n\n", "\n- ", "\n> ", "\n1. ", "\n    ", "\n```\n", "\n|-|-|\n", "![", "](https://a.io)"],
        *["](javascript:x)", "<!channel>", "<@U1>", "@here", "&lt;", " WORD ", " WORD "],
    ]
)
SOUP = st.lists(MARKUP, min_size=5, max_size=60).map("".join)


@pytest.mark.parametrize("word", ["중요", '"인용"', "합계(원)", "100%"])
def test_bold_holds_next_to_korean(word):
    found = [(leaf["text"], leaf.get("style")) for leaf in leaves(markdown(f"이**{word}**는"))]
    assert found == [("이", None), (word, {"bold": True}), ("는", None)]


def test_styles_nest():
    styles = [set(leaf["style"]) for leaf in leaves(markdown("# a *b ~~c `d`~~*"))]
    assert styles == [{"bold", *["italic", "strike", "code"][:count]} for count in range(4)]


@pytest.mark.parametrize(
    "text",
    [
        "<!channel> <@U1> <b>x</b> <std::vector>",
        "__init__ a*b*c 2**3**4",
        "one\n  two\n\nthree",
        "42.",
        "0. zero",
        "[a](javascript:alert(1)) handlers[0]()",
        "[unused]: https://a.io",
    ],
)
def test_these_stay_as_written(text):
    assert shown(markdown(text)) == text


@pytest.mark.parametrize(
    ("source", "seen", "url"),
    [
        ("[docs](https://a.io)", "docs", "https://a.io"),
        ("![chart](https://a.io/c.png)", "chart", "https://a.io/c.png"),
        ("[bank.com](https://a.io)", "bank.com (https://a.io)", "https://a.io"),
        ("[bank**.**com](https://a.io)", "bank**.**com (https://a.io)", "https://a.io"),
        ("(https://a.io/b_(c)).", "(https://a.io/b_(c)).", "https://a.io/b_(c)"),
        ("https://a.io에서", "https://a.io에서", "https://a.io"),
    ],
)
def test_links(source, seen, url):
    blocks = markdown(source)
    assert shown(blocks) == seen
    assert [leaf["url"] for leaf in leaves(blocks) if "url" in leaf] == [url]


def test_code_is_exact():
    code = "\n\tif a < b:  \n\n    **x** &amp; https://a.io"
    assert parts(markdown(f"```python\n{code}\n```")) == [
        {"type": "rich_text_preformatted", "elements": [{"type": "text", "text": code}]}
    ]


def test_numbering_continues_after_a_nested_list():
    found = [(p["style"], p["indent"], p.get("offset"), shown([p])) for p in parts(markdown("1. a\n   - b\n1. c"))]
    assert found == [("ordered", 0, None, "a"), ("bullet", 1, None, "b"), ("ordered", 0, 1, "c")]


def test_a_table_aligns_korean_and_keeps_extra_cells():
    table = shown(markdown("|이름|n|\n|-|-:|\n|**a**|100|x|"))
    assert table.split("\n") == ["이름 |   n", "-----+-----+--", "a    | 100 | x"]


@pytest.mark.parametrize("opener", ["> ", "- ", "1. > ", "[", "![", "*a "])
def test_deep_nesting_loses_nothing(opener):
    assert "core" in shown(markdown(opener * 200 + "core" + "](https://a.io)" * 200))


@given(SOUP)
def test_markdown_keeps_every_word_and_nothing_is_live(text):
    blocks = markdown(text)
    assert shown(blocks).count("WORD") == text.count("WORD")
    assert all(leaf["url"].startswith("https://") for leaf in leaves(blocks) if "url" in leaf)


@given(SOUP | st.text())
def test_literal_and_escape_change_nothing_that_is_seen(text):
    assert shown(literal(text)) == text
    assert html.unescape(escape(text)) == text
    assert not set("<>") & set(escape(text))


@given(SOUP | st.text())
def test_a_preview_is_one_short_inert_line(text):
    line = preview(text)
    assert 0 < len(line) <= 150
    assert not re.search(r"[<>\n]|&(?!amp;|lt;|gt;)|@(channel|here|everyone)", line)
