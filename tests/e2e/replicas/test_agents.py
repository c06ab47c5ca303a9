import asyncio
import signal
from contextlib import aclosing

from tests.agents.host.graphs import results, script
from tests.agents.host.serving import AgentProcess, answer, calling, in_process, settled, until
from tests.support.databases import needs_postgres
from threadesk.adapters.a2a.errors import Refused

pytestmark = needs_postgres


async def test_conflicting_answers_never_both_execute(journal, tmp_path):
    config = journal.agent("solo")
    async with (
        in_process(config, tmp_path) as first,
        in_process(config, tmp_path) as second,
        calling("solo", first) as one,
        calling("solo", second) as other,
    ):
        for race in range(20):
            task = await settled(one.send(script(["approval", "ok?"], ["note", f"ran {race}"])))
            answers = (settled(peer.send(answer(task, approved=peer is one))) for peer in (one, other))
            yes, no = await asyncio.gather(*answers, return_exceptions=True)
            assert isinstance(yes, Refused) != isinstance(no, Refused)
            assert results(await other.get(task.id))[0][0] is isinstance(no, Refused)
            assert journal.count(f"solo ran {race}") == 1


async def test_a_cancel_on_one_replica_stops_the_node_on_another(journal, tmp_path):
    config = journal.agent("solo")
    async with in_process(config, tmp_path) as first, calling("solo", first) as one:
        async with aclosing(one.send(script(["wait", str(tmp_path / "never")]))) as news:
            task = await anext(news)
        await until(lambda: journal.count("solo waiting"))
        async with in_process(config, tmp_path) as second, calling("solo", second) as other:
            await other.cancel(task.id)
            await until(lambda: journal.count("solo stopped"))


async def test_a_frozen_replica_loses_its_task_and_cannot_advance_it(journal, tmp_path):
    config, gate = journal.agent("solo"), tmp_path / "gate"
    async with AgentProcess(config, tmp_path) as frozen, calling("solo", frozen.url) as one:
        async with aclosing(
            one.send(script(["wait", str(gate)], ["pid"], ["note", "once"], ["approval", "ok?"]))
        ) as news:
            task = await anext(news)
        await until(lambda: journal.count("solo waiting"))
        frozen.process.send_signal(signal.SIGSTOP)
        async with in_process(config, tmp_path) as second, calling("solo", second) as other:
            gate.touch()
            task = await settled(other.follow(task.id))
            frozen.process.send_signal(signal.SIGCONT)
            await settled(one.send(script(["note", "awake"])))
            task = await settled(one.send(answer(task, approved=True)))
        assert (results(task)[1] != frozen.process.pid, journal.count("solo once")) == (True, 1)
