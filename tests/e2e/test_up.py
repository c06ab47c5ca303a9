import asyncio
import random

import psutil
import pytest

from tests.support.conversation import Conversation, eventually
from tests.support.stack import GOOD, launched
from threadesk.adapters.playground import Playground


@pytest.fixture(scope="module")
async def slack():
    async with Playground() as playground:
        playground.delivery.retry_delays = (0, 1, 1, 2, 5)
        playground.delivery.connect_timeout = 60
        yield playground


@pytest.fixture(scope="module")
async def stack(slack, tmp_path_factory):
    async with launched(tmp_path_factory.mktemp("up"), "up", env=slack.env()) as running:
        yield running


async def test_requested_changes_go_back_through_the_worker(slack, stack):
    thread = await Conversation.begin(slack, GOOD)
    await thread.press("Request changes")
    await slack.until(slack.modal)
    await slack.submit({"comment": "rename add to plus"})
    await thread.sees("round 2 · passed")
    await thread.sees("def plus(")
    await thread.press("Approve")
    await thread.sees("Approved by")


async def test_an_attached_file_is_reviewed_however_it_was_saved(slack, stack):
    saved = '\ufeffdef half(n):\r\n\t"""반으로 나눈다."""\r\n\treturn n // 2\r\n'.encode()
    thread = await Conversation.begin(slack, "half(3) → 1.5", files={"half.py": saved})
    await thread.sees("round 1 · rejected")
    await thread.reply("", files={"half.py": saved.replace(b"//", b"/")})
    await thread.offered("Approve")


async def test_quoted_chatter_is_not_taken_for_the_request(slack, stack):
    channel = slack.add_channel()
    root = await slack.say(channel, "we need a report on the quarterly sales figures", user="ULEAD")
    thread = Conversation(slack, channel, root["ts"])
    await thread.reply("@threadesk can you take this?")
    await thread.sees("manager asks")


async def test_the_manager_cannot_learn_where_the_reviewer_is(stack):
    manager, worker = stack.variables("manager"), stack.variables("worker")
    secrets = {worker["THREADESK_URL_OF_REVIEWER"], worker["THREADESK_TOKEN_TO_REVIEWER"]}
    assert not secrets & set(manager.values())
    assert not [name for name in manager if name.startswith("SLACK_")]


async def test_kill_9_of_every_process_loses_and_repeats_nothing(slack, stack):
    chance, threads = random.Random(2), []
    for name in ("reviewer", "worker", "manager", "bot"):
        threads += await asyncio.gather(*(Conversation.begin(slack, GOOD) for _ in range(4)))
        await asyncio.sleep(chance.uniform(0, 0.05))
        stack.child(name).kill()
    for thread in threads:
        await thread.offered("Approve", 60)
    await slack.until(lambda: slack.connections)
    for thread in threads:
        await thread.press("Approve")
    stack.child("bot").kill()
    for thread in threads:
        await thread.sees("Approved by", 60)
        await slack.until(lambda thread=thread: len(thread.posts) >= 4, 60)
    assert {len(thread.posts) for thread in threads} == {4}  # verdict, card, file and result


async def test_children_end_with_a_killed_supervisor(stack):
    family = psutil.Process(stack.process.pid).children(recursive=True)
    stack.process.kill()
    await eventually(lambda: not [p for p in family if p.is_running() and p.status() != psutil.STATUS_ZOMBIE])
    assert len(family) >= 4
