import asyncio
from contextlib import asynccontextmanager

from tests.agents.host.graphs import results, script
from tests.agents.host.serving import answer, calling, in_process, settled
from tests.support.conversation import eventually
from tests.support.databases import POSTGRES, query
from threadesk.adapters.jobs import periodic
from threadesk.agents.host.store import retention
from threadesk.agents.host.store.spending import today


@asynccontextmanager
async def serving(journal, home, **fields):
    async with in_process(journal.agent("solo", **fields), home) as url, calling("solo", url) as peer:
        yield peer


def ids(home, rows, store="solo"):
    return {value for (value,) in query(home, store, f"SELECT {rows}")}


def checkpointed(home):
    return ids(home, "thread_id FROM checkpoints", "solo" if POSTGRES else "solo.checkpoints")


def age(home, task, days):
    query(home, "solo", f"UPDATE tasks SET updated = updated - {int(days * 86400e6)} WHERE id = '{task.id}'")


async def test_checkpoints_go_soon_and_old_tasks_go_unless_needed(journal, tmp_path, monkeypatch):
    async with serving(journal, tmp_path) as peer:
        ended = [await settled(peer.send(script(["note", "x"]))) for _ in range(7)]
        just_now, recent, spent_today, owing, earlier, *old = ended
        paused = await settled(peer.send(script(["question", "Why?"], ["earlier"], context_id=earlier.context_id)))
    for task in (spent_today, owing, earlier, paused, *old):
        age(tmp_path, task, 91)
    age(tmp_path, recent, 1)
    for task, day in ((spent_today, today()), (old[0], "1999-01-01")):
        values = f"'{task.id}', 'call', '{day}', 1, 1, 1, 1"
        query(tmp_path, "solo", f"INSERT INTO spending (task_id, id, day, said, calls, tokens, cost) VALUES ({values})")
    for task, told in ((owing, 0), (old[0], 1)):
        values = f"'{task.id}', 'm', 'absent', 'child', {told}"
        query(
            tmp_path, "solo", f"INSERT INTO children (task_id, message_id, delegate, child_id, ended) VALUES ({values})"
        )
    assert len(checkpointed(tmp_path)) == 8

    monkeypatch.setattr(periodic, "FIRST_RUN_SECONDS", 0)
    monkeypatch.setattr(retention, "BATCH", 1)
    async with serving(journal, tmp_path, delegates={"absent": "http://127.0.0.1:1"}, patience=0.1) as peer:
        kept = {task.id for task in (just_now, recent, spent_today, owing, earlier, paused)}
        await eventually(lambda: ids(tmp_path, "id FROM tasks") == kept)
        await eventually(lambda: checkpointed(tmp_path) == {just_now.id, paused.id})
        assert ids(tmp_path, "task_id FROM messages") == kept
        assert ids(tmp_path, "task_id FROM spending") == {spent_today.id}
        assert ids(tmp_path, "task_id FROM children") == {owing.id}
        assert results(await peer.get(recent.id)) == [None]
        done = await settled(peer.send(answer(paused, "because"), answering=paused.pause))
        assert results(done) == ["because", ["go"]]


async def test_zero_days_keeps_everything(journal, tmp_path, monkeypatch):
    async with serving(journal, tmp_path) as peer:
        task = await settled(peer.send(script()))
    age(tmp_path, task, 1000)
    monkeypatch.setattr(periodic, "FIRST_RUN_SECONDS", 0)
    async with serving(journal, tmp_path, retention_days=0) as peer:
        await settled(peer.send(script()))
        assert (await peer.get(task.id)).state == "completed"
    assert task.id in checkpointed(tmp_path)


async def test_a_chore_that_fails_is_done_again(monkeypatch):
    monkeypatch.setattr(periodic, "FIRST_RUN_SECONDS", 0)
    tries = asyncio.Queue()

    async def chore():
        tries.put_nowait(tries.qsize())
        raise OSError

    async with periodic.repeating("chore", chore, 0):
        assert await eventually(lambda: tries.qsize() > 1)
