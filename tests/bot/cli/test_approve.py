"""`threadesk approve` at the limits of the real bot's API."""

import json
import signal

import pytest

from tests.support.approving import TOKEN, approve, approving
from tests.support.conversation import LEAD
from threadesk.adapters.playground import buttons, shown
from threadesk.bot.cli.approve import request


@pytest.fixture
def start(closed_office, slack):
    """Starts the bot with the caller `ci`, and returns its address."""

    async def start(channel):
        closed_office.env = {"THREADESK_TOKEN_FROM_CI": TOKEN}
        callers = [{"name": "ci", "channel": channel}]
        await closed_office.start(callers=callers, policies=[{"agents": ["ci"], "approvers": [LEAD]}])
        return f"http://127.0.0.1:{closed_office.port}"

    return start


async def card_in(slack, channel, label):
    def posts():
        for root in slack.messages(channel):
            yield root
            yield from slack.replies(channel, root["ts"])

    return await slack.until(lambda: next((post for post in posts() if label in buttons(post)), None), 60)


async def test_the_bot_takes_the_largest_request_that_the_command_sends(start, slack, tmp_path):
    channel = slack.add_channel()
    url = await start(channel)
    (tmp_path / "plan.bin").write_bytes(bytes(150_000))
    files = ("--file", "plan.bin") * request.MOST_FILES
    text = "x" * request.MOST_CHARACTERS
    async with approving(tmp_path, url, text, "--key", "k" * request.MOST_KEY_CHARACTERS, *files) as caller:
        await caller.says("Waiting for a decision")
        caller.signal(signal.SIGINT)
        code, out, _ = await caller.ended()
    assert (code, out.splitlines()[0]) == (130, "The request was withdrawn.")

    code, _, errors = await approve(tmp_path, url, text, *files, env={"THREADESK_TOKEN": TOKEN[::-1]})
    assert (code, "refused THREADESK_TOKEN" in errors) == (2, True)


async def test_korean_text_from_standard_input_reaches_the_card(start, slack, tmp_path):
    channel = slack.add_channel()
    url = await start(channel)
    async with approving(tmp_path, url, "-", "--json", env={"LC_ALL": "C"}) as caller:
        caller.process.stdin.write("1.4.2를 배포할까요?\n".encode())
        caller.process.stdin.close()
        card = await card_in(slack, channel, "승인")
        await slack.click(card, "승인", user=LEAD)
        code, out, _ = await caller.ended(stdin=None)
    assert "1.4.2를 배포할까요?" in shown(card)
    assert (code, json.loads(out)["decided_by"]) == (0, LEAD)


async def test_a_card_that_cannot_be_posted_is_an_error_with_its_reason(start, slack, tmp_path):
    channel = slack.add_channel(private=True)
    url = await start(channel)
    slack.channels[channel].member = False
    code, out, _ = await approve(tmp_path, url, "Deploy?")
    assert code == 1
    assert "Invite the bot" in out


async def test_a_bot_without_callers_is_bad_configuration(office, tmp_path):
    code, _, errors = await approve(tmp_path, f"http://127.0.0.1:{office.port}", "Deploy?")
    assert code == 2
    assert "`callers`" in errors
