import asyncio
import signal

import pytest

from tests.support.conversation import Conversation
from tests.support.daiops import Daiops
from tests.support.databases import database_env, needs_postgres
from tests.support.scripted_agent import APPROVAL
from tests.support.stack import launched

pytestmark = needs_postgres


def bot(slack, tmp_path, url, **env):
    """A replica that shares the database of `closed_office`, and its Slack through Socket Mode."""
    return launched(tmp_path, "bot", env=slack.env() | database_env(tmp_path) | {"THREADESK_AGENT_URL": url} | env)


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP])
async def test_a_replicas_run_is_taken_over_and_posted_once(closed_office, slack, agent, tmp_path, fate):
    closed_office.env = {"THREADESK_AGENT_URL": agent.url}
    async with bot(slack, tmp_path, agent.url) as first:
        await slack.until(lambda: slack.connections, 60)
        thread, task = await closed_office.request()
        task.verdict("first", 1, False)
        await thread.sees("first")
        first.process.send_signal(fate)
        await closed_office.start()
        task.verdict("second", 2, True)
        task.ask("Deploy?", APPROVAL)
        await thread.press("Approve")
        await agent.next()
        if fate == signal.SIGSTOP:  # it wakes to a stream that says the task is paused
            first.process.send_signal(signal.SIGCONT)
            await asyncio.sleep(1)
        task.finish("result")
        await thread.sees("result")
        await closed_office.idle()
    assert (len(thread.posts), len(agent.heard)) == (4, 2)


async def test_any_replica_takes_any_click_and_racing_ones_decide_once(closed_office, slack, agent, tmp_path):
    closed_office.env = {"THREADESK_AGENT_URL": agent.url}
    await closed_office.start(socket_mode=True)
    async with bot(slack, tmp_path, agent.url):
        await slack.until(lambda: slack.connections == 2, 60)
        agent.react = lambda task, said: task.finish("result") if "taskId" in said else task.ask("Deploy?", APPROVAL)
        threads = await asyncio.gather(*(Conversation.begin(slack, "go") for _ in range(10)))
        for thread in threads:
            card = await thread.offered("Approve")
            await asyncio.gather(*(slack.click(card, label) for label in ("Approve", "Reject") * 2))
            await thread.sees("result")
        await closed_office.idle()
    assert (len(agent.heard), {len(thread.posts) for thread in threads}) == (20, {2})


async def test_a_secret_is_sent_by_the_replica_that_was_given_it(closed_office, slack, tmp_path):
    async with Daiops() as service, bot(slack, tmp_path, service.card_url, THREADESK_AGENT_TOKEN=service.key):
        closed_office.env = {"THREADESK_AGENT_URL": service.card_url, "THREADESK_AGENT_TOKEN": service.key}
        await closed_office.start(socket_mode=True)
        await slack.until(lambda: slack.connections == 2, 60)
        for _ in range(4):
            thread = await Conversation.begin(slack, "needs a secret")
            await thread.press("Enter secret")
            await slack.until(slack.modal)
            await slack.submit({"secret": "a-value"})
            await thread.sees("(secret provided)")
    assert len(service.answers) == 4
