"""The bot knows when it is spoken to."""

import asyncio

import pytest

from tests.support.conversation import LEAD, REQUESTER, TEAMMATE, Conversation, eventually, told
from threadesk.adapters.playground import shown
from threadesk.bot.core.intake import commands

NEEDS_MENTION = "Other people are talking"


async def requests(office):
    """The text of each run so far."""
    return [run.request.text for run in reversed(await office.desk.queries.runs_started_by(REQUESTER, 50))]


async def states(office):
    return [run.state for run in reversed(await office.desk.queries.runs_started_by(REQUESTER, 50))]


def times_told(slack, words, user=REQUESTER):
    return sum(words in shown(message) for message in slack.private(user))


async def answered(office, thread):
    task, _ = await office.agent.next()
    task.finish("Here it is.")
    await thread.sees("Here it is.")


async def mentioned_under_own_post(office, *others):
    slack = office.slack
    channel = slack.add_channel()
    thread = Conversation(slack, channel, (await slack.say(channel, "checkout is down"))["ts"])
    for user in others:
        await thread.reply("looking", user=user)
    await thread.reply("@threadesk summarise")
    await answered(office, thread)
    return thread


@pytest.mark.parametrize(
    ("name", "texts"),
    {
        "cancel": "cancel|Cancel please|please stop!|STOP STOP|`stop`|can you cancel my request?|cancel :pray:|stop 🙏"
        "|취소|취소해줘|취소 해 주세요|그만해|그만 좀 해|멈춰줘|요청 취소해 주세요|중지요",
        "help": "help|help me please|Help?|도움말|도와줘|사용법 알려줘",
        "status": "status|status?|show me my status|상태|상태 알려줘",
        "reopen": "reopen|re-open please|reopen the request|다시 열기|다시 열어줘",
        None: 'cancel my order 1234|stop the server|don\'t stop|help me write a parser|status of ticket 7|"status"'
        "|reopen ticket 12|주문 1234 취소해줘|취소하지 마|취소 수수료|상태가 이상해"
        "|please|it|stop()|cancel 7|```stop```",
    }.items(),
)
def test_a_command_is_a_whole_message(name, texts):
    for text in texts.split("|"):
        assert commands.read(text) == (name and commands.Command(name)), text


async def test_once_a_colleague_talks_it_takes_a_mention_and_says_so_once(office):
    thread = await Conversation.begin(office.slack, "summarise")
    await answered(office, thread)
    await thread.reply("thanks", user=TEAMMATE)
    await office.restart()
    await thread.reply("ok everyone, let's roll back prod")
    await thread.reply("who is on call?")
    await thread.reply("@threadesk shorter")
    await told(office.slack, NEEDS_MENTION)
    assert await requests(office) == ["summarise", "shorter"]
    assert times_told(office.slack, NEEDS_MENTION) == 1
    assert not office.slack.private(TEAMMATE)


async def test_those_who_talked_before_the_first_mention_count(office):
    thread = await mentioned_under_own_post(office, TEAMMATE, LEAD)
    await thread.reply("ok everyone, let's roll back prod")
    await told(office.slack, NEEDS_MENTION)
    assert await requests(office) == ["summarise"]


async def test_alone_under_ones_own_post_no_mention_is_needed(office):
    thread = await mentioned_under_own_post(office)
    await thread.reply("shorter")
    assert await requests(office) == ["summarise", "shorter"]


async def test_a_colleagues_answer_is_explained_once_and_the_requesters_needs_no_mention(office):
    thread, task = await office.request()
    task.ask("Which region?")
    await thread.sees("Which region?")
    await office.idle()
    await thread.reply("eu-west", user=TEAMMATE)
    await thread.reply("I said eu-west", user=TEAMMATE)
    await thread.reply("us-east")
    _, message = await office.agent.next()
    assert "us-east" in str(message)
    await told(office.slack, "can answer my question", TEAMMATE)
    assert len(office.slack.private(TEAMMATE)) == 1


@pytest.mark.parametrize("way", ["dm", "mention", "reply", "slash"])
@pytest.mark.parametrize("words", ["cancel please", "취소해줘"])
async def test_cancel_works_in_every_way_and_stops_one_request(office, way, words):
    slack = office.slack
    channel = slack.dm(REQUESTER) if way == "dm" else slack.add_channel()
    await office.request("first", channel=channel)
    thread, _ = await office.request("second", channel=channel)
    if way == "slash":
        await slack.slash(channel, f"/desk {words}")
    elif way == "reply":
        await thread.reply("hm", user=TEAMMATE)
        await thread.reply(words)
    else:
        await slack.say(channel, words if way == "dm" else f"@threadesk {words}")
    assert await states(office) == ["working", "canceled"]


async def test_help_and_status_neither_ask_nor_answer(office):
    slack = office.slack
    await slack.say(slack.dm(REQUESTER), "help")
    await told(slack, "hands your request")
    thread, task = await office.request()
    task.ask("What shall I do with order 7?")
    await thread.sees("order 7")
    await office.idle()
    await thread.reply("@threadesk status")
    await told(slack, "Your open requests: 1")
    await told(slack, "still open")
    assert await states(office) == ["waiting"]
    await thread.reply("cancel it")
    _, message = await office.agent.next()
    assert "cancel it" in str(message)
    assert times_told(slack, "Your open requests") == 1


@pytest.mark.parametrize("way", ["reply", "mention", "slash"])
async def test_reopen_runs_an_expired_request_again(office, way):
    thread, task = await office.request()
    task.ask("Which region?")
    await thread.sees("Which region?")
    await thread.reply("reopen")
    await told(office.slack, "nothing to reopen")
    await office.skip(10**7)
    await thread.offered("Reopen")
    if way == "reply":
        await thread.reply("reopen")
    elif way == "mention":
        await office.slack.say(thread.channel, "@threadesk reopen please")
    else:
        await office.slack.slash(thread.channel, "/desk 다시 열기")
    assert await requests(office) == ["do it", "do it"]


@pytest.mark.parametrize("has_replies", [False, True])
async def test_a_deleted_request_stops_and_nothing_is_posted(office, has_replies):
    slack = office.slack
    thread, task = await office.request()
    await office.attached()
    if has_replies:
        await thread.reply("hm", user=TEAMMATE)
    await slack.delete_message(slack.messages(thread.channel)[0])
    task.finish("Too late.")
    await office.idle()
    assert await states(office) == ["canceled"]
    assert not [message for message in slack.messages(thread.channel) if message.get("bot_id")]


async def test_a_deleted_reply_leaves_the_queue(office):
    thread, task = await office.request()
    reply = await office.slack.say(thread.channel, "and drop the table", thread_ts=thread.root)
    await office.slack.delete_message(reply)
    task.finish("Done.")
    await thread.sees("Done.")
    assert await states(office) == ["completed"]


async def test_a_mention_added_by_an_edit_is_a_request_once(office):
    slack = office.slack
    thread = await mentioned_under_own_post(office, TEAMMATE)
    message = await slack.say(thread.channel, "shorter", thread_ts=thread.root)
    await told(slack, NEEDS_MENTION)
    for text in ("@threadesk shorter", "@threadesk much shorter", "shorter", "@threadesk shorter"):
        await slack.edit_message(message, text)
    run, _ = await office.desk.queries.runs_started_by(REQUESTER, 50)
    assert run.request.text == "shorter"
    assert not await office.desk.queries.queued_replies(run.id)


async def test_a_persons_mention_through_an_app_counts_and_an_apps_own_does_not(office):
    slack = office.slack
    channel = slack.add_channel()
    await slack.say(channel, "@threadesk from an app", user="UNOBODY", through_app="BZAPIER")
    await slack.say(channel, "@threadesk from me", through_app="BZAPIER")
    assert await requests(office) == ["from me"]
    assert not await office.desk.queries.runs_started_by("UNOBODY", 1)


async def test_a_reply_in_a_group_dm_is_a_request(office):
    channel = office.slack.add_group_dm([REQUESTER, TEAMMATE])
    await office.slack.say(channel, "lunch?")
    thread = await Conversation.begin(office.slack, "summarise", channel)
    await answered(office, thread)
    await thread.reply("shorter")
    assert await requests(office) == ["summarise", "shorter"]


async def test_when_slack_does_not_list_the_thread_it_takes_a_mention(office):
    thread = await mentioned_under_own_post(office)
    office.slack.fail("conversations.replies", "missing_scope", 1)
    await thread.reply("roll back prod")
    await told(office.slack, "did not tell me who else")
    assert await requests(office) == ["summarise"]


async def test_a_refusal_that_was_never_shown_is_shown_after_a_restart(office, monkeypatch):
    slack = office.slack
    with monkeypatch.context() as patch:
        patch.setattr("threadesk.bot.slack.outbox.notices.Notices._tell", lambda *_: asyncio.Event().wait())
        await slack.say(slack.add_channel(), "@threadesk")
        await office.stop()
    assert not slack.private()
    await office.start()
    await told(slack, "Tell me in words")
    await eventually(lambda: office._none("owed_notices"))
    assert len(slack.private()) == 1
