import asyncio
from contextlib import aclosing

from tests.agents.host.graphs import results, script
from tests.agents.host.serving import AgentProcess, answer, calling, in_process, settled, until
from tests.support.databases import query


async def test_kill_9_loses_nothing_and_repeats_nothing(journal, tmp_path):
    gate = tmp_path / "gate"
    async with (
        in_process(journal.agent("low", accepts_from=["top"]), tmp_path) as low,
        AgentProcess(journal.agent("top", delegates={"low": low}), tmp_path) as process,
        calling("top", process.url) as top,
    ):
        paused = await settled(top.send(script(["delegate", "low", [["approval", "ok?"]]])))
        child = [["note", "began"], ["say", "before"], ["wait", str(gate)], ["say", "after"]]
        running = asyncio.create_task(settled(top.send(script(["note", "began"], ["delegate", "low", child]))))
        await until(lambda: journal.count("low waiting"))
        # These are cut off at whatever point each has reached.
        burst = [script(["say", "a"], ["delegate", "low", [["note", f"burst {n}"], ["say", "b"]]]) for n in range(30)]
        bursting = asyncio.gather(*(settled(top.send(message)) for message in burst))
        await until(lambda: journal.count("low burst 0"))
        await process.kill()
        await process.start()
        await top.get(paused.id)
        gate.touch()

        task = await running
        assert (task.state, [said.text for said in task.history.values()]) == (
            "completed",
            ["go", "", "before", "after"],
        )
        assert [journal.count(line) for line in ("top began", "low began", "low waiting")] == [1, 1, 1]
        for n, task in enumerate(await bursting):
            assert (task.state, [said.text for said in task.history.values()]) == ("completed", ["go", "a", "", "b"])
            assert journal.count(f"low burst {n}") == 1
        assert results(await settled(top.send(answer(paused, approved=True)))) == [[[True, ""]]]


async def test_a_cancel_reaches_a_child_that_was_down_and_has_moved(journal, tmp_path):
    low_config = journal.agent("low", accepts_from=["top"])
    low = in_process(low_config, tmp_path)
    async with (
        in_process(journal.agent("top", delegates={"low": await low.__aenter__()}), tmp_path) as url,
        calling("top", url) as top,
    ):
        async with aclosing(top.send(script(["delegate", "low", [["wait", str(tmp_path / "never")]]]))) as news:
            task = await anext(news)
        await until(lambda: journal.count("low waiting"))
        await low.__aexit__(None, None, None)
        await top.cancel(task.id)
    async with in_process(low_config, tmp_path) as moved:
        await until(lambda: journal.count("low waiting") == 2)
        async with in_process(journal.agent("top", delegates={"low": moved}), tmp_path):
            await until(lambda: journal.count("low stopped") == 2)


async def test_a_graph_that_had_finished_is_not_run_again(journal, tmp_path):
    async with in_process(journal.agent("solo"), tmp_path) as url, calling("solo", url) as peer:
        task = await settled(peer.send(script(["note", "ran"])))
    # As if killed just before the result was stored.
    query(tmp_path, "solo", "UPDATE tasks SET state = 'working', artifact = NULL")
    async with in_process(journal.agent("solo"), tmp_path) as url, calling("solo", url) as peer:
        assert results(await settled(peer.follow(task.id))) == [None]
    assert journal.count("solo ran") == 1
