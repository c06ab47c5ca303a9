import pytest
from hypothesis import given
from hypothesis import strategies as st

from threadesk.adapters.playground import pings, shown
from threadesk.adapters.playground.mrkdwn import encode, parse

PIECES = [*"<>&|@ \n*_~한", "&amp;", "&lt;", "a.io", "https://a.io/?x=1&y", "me@a.com", "<!here>", "__init__", "word"]


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("@threadesk a < b && c", "<@UBOT> a &lt; b &amp;&amp; c"),
        ("@lead에게 @nobody @here", "<@ULEAD>에게 @nobody <!here>"),
        ("see https://a.io/?x=1&y=2.", "see <https://a.io/?x=1&amp;y=2>."),
        ("example.com, me@example.com", "<http://example.com|example.com>, <mailto:me@example.com|me@example.com>"),
        ("`@lead` os.path.join(x)", "`@lead` os.path.join(x)"),
    ],
)
def test_typed_text_becomes_what_slack_sends(typed, sent):
    assert encode(typed) == sent


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_code_is_shown_as_typed_and_pings_nobody(code):
    message = {"text": encode(f"```\n({code})\n```")}
    assert (shown(message), pings(message)) == (f"({code})", [])


def test_code_and_styles_become_rich_text():
    section, code = parse("*a* `b`\n```c```")["elements"]
    assert [element.get("style") for element in section["elements"]] == [{"bold": True}, None, {"code": True}, None]
    assert (code["type"], code["elements"]) == ("rich_text_preformatted", [{"type": "text", "text": "c"}])


@pytest.mark.parametrize(
    ("node", "live"),
    [
        ({"type": "mrkdwn", "text": "<!here> <@ULEAD|x>", "verbatim": True}, ["<!here>", "<@ULEAD>"]),
        ({"type": "mrkdwn", "text": "@channel"}, ["<!channel>"]),
        ({"type": "mrkdwn", "text": "@channel &lt;!here&gt;", "verbatim": True}, []),
        ({"type": "markdown", "text": "<!subteam^S1>"}, ["<!subteam^S1>"]),
        ({"type": "text", "text": "<!here>"}, []),
        ({"type": "broadcast", "range": "everyone"}, ["<!everyone>"]),
    ],
)
def test_only_live_mentions_ping(node, live):
    assert pings({"text": "", "blocks": [node]}) == live
