import pytest
from hypothesis import given
from hypothesis import strategies as st

from threadesk.bot.slack.text import escape, mentions, typed

BOT = {"type": "user", "user_id": "UBOT"}


def text(words, *styles):
    return {"type": "text", "text": words, "style": dict.fromkeys(styles, True)}


def part(kind, *elements, **more):
    return {"type": f"rich_text_{kind}", "elements": list(elements), **more}


def message(*parts):
    return {"text": "unused", "blocks": [{"type": "rich_text", "elements": list(parts)}]}


@pytest.mark.parametrize(
    ("wire", "words"),
    [
        ("<@UBOT> a &lt; b &amp;&amp; &amp;lt;", "a < b && &lt;"),
        ("fix <http://a.py|a.py>", "fix a.py"),
        ("<mailto:a@b.co|a@b.co> <tel:5551234|555-1234>", "a@b.co 555-1234"),
        ("<https://x.io/?a=1&amp;b=2|docs>", "docs (https://x.io/?a=1&b=2)"),
        ("<@U1> <@U2|kim> <#C1|dev> <#C2|> <!here> <!subteam^S1|@ops>", "@U1 @kim #dev #C2 @here @ops"),
        ("<@UBOT|desk> say `<@UBOT>`", "say `@UBOT`"),
        ("&lt;@UBOT&gt;", "<@UBOT>"),
        ("<@UBOT>\n  a\n\xa0 b\n", "  a\n  b"),
    ],
)
def test_wire_text_is_decoded(wire, words):
    assert typed({"text": wire}, "UBOT") == words


@pytest.mark.parametrize(
    ("elements", "words"),
    [
        ([BOT, text(" def "), text("_init_", "italic")], "def __init__"),
        ([text("a"), text("b", "bold"), text("c")], "a*b*c"),
        ([text("a", "italic", "bold"), text(" b", "italic")], "_*a* b_"),
        ([text("x < 1", "code"), text(" &amp;")], "`x < 1` &amp;"),
        ([text("a[1"), {"type": "emoji", "name": "100", "unicode": "1f4af"}, text("2]")], "a[1:100:2]"),
        ([{"type": "link", "url": "http://a.py", "text": "a.py"}], "a.py"),
        ([{"type": "broadcast", "range": "here"}, {"type": "usergroup", "usergroup_id": "S1"}], "@here@S1"),
    ],
)
def test_composer_styles_become_characters_again(elements, words):
    assert typed(message(part("section", *elements)), "UBOT") == words


def test_code_lists_and_quotes_keep_their_form():
    sent = message(
        part("section", text("fix\n")),
        part("preformatted", text("if a:\n    b")),
        part("list", part("section", text("c")), style="ordered", offset=2, indent=1),
        part("quote", text("d\ne")),
    )
    assert typed(sent, "UBOT") == "fix\n```\nif a:\n    b\n```\n    3. c\n> d\n> e"


def test_only_a_mention_outside_code_counts():
    assert mentions({"text": "hi <@UBOT|desk>"}, "UBOT")
    assert mentions(message(part("list", part("section", BOT))), "UBOT")
    assert not mentions({"text": "<@UBOT2> `<@UBOT>` &lt;@UBOT&gt;"}, "UBOT")
    assert not mentions(message(part("preformatted", BOT)), "UBOT")


PIECES = st.sampled_from([*"<>&|`*_ \n가a", "&amp;", "&lt;", "<@UBOT>", "```"]).map(lambda s: (s, escape(s)))
LINKS = st.sampled_from([("a.py", "<http://a.py|a.py>"), ("https://x.io?a&b", "<https://x.io?a&amp;b>")])


@given(st.lists(PIECES | LINKS))
def test_decoding_inverts_slacks_encoding(pieces):
    words, wire = (f"({''.join(piece[side] for piece in pieces)})" for side in (0, 1))
    assert typed({"text": f"<@UBOT> {wire}"}, "UBOT") == words
    assert typed(message(part("section", BOT, text(f" {words}"))), "UBOT") == words


@given(st.text(st.characters(codec="utf-8", exclude_characters="\xa0")))  # which may be an indent
def test_any_escaped_text_is_decoded_once_and_mentions_nobody(words):
    words = f"(<@UBOT>{words}&lt;)"
    assert typed({"text": escape(words)}, "UBOT") == words
    assert not mentions({"text": escape(words)}, "UBOT")


@given(st.lists(st.sampled_from([*"<>|@#!^`& \n가", "<@", "UBOT", "<!subteam^", "http://", "&amp;", "```"])))
def test_broken_wire_text_loses_no_word_around_it(pieces):
    words = typed({"text": f"first {''.join(pieces)} last"}, "UBOT")
    assert words.startswith("first") and words.endswith("last")
