"""What the previews cost when more threads want one than Slack has room for."""

import asyncio

from tests.bot.slack.test_live import brisk, calls, streaming, tidy, write  # noqa: F401
from tests.support.conversation import eventually
from tests.support.scripted_agent import APPROVAL
from threadesk.bot.slack.client.pacing import Pacer
from threadesk.bot.slack.preview import live, streams, waiting
from threadesk.bot.slack.store import SlackStore


class Room:
    """Stands in for the pacer's rations."""

    def __init__(self, monkeypatch):
        self.left = 0
        self.refusals = 0
        monkeypatch.setattr(Pacer, "wait", self.wait)

    def wait(self, _method, per_minute=None):
        if not per_minute or self.left:
            return 0
        self.refusals += 1
        return 0.01

    async def is_asked_again(self, times):
        wanted = self.refusals + times

        async def was_asked():
            return self.refusals >= wanted

        await eventually(was_asked)


async def test_a_thread_with_no_room_reads_nothing_until_there_is_room(brisk, office, slack, monkeypatch):  # noqa: F811
    room = Room(monkeypatch)
    reads = []
    working_runs_in = type(office.desk.queries).working_runs_in

    async def counted(queries, thread_id):
        reads.append(thread_id)
        return await working_runs_in(queries, thread_id)

    monkeypatch.setattr(type(office.desk.queries), "working_runs_in", counted)
    thread, task = await office.request()
    for word in ("one", " two", " three"):
        write(task, word)
        await room.is_asked_again(5)
    assert (reads, calls(slack, live.SET_STATUS), calls(slack, streams.START)) == ([], [], [])
    room.left = 100
    await thread.sees("one two three")
    await slack.until(lambda: slack.status(thread.channel, thread.root) == "processing")


async def test_only_as_many_threads_are_woken_as_there_is_room_for(monkeypatch):
    room = Room(monkeypatch)
    woken = []

    def wake(thread_id):
        woken.append(thread_id)
        room.left -= 1

    threads = waiting.WaitingThreads(Pacer(), wake)
    assert not any(threads.admit(str(number), streams.START) for number in range(1000))
    threads.remove("998")
    room.left = 2
    await room.is_asked_again(3)
    assert woken == ["999", "997"]


async def test_only_a_few_threads_are_tidied_at_once(closed_office, monkeypatch):
    threads = [str(number) for number in range(100)]
    under_way = set()
    widths = []

    async def threads_showing_work(_store):
        return threads

    async def shows_work(_store, thread_id):
        under_way.add(thread_id)
        await asyncio.sleep(0)
        widths.append(len(under_way))
        under_way.remove(thread_id)
        return False

    async def is_done():
        return len(widths) == len(threads)

    monkeypatch.setattr(SlackStore, "threads_showing_work", threads_showing_work)
    monkeypatch.setattr(SlackStore, "shows_work", shows_work)
    await closed_office.start()
    await eventually(is_done)
    assert max(widths) == live.AT_ONCE


async def test_a_preview_is_removed_although_the_database_was_away_at_the_start(brisk, office, slack, monkeypatch):  # noqa: F811
    thread, task = await streaming(office)
    slack.fail("chat.delete", "429", retry_after=60)
    task.move("completed")
    await office.idle()
    await slack.until(lambda: calls(slack, "chat.delete"))
    failures = [office.database.outages[0]("away") for _ in range(2)]
    threads_showing_work = SlackStore.threads_showing_work

    async def away_at_first(store):
        if failures:
            raise failures.pop()
        return await threads_showing_work(store)

    monkeypatch.setattr(SlackStore, "threads_showing_work", away_at_first)
    await office.restart()
    await tidy(office)
    assert thread.texts == ["one"]


async def test_a_deadline_goes_before_the_notices_that_came_due_earlier(office):
    slow_threads = [(await office.request())[0] for _ in range(10)]
    _, task = await office.request()
    task.ask("Deploy?", APPROVAL)
    await office.shown()
    await office.attached()
    await office.write("UPDATE prompts SET deadline = 2")
    await office.write("UPDATE runs SET due = CASE WHEN state = 'waiting' THEN 2 ELSE 1 END")
    await office.engine.sweep_soon()
    for slow_thread in slow_threads:
        await slow_thread.sees("Still working")
    rows = await office.database.all("SELECT kind FROM timeline WHERE kind IN ('slow', 'trouble') ORDER BY at")
    assert [row["kind"] for row in rows] == ["trouble", *["slow"] * 10]
