import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from tests.agents.host.graphs import down, results, script
from tests.agents.host.serving import AgentProcess, answer, calling, in_process, settled, until
from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.reading import last_words
from threadesk.adapters.a2a.types import THREADESK
from threadesk.config.budget import Budget

ASK = ["complete", "hi"]


def allowance(scope, meter, cap, left):
    return {THREADESK: {"kind": "allowance", "limits": [{"scope": scope, "meter": meter, "cap": cap, "left": left}]}}


@pytest.fixture
def budgeted(journal, tmp_path, model):
    @asynccontextmanager
    async def serving(**budgets):
        """A chain of the named agents, deepest first."""
        async with AsyncExitStack() as stack:
            delegates = {}
            for name, caller in zip(budgets, [*list(budgets)[1:], "bot"], strict=True):
                config = journal.agent(name, accepts_from=[caller], delegates=delegates, model={}, budget=budgets[name])
                delegates = {name: await stack.enter_async_context(in_process(config, tmp_path))}
            yield await stack.enter_async_context(calling(name, delegates[name]))

    return serving


def test_setting_one_cap_leaves_the_others_on():
    caps = Budget.model_validate({"per_task": {"calls": 0}}).per_task
    assert (caps.calls, caps.tokens) == (0, Budget().per_task.tokens)


async def test_usage_adds_up_and_the_top_cap_bounds_the_chain(budgeted, model):
    async with budgeted(low={}, mid={}, top={"per_task": {"calls": 3}}) as top:
        task = await settled(top.send(script(ASK, down(ASK, ["question", "?"], ASK), ["usage"])))
        task = await settled(top.send(answer(task, "a")))
        assert (results(task)[-1]["calls"], results(task)[-1]["tokens"]) == (3, 360)
        assert [said.mark["by"] for said in task.history.values() if "calls" in said.mark] == ["top", "low", "low"]

        task = await settled(top.send(script(ASK, down(ASK, ASK, ASK))))
        assert (task.state, len(model.requests)) == ("rejected", 6)
        assert "top agent's cap on model calls (3) for one task" in last_words(task)


async def test_an_answer_renews_the_allowance_at_any_depth(budgeted, model):
    async with budgeted(low={}, mid={}, top={}) as top:
        opening = script(down(ASK, ["question", "?"], ASK, ASK, ASK), metadata=allowance("person", "calls", 9, 1))
        reply = answer(await settled(top.send(opening)), "a")
        reply.metadata.update(allowance("channel", "calls", 50, 2))
        task = await settled(top.send(reply))
        assert (task.state, len(model.requests)) == ("rejected", 3)
        assert "this channel's daily cap on model calls (50)" in last_words(task)
        with pytest.raises(Refused, match="allowance is not valid"):
            await settled(top.send(script(ASK, metadata=allowance("person", "calls", 9, "many"))))


@pytest.mark.parametrize(("caps", "words"), [({"tokens": 500}, "tokens (500)"), ({"cost": 0.00025}, "(0.00025 USD)")])
async def test_a_reply_is_cut_to_what_the_cap_leaves(budgeted, model, caps, words):
    model.respond = lambda _: {"content": "def", "finish_reason": "length"}
    async with budgeted(solo={"per_task": caps}) as peer:
        task = await settled(peer.send(script(ASK)))
    assert task.state == "rejected"
    assert words in last_words(task)
    assert 480 < model.requests[0]["max_completion_tokens"] < 500


async def test_a_daily_cap_holds_against_a_crowd_and_a_restart(budgeted, model, monkeypatch):
    async with budgeted(solo={"per_day": {"calls": 3}}) as peer:
        tasks = await asyncio.gather(*(settled(peer.send(script(ASK))) for _ in range(10)))
    assert sum(task.state == "completed" for task in tasks) == len(model.requests) == 3
    async with budgeted(solo={"per_day": {"calls": 3}}) as peer:
        assert "daily cap on model calls (3)" in last_words(await settled(peer.send(script(ASK))))
        monkeypatch.setattr("threadesk.agents.host.store.spending.today", lambda: "2999-01-01")
        assert (await settled(peer.send(script(ASK)))).state == "completed"


async def test_a_killed_call_counts_in_full(journal, tmp_path, model):
    model.respond = lambda _: asyncio.Event().wait() if len(model.requests) == 1 else "ok"
    async with AgentProcess(journal.agent("solo", model={}), tmp_path) as solo, calling("solo", solo.url) as peer:
        running = asyncio.create_task(settled(peer.send(script(ASK, ["usage"]))))
        await until(lambda: model.requests)
        await solo.kill()
        await solo.start()
        task = await running
    assert results(task)[1]["calls"] == 2
    assert [said.mark["tokens"] for said in task.history.values() if said.mark] == [8009, 120]
