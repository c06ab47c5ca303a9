import asyncio
from dataclasses import replace

import pytest

from tests.agents.host.graphs import down, results, script
from tests.agents.host.serving import agent_config, answer, calling, in_process, request, resume, settled
from threadesk.adapters.a2a.dialects import read_prompt
from threadesk.adapters.a2a.dialects.structured import URI, find_marked_part
from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.types import Part


async def test_a_repeated_answer_never_answers_the_next_request(solo):
    first = await settled(solo.send(script(["together", ["say", "once"], ["approval", "1?"], ["approval", "2?"]])))
    yes = answer(first, approved=True)
    second = await settled(solo.send(yes))
    assert read_prompt(second).text == "2?"
    assert (await settled(solo.send(yes))).pause == second.pause
    with pytest.raises(Refused, match="not the open one"):
        await settled(solo.send(answer(first, approved=True)))
    task = await settled(solo.send(answer(second, "why", approved=False)))
    assert results(task) == [[None, [True, ""], [False, "why"]]]
    assert [said.text for said in task.history.values()].count("once") == 1


async def test_of_racing_answers_one_counts_and_the_rest_are_told(solo, journal):
    task = await settled(solo.send(script(["approval", "ok?"], ["note", "acted"])))
    sends = [settled(solo.send(answer(task, str(n), approved=n % 2 == 0))) for n in range(8)]
    ends = await asyncio.gather(*sends, return_exceptions=True)
    [(winner, ended)] = [(n, end) for n, end in enumerate(ends) if not isinstance(end, Refused)]
    assert results(ended)[0] == [winner % 2 == 0, str(winner)]
    assert journal.count("solo acted") == 1


async def test_an_invalid_answer_brings_the_same_request_back(solo):
    task = await settled(solo.send(script(["approval", "ok?"])))
    prompt, [good] = read_prompt(task), answer(task, approved=True).parts
    for bad in [
        Part(text="yes"),
        Part(text='{"approved": true}'),
        Part(data={"approved": True}),
        replace(good, metadata={URI: {**good.metadata[URI], "answered_by": "agent"}}),
        replace(good, data={"approved": "yes"}),
        replace(good, data={}),
    ]:
        task = await settled(solo.send(replace(answer(task), parts=(bad,)), answering=task.pause))
        assert read_prompt(task).complaints
        assert read_prompt(task).model_copy(update={"complaints": {}}) == prompt
        assert find_marked_part(task.message, "validation_error").data["errors"]
        assert len(task.message.parts) == 3
    assert results(await settled(solo.send(answer(task, approved=True)))) == [[True, ""]]


async def test_words_answer_a_question_but_must_be_one_of_its_choices(solo):
    task = await settled(solo.send(script(["question", "Which?", "red", "blue"])))
    task = await settled(solo.send(request("green", task_id=task.id)))
    assert find_marked_part(task.message, "validation_error").data["errors"][0]["instanceLocation"] == "/answer"
    assert results(await settled(solo.send(request("blue", task_id=task.id)))) == ["blue"]


async def test_parallel_nodes_ask_in_turn(tmp_path):
    config = agent_config("solo", "tests.agents.host.graphs:two_at_once")
    async with in_process(config, tmp_path) as url, calling("solo", url) as peer:
        task, asked = await settled(peer.send(request("go"))), []
        while task.state == "input-required":
            asked.append(task.message.text)
            task = await settled(peer.send(answer(task, "x")))
    assert (sorted(asked), task.state) == (["a", "b"], "completed")


async def test_paused_tasks_keep_nothing_running(solo):
    await asyncio.gather(*(settled(solo.send(script(["question", "?"]))) for _ in range(10)))
    await asyncio.sleep(0)
    assert not [task for task in asyncio.all_tasks() if task.get_coro().__qualname__.startswith(("Jobs.", "Driver."))]


@pytest.mark.parametrize("checkpoints", [True, False])
async def test_langgraphs_interrupt_works_beside_the_hosts_own_requests(journal, tmp_path, checkpoints):
    steps = ["together", ["interrupt", {"order": 21}], ["approval", "ok?"], ["interrupt", "Why?"]]
    async with (
        in_process(journal.agent("solo", checkpoints=checkpoints), tmp_path) as url,
        calling("solo", url) as peer,
    ):
        task = await settled(peer.send(script(steps)))
        assert task.message.parts[0].data["value"] == {"order": 21}
        task = await settled(peer.send(resume(task, False)))
        task = await settled(peer.send(answer(task, approved=True)))
        task = await settled(peer.send(resume(task, "late")))
    assert results(task) == [[False, [True, ""], "late"]]


async def test_a_relayed_interrupt_is_still_never_answered_by_text(chain):
    first = await settled(chain.send(script(down(["interrupt", "1?"], ["interrupt", "2?"]))))
    with pytest.raises(Refused, match="Text never does"):
        await settled(chain.send(request("no, do not", task_id=first.id)))
    second = await settled(chain.send(resume(first, True)))
    assert second.message.parts[0].data["value"] == "2?"
    with pytest.raises(Refused, match="each pending interrupt"):
        await settled(chain.send(resume(first, True)))
    assert results(await settled(chain.send(resume(second, False)))) == [[[True, False]]]
