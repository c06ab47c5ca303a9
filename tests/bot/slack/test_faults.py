import pytest

from tests.support.conversation import Conversation, eventually, told
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground import buttons


@pytest.mark.parametrize("fault", ["429", "drop", "500"])
async def test_a_failed_post_stands_exactly_once(office, slack, fault):
    thread, task = await office.request()
    slack.fail("chat.postMessage", fault)
    task.verdict("fine", 1, True)
    task.finish("result")
    await office.idle()
    assert [text.splitlines()[-1] for text in thread.texts] == ["fine", "result"]


async def test_a_commands_root_stands_once_when_its_response_is_lost(office, slack, agent):
    channel = slack.add_channel()
    agent.react = lambda task, _: task.finish("result")
    slack.fail("chat.postMessage", "drop")
    await slack.slash(channel, "/desk go")
    await agent.next()
    await office.idle()
    root, answer = slack.messages(channel)
    assert answer["thread_ts"] == root["ts"]


async def test_an_upload_stands_once_when_its_response_is_lost(office, slack):
    thread, task = await office.request()
    slack.fail("files.completeUploadExternal", "drop")
    task.finish("word " * 30_000)
    await office.idle()
    assert ["files" in post for post in thread.posts] == [True, False]


async def test_blocks_that_slack_refuses_go_as_a_file(office, slack):
    thread, task = await office.request()
    slack.fail("chat.postMessage", "invalid_blocks")
    task.ask("Deploy?", APPROVAL)
    await thread.press("Approve")
    await thread.sees("Approved by")
    assert ["files" in post for post in thread.posts] == [True, False]


async def test_a_restart_keeps_running_work_and_open_prompts(office, agent):
    working, slow = await office.request()
    waiting, paused = await office.request()
    slow.verdict("first", 1, False)
    paused.ask("Deploy?", APPROVAL)
    await working.sees("first")
    await waiting.offered("Approve")
    await office.stop()
    slow.finish("result")
    await office.start()
    await waiting.press("Approve")
    await waiting.sees("Approved by")
    await working.sees("result")
    assert (len(working.posts), len(agent.heard)) == (2, 3)


async def test_an_agent_that_stays_dead_gives_a_clear_message_and_retry_works_once(closed_office, slack, agent):
    office = closed_office
    await office.start(agents=[{"name": "helper", "url": agent.url, "patience_seconds": 0.2, "outage_seconds": 0.2}])
    await agent.stop()
    thread = await Conversation.begin(slack, "go")
    offer = await thread.offered("Retry")
    await eventually(lambda: len(thread.posts) == 1)
    assert "I cannot reach helper" in thread.texts[0]
    await agent.start()
    await slack.click(offer, "Retry")
    await slack.click(offer, "Retry")
    await told(slack, "already retried")
    (await agent.next())[0].finish("result")
    await office.idle()
    assert (len(agent.heard), buttons(thread.posts[0]), thread.texts[1]) == (1, [], "result")


async def test_a_send_that_may_have_arrived_is_not_repeated_unasked(office, agent):
    agent.drop_responses = 1
    thread, _ = await office.request()
    await thread.sees("may run twice")
    assert len(agent.heard) == 1


async def test_a_failed_task_shows_why_and_can_be_run_again(office, agent):
    thread, task = await office.request("go")
    task.move("failed", "out of disk")
    await thread.sees("out of disk")
    await thread.press("Retry")
    again, message = await agent.next()
    assert (again is task, message["parts"]) == (False, [{"text": "go"}])


async def test_an_agent_that_forgot_the_task_is_named(office, agent):
    thread, task = await office.request()
    task.ask("Deploy?", APPROVAL)
    await thread.offered("Approve")
    agent.tasks.clear()
    await thread.press("Approve")
    await thread.sees("no longer knows this task")
    assert "No decision took effect" in thread.texts[0]


async def test_a_stop_reaches_an_agent_that_comes_back(office, agent):
    thread, task = await office.request()
    task.ask("Which?")
    await thread.offered("Stop")
    await agent.stop()
    await thread.press("Stop")
    await thread.sees("will keep trying")
    await agent.start()
    await office.idle()
    assert task.state == "canceled"


async def test_a_card_found_after_a_lost_response_still_gets_its_outcome(office, slack):
    thread, task = await office.request()
    slack.fail("chat.postMessage", "drop")
    task.ask("Deploy?", APPROVAL)
    await thread.press("Approve")
    await thread.sees("Approved by")
    assert len(thread.posts) == 1
