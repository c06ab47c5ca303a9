import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.bot.slack.text.reading import parts, shown
from threadesk.bot.slack.text import literal, markdown, pages


def test_nothing_gives_no_page_and_little_gives_one():
    assert pages(markdown(" \n")) == pages(literal("")) == []
    blocks = markdown("a\n\n1. b\n2. c\n\n> d")
    assert pages(blocks) == [blocks]


def test_code_continues_as_code_at_a_line():
    first, second = pages(markdown("```\n" + "    x = 1\n" * 1500 + "```"))
    assert {part["type"] for part in parts(first + second)} == {"rich_text_preformatted"}
    assert shown(first).endswith("x = 1\n") and shown(second).startswith("    x")


def test_a_long_line_is_cut_between_words():
    assert [shown(page)[-6:] for page in pages(literal("apple " * 3000))] == ["apple "] * 2


def test_numbering_continues():
    book = pages(markdown("\n".join(f"{n}. item {n}" for n in range(1, 400))))
    assert len(book) > 1
    for page in book:
        (part,) = parts(page)
        assert shown(part["elements"][:1]) == f"item {part.get('offset', 0) + 1}"


def test_many_blocks_leave_room_for_six_more():
    assert [len(page) for page in pages(literal("a") * 50)] == [44, 6]
    assert [len(page) for page in pages([{"type": "divider"}] * 50)] == [44, 6]


RUN = st.tuples(
    st.sampled_from(["\n\n", "\n\n> ", "\n1. ", "\n   - ", "\n```\n"]),
    st.sampled_from(["가", "long words ", "a line\n", "**b** ", "[l](https://a.io) ", "\n1. i", "x" * 40]),
    st.sampled_from([1, 30, 230, 900]),
).map(lambda run: run[0] + run[1] * run[2])


@settings(max_examples=40)
@given(st.lists(RUN, max_size=6).map("".join), st.sampled_from([markdown, literal]))
def test_pages_keep_every_character_in_order_within_limits(text, render):
    blocks = render(text)
    book = pages(blocks)
    assert "".join(map(shown, book)) == shown(blocks)
    for page in book:
        assert 0 < len(page) <= 44
        assert len(shown(page)) + 1500 < 11_000
        assert len(json.dumps(page, ensure_ascii=False, separators=(",", ":")).replace("\\n", " ")) < 10_000


@settings(max_examples=40)
@given(st.text(st.sampled_from('"\\\t\x01😀') | st.characters(codec="utf-8"), min_size=1, max_size=8))
def test_pages_hold_any_character_within_the_limit(piece):
    text = piece * (12_000 // len(piece))
    book = pages(literal(text))
    assert "".join(map(shown, book)) == text
    assert all(len(shown(page)) + 1500 < 11_000 for page in book)
