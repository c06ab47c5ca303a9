"""Whatever Slack answers, a row is shown once, or its thread is parked and its requester told."""

import pytest

from tests.bot.slack.test_parking import posts_to
from tests.e2e.operations.probing import get
from tests.support.conversation import REQUESTER, eventually
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground import buttons
from threadesk.adapters.playground.methods.table import METHODS
from threadesk.adapters.playground.model import SlackError
from threadesk.bot.core import dispatcher
from threadesk.bot.slack.client import token
from threadesk.bot.slack.outbox import duplicates, posting

LONG = "word " * 15_000 + "end"


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(dispatcher, "SOON", 0.01)
    monkeypatch.setattr(posting, "SETTLE", 0)
    monkeypatch.setattr("threadesk.bot.slack.client.api.SHARE_WAITS", (0, 0.01))
    monkeypatch.setattr(token, "PROBE_SECONDS", 0.05)
    monkeypatch.setattr(duplicates, "WAITS", (0.01, 0.01))


def count(slack, method):
    return sum(called == method for called, _ in slack.calls)


def list_late(monkeypatch, looks):
    """Slack lists no reply for that many looks."""
    replies = METHODS["conversations.replies"]
    empty = [{"messages": []}] * looks

    def run(workspace, args):
        return empty.pop() if empty else replies.run(workspace, args)

    monkeypatch.setitem(METHODS, "conversations.replies", replies._replace(run=run))


@pytest.mark.parametrize(("code", "uploads"), [("posting_to_channel_denied", 1), ("internal_error", posting.TRIES)])
async def test_an_upload_that_never_works_gives_way_to_posts(office, slack, code, uploads):
    thread, task = await office.request()
    slack.fail("files.completeUploadExternal", code, 1000)
    task.finish(LONG)
    await thread.sees("end")
    assert count(slack, "files.completeUploadExternal") == uploads


@pytest.mark.parametrize("code", ["block_mismatch", "internal_error"])
async def test_an_edit_that_never_works_becomes_a_new_post(office, slack, code):
    thread, task = await office.request()
    task.ask("Deploy?", APPROVAL)
    await thread.offered("Approve")
    slack.fail("chat.update", code, 1000)
    await thread.press("Approve")
    await thread.sees("Approved by")
    assert not buttons(thread.posts[-1])


@pytest.mark.parametrize(("code", "cause"), [("brand_new_error", "brand_new_error"), ("500", posting.NO_ANSWER)])
async def test_a_post_that_never_works_is_parked_told_once_and_keeps_its_form(office, slack, monkeypatch, code, cause):
    monkeypatch.setattr("threadesk.bot.slack.client.pacing.INTERVAL", 0)
    thread, task = await office.request()
    slack.fail("chat.postMessage", code, 1000, thread.channel)
    task.finish("**bold**")
    [told] = await slack.until(lambda: posts_to(slack, REQUESTER))
    assert cause in told
    tries = len(posts_to(slack, thread.channel))
    await thread.reply("again?", user="UTEAMMATE")
    await slack.until(lambda: len(posts_to(slack, thread.channel)) >= 2 * tries - 1)
    await eventually(lambda: office._none("threads WHERE retry_at IS NULL OR parked IS NULL"))
    slack.api.faults.clear()
    await thread.reply("and now?", user="UTEAMMATE")
    await office.idle()
    assert thread.texts == ["bold"]
    assert len(posts_to(slack, REQUESTER)) == 1


async def test_a_fault_of_our_own_is_parked_and_told(office, slack, monkeypatch):
    _, task = await office.request()
    monkeypatch.setattr(posting, "lay_out", None)
    task.finish("result")
    [told] = await slack.until(lambda: posts_to(slack, REQUESTER))
    assert "threadesk_error" in told


async def test_slacks_explanation_is_logged(office, monkeypatch, caplog):
    def refuse(workspace, args):
        raise SlackError("invalid_arguments", "length is wrong")

    monkeypatch.setitem(METHODS, "files.getUploadURLExternal", METHODS["files.info"]._replace(run=refuse))
    thread, task = await office.request()
    task.finish(LONG)
    await thread.sees("word")
    assert "invalid_arguments: [ERROR] length is wrong" in caplog.text


async def test_a_revoked_token_is_not_ready_and_all_heals_with_it(office, slack):
    async def answers(status):
        return (await get(office.port, "/readyz"))[0] == status

    thread, task = await office.request()
    await office.attached()
    working = slack.bot_token
    slack.bot_token = "another"
    await eventually(lambda: answers(503))
    assert "SLACK_BOT_TOKEN (invalid_auth)" in (await get(office.port, "/readyz"))[1]
    task.finish("result")
    await eventually(lambda: office._none("threads WHERE parked IS NULL"))
    slack.bot_token = working
    await eventually(lambda: answers(200))
    await thread.sees("result")


async def test_a_post_that_is_listed_at_the_second_look_is_not_sent_again(office, slack, monkeypatch):
    thread, task = await office.request()
    list_late(monkeypatch, looks=1)
    slack.fail("chat.postMessage", "drop")
    task.finish("result")
    await office.idle()
    assert len(posts_to(slack, thread.channel)) == 1


async def test_a_card_that_turns_up_later_is_deleted_and_the_other_gets_the_outcome(office, slack, monkeypatch):
    thread, task = await office.request()
    list_late(monkeypatch, looks=3)
    slack.fail("chat.postMessage", "drop")
    task.ask("Deploy?", APPROVAL)
    await slack.until(lambda: count(slack, "chat.delete"))
    await thread.press("Approve")
    await thread.sees("Approved by")
    assert len(thread.posts) == 1


async def test_an_upload_that_turns_up_later_stands_once(office, slack, monkeypatch):
    thread, task = await office.request()
    list_late(monkeypatch, looks=2)
    slack.fail("files.completeUploadExternal", "drop")
    slack.fail("files.info", "missing_scope", 1000)
    task.finish(LONG)
    await office.idle()
    await slack.until(lambda: count(slack, "chat.delete"))
    assert count(slack, "files.completeUploadExternal") == 2
    assert ["files" in post for post in thread.posts] == [True, False]
