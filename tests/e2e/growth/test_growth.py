"""The work for one more event, turn or row must not depend on how many came before. These count it."""

import pytest

from tests.support.databases import database_env
from threadesk.adapters.a2a.types import THREADESK, Artifact, Message, Part, Task
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.database import open_database
from threadesk.agents.host.runtime.assignment import Assignment
from threadesk.agents.host.store.tasks import TaskStore
from threadesk.agents.host.wiring import MIGRATIONS
from threadesk.bot.core.driver.progress import NewMessages, TaskAnswer
from threadesk.bot.local.rows import rows_of
from threadesk.bot.slack.preview.streams import LONGEST
from threadesk.bot.store import audit


@pytest.fixture
async def store(tmp_path, monkeypatch):
    for name, value in {"THREADESK_HOME": str(tmp_path), **database_env(tmp_path)}.items():
        monkeypatch.setenv(name, value)
    async with open_database("solo", MIGRATIONS) as database:
        yield TaskStore(database)


def counted(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: calls.append(args) or real(*args))
    return calls


def status(number, **fields):
    message = {"messageId": f"m{number}", "parts": [{"text": "said"}], **fields}
    return {"taskId": "t", "status": {"state": "working", "message": message}}


def test_each_message_is_looked_at_a_few_times(monkeypatch):
    task, unseen, given, looks = Task(), NewMessages(), [], []
    slot = Message.id
    monkeypatch.setattr(Message, "id", property(lambda said: looks.append(1) or slot.__get__(said), slot.__set__))
    for number in range(300):
        decode.apply(task, status(number, metadata={THREADESK: {"kind": "verdict"}}))
        given += unseen.of(task) + unseen.of(task)
    assert len(looks) < 20 * 300
    assert given == list(task.history.values())


def test_a_message_of_the_history_is_progress_once_it_is_the_status():
    task, unseen = Task(), NewMessages()
    decode.apply(task, {"id": "t", "history": [status(1)["status"]["message"]], "status": {"state": "working"}})
    assert not unseen.of(task)
    decode.apply(task, status(1))
    assert unseen.of(task) == [task.message]


def test_each_chunk_is_weighed_once(monkeypatch):
    task, weighed = Task(), counted(monkeypatch, decode, "size")
    for _ in range(2000):
        decode.apply(task, {"artifact": {"artifactId": "a", "parts": [{"text": "word "}]}, "append": True})
    assert len(weighed) <= 2001


def test_what_was_replaced_does_not_count_toward_the_limit(monkeypatch):
    monkeypatch.setattr(decode.http, "MAX_EVENT_BYTES", 100)
    task = Task()
    for letter in "abcdef":
        decode.apply(task, {"artifact": {"artifactId": "a", "parts": [{"text": letter * 60}]}})
    assert task.artifacts["a"].parts == (Part(text="f" * 60),)


def test_a_preview_reads_no_further_than_it_shows():
    chunks = iter([Part(text="word ")] * LONGEST)
    assert TaskAnswer(Task(artifacts={"a": Artifact("a", chunks)})).text(LONGEST) == ("word " * LONGEST)[: LONGEST + 1]
    assert len(list(chunks)) > LONGEST * 3 // 4


async def test_earlier_tasks_are_read_as_they_are_asked_for(store, monkeypatch):
    messages = [Message(f"m{number}", (Part(text="go"),), context_id="one") for number in range(12)]
    *before, last = [await store.open("bot", message, "working") for message in messages]
    job, read = Assignment("solo", last, messages[-1], store, None, None), counted(monkeypatch, store, "snapshot")
    assert (await anext(job.earlier(newest_first=True))).id == before[-1].id
    assert len(read) == 1
    assert [task.id async for task in job.earlier()] == [task.id for task in before]


async def test_a_run_is_read_without_the_runs_before_it(office, agent, monkeypatch):
    thread, task = await office.request()
    for number in (1, 2):
        mark = {"kind": "verdict", "round": 1, "passed": True, "code": f"a = {number}"}
        task.move("working", "said", metadata={THREADESK: mark})
        task.verdict("about no code", 2, True)
        task.finish("done")
        await office.idle()
        if number == 1:
            await thread.reply("again")
            task, _ = await agent.next()
    [run] = await office.desk.queries.recent_runs(1e18, 1)
    reads = counted(monkeypatch, office.desk.queries, "entries")
    rows = await rows_of(office.desk, run.requester, run)
    assert [after for _, after in reads] == [rows[0]["seq"] - 1]
    assert (rows[0]["text"], rows[1]["diff"]) == ("again", "@@ -1 +1 @@\n-a = 1\n+a = 2")


async def test_the_audit_reads_prompts_a_batch_at_a_time(office, monkeypatch):
    for number in range(3):
        thread, task = await office.request()
        task.ask(f"Question {number}?")
        await thread.sees(f"Question {number}?")
    monkeypatch.setattr(audit, "_BATCH", 4)
    queries = counted(monkeypatch, office.database, "all")
    rows = [row async for row in audit.trail(office.database, None, None, None, None)]
    assert [row["text"] for row in rows[1::2]] == ["Question 0?", "Question 1?", "Question 2?"]
    assert sum("FROM prompts WHERE id IN" in sql for sql, *_ in queries) == 2
