import pytest

from tests.support.conversation import TEAMMATE, Conversation, told
from threadesk.adapters.playground import pings, shown


def words(message):
    return message["parts"][0]["text"]


@pytest.mark.parametrize("legacy", [False, True])
@pytest.mark.parametrize("streaming", [False, True])
async def test_a_whole_conversation_on_each_wire(office, agent, legacy, streaming):
    agent.legacy, agent.streaming = legacy, streaming
    thread, task = await office.request("is a < b && c? see example.com")
    assert words(agent.heard[0]) == "is a < b && c? see example.com"
    task.ask("Which colour?")
    await thread.sees("Which colour?")
    await thread.reply("lunch, anyone?", user=TEAMMATE)
    await thread.reply("blue")
    _, answer = await agent.next()
    assert (words(answer), answer["taskId"]) == ("blue", task.id)
    task.finish("**Blue** it is")
    await thread.sees("Blue it is")
    await thread.sees("Answered by @Requester")
    await thread.reply("@threadesk and then?")
    second, follow_up = await agent.next()
    assert (second is task, follow_up["contextId"], len(agent.heard)) == (False, task.context, 3)


async def test_a_quick_answer_costs_one_call(office, slack, agent):
    agent.react = lambda task, _: task.finish("done")
    for _ in range(3):
        await (await office.request())[0].sees("done")
    await office.idle()
    assert [method for method, _ in slack.calls] == ["auth.test", "users.info", *["chat.postMessage"] * 3]


@pytest.mark.parametrize("socket_mode", [False, True])
async def test_command_mention_and_dm_each_give_one_thread_and_task(closed_office, slack, agent, socket_mode):
    await closed_office.start(socket_mode)
    agent.react = lambda task, message: task.finish(f"re: {words(message)}")
    channel, dm = slack.add_channel(), slack.dm("UREQUESTER")
    await slack.slash(channel, "/desk one")
    root = await slack.until(lambda: next(iter(slack.messages(channel)), None))
    assert shown(root) == "@Requester asked:\none"
    by_command = Conversation(slack, channel, root["ts"])
    by_mention = await Conversation.begin(slack, "two")
    by_dm = Conversation(slack, dm, (await slack.say(dm, "three"))["ts"])
    await by_command.sees("re: one")
    await by_command.reply("four")
    await closed_office.idle()
    assert [t.texts for t in (by_command, by_mention, by_dm)] == [["re: one", "re: four"], ["re: two"], ["re: three"]]
    assert len(agent.heard) == 4


async def test_socket_mode_reconnects_when_told_to(closed_office, slack):
    await closed_office.start(socket_mode=True)
    await slack.until(lambda: slack.connections)
    await slack.disconnect()
    thread, task = await closed_office.request()
    task.finish("still here")
    await thread.sees("still here")


async def test_a_command_where_the_bot_cannot_post_is_explained_privately(office, slack, agent):
    await slack.slash(slack.add_channel(member=False), "/desk my long request")
    assert "my long request" in shown(await told(slack, "not_in_channel"))
    await office.idle()
    assert agent.heard == []


async def test_help_status_and_cancel(office, slack):
    thread, task = await office.request("sort the invoices")
    await slack.slash(thread.channel, "/desk help")
    await told(slack, "/desk status")
    await slack.slash(thread.channel, "/desk Status")
    await told(slack, "sort the invoices\nworking")
    await slack.slash(thread.channel, "/desk cancel", user=TEAMMATE)
    await told(slack, "no open requests", TEAMMATE)
    await slack.slash(thread.channel, "/desk cancel")
    await thread.sees("Stopped by @Requester")
    await office.idle()
    assert task.state == "canceled"


async def test_an_empty_mention_gets_one_hint(office, slack, agent):
    await Conversation.begin(slack, "")
    await told(slack, "Tell me in words")
    assert (len(slack.private()), agent.heard) == (1, [])


async def test_verdicts_come_unedited_in_order_even_across_a_cut_stream(office):
    thread, task = await office.request()
    task.verdict("• __init__ is *not* <b> & `x`", 1, False)
    await thread.sees("round 1")
    task.cut()
    task.verdict("fine", 2, True)
    task.finish("result")
    await thread.sees("result")
    first = "❌ reviewer · round 1 · rejected\n• __init__ is *not* <b> & `x`"
    assert thread.texts == [first, "✅ reviewer · round 2 · passed\nfine", "result"]


async def test_a_reply_during_work_is_queued_and_sent_after(office, agent):
    thread, task = await office.request()
    await thread.reply("also this")
    await thread.reply("@Teammate look at this")
    await thread.sees("Got it")
    task.finish("first")
    following, message = await agent.next()
    assert (words(message), message["contextId"]) == ("also this", task.context)
    following.finish("second")
    await office.idle()
    assert len(agent.heard) == 2


async def test_a_reply_sent_twice_does_not_answer_the_next_question(office, agent):
    thread, task = await office.request()
    task.ask("Back up first?")
    await thread.sees("Back up first?")
    await thread.reply("yes")
    await thread.reply("yes")
    await agent.next()
    task.ask("Delete everything?")
    await thread.offered("Use it as my answer")
    await office.idle()
    assert len(agent.heard) == 2


async def test_a_slow_answer_is_announced_and_still_arrives(closed_office):
    await closed_office.start(windows={"response_seconds": 0.1})
    thread, task = await closed_office.request()
    await thread.sees("Still working")
    task.finish("late")
    await thread.sees("late")


@pytest.mark.parametrize("lines", [400, 5000])
async def test_a_long_answer_arrives_whole_and_pings_nobody(office, lines):
    rows = [f"row {n} <!channel> <@ULEAD> of the long report" for n in range(lines)]
    thread, task = await office.request()
    task.finish("\n".join(rows))
    await office.idle()
    shown_rows = "\n".join(thread.texts).replace("@Lead", "<@ULEAD>").splitlines()  # a file keeps the ids
    assert set(rows) <= set(shown_rows)
    assert not [ping for post in thread.posts for ping in pings(post)]


async def test_a_korean_request_is_answered_in_korean(office):
    thread, task = await office.request("보고서를 써 줘")
    task.ask("어느 분기인가요?")
    await thread.sees("이 스레드에 답해 주세요")


async def test_progress_waits_for_room_and_only_the_latest_is_shown(office):
    thread, task = await office.request()
    task.verdict("one", 1, False)
    task.verdict("two", 2, False)
    task.move("working", "reading")
    task.move("working", "writing")
    await thread.offered("Stop")
    [progress] = thread.texts[2:]
    assert progress.splitlines()[1:] == [
        "✗ Round 1: rejected by reviewer",
        "✗ Round 2: rejected by reviewer",
        "writing",
    ]
