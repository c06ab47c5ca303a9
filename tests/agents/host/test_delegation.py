import asyncio
from contextlib import aclosing

from aiohttp import ClientSession, web

from tests.agents.host.graphs import down, results, script
from tests.agents.host.serving import answer, calling, in_process, request, settled, until
from tests.loopback import stand_in
from threadesk.adapters.a2a.dialects import read_prompt


async def test_verdicts_and_questions_climb_the_chain_and_answers_descend(chain):
    task = await settled(chain.send(script(down(["say", "*bad* <x>"], ["question", "Name?"], ["approval", "ok?"]))))
    assert (read_prompt(task).text, read_prompt(task).asked_by) == ("Name?", "low")
    task = await settled(chain.send(answer(task, "이름")))
    assert read_prompt(task).kind == "approval"
    task = await settled(chain.send(answer(task, approved=True)))
    assert results(task) == [[[None, "이름", [True, ""]]]]
    assert [(said.text, said.mark) for said in task.history.values() if said.mark and said.text] == [
        ("*bad* <x>", {"kind": "verdict", "by": "low", "passed": False, "round": 2})
    ]
    steps = [(said.mark["by"], said.mark["to"]) for said in task.history.values() if "to" in said.mark]
    assert steps == [("top", "mid"), ("mid", "low")]


async def test_a_verdict_arrives_live_and_cancel_stops_the_deepest_node(chain, journal, tmp_path):
    async for task in chain.send(script(down(["say", "live"], ["wait", str(tmp_path / "never")]))):
        if task.message and task.message.text == "live":
            await until(lambda: journal.count("low waiting"))
            await chain.cancel(task.id)
    assert task.state == "canceled"
    await until(lambda: journal.count("low stopped"))


async def test_a_cancel_that_overtakes_the_first_send_leaves_nothing_running(journal, tmp_path):
    held, calls = asyncio.Future(), []
    async with in_process(journal.agent("low", accepts_from=["top"]), tmp_path) as low, ClientSession() as session:

        async def forward(method, path, headers, body):
            async with session.request(method, low + path, headers=headers, data=body) as reply:
                text = (await reply.text()).replace(low, proxy)
                return web.Response(text=text, content_type=reply.content_type)

        async def slow_network(incoming):
            call = (incoming.method, incoming.path, incoming.headers, await incoming.read())
            if incoming.method == "POST" and not held.done():
                held.set_result(call)
                await asyncio.Event().wait()
            reply = await forward(*call)
            calls.append(call[-1])
            return reply

        async with (
            stand_in(slow_network) as proxy,
            in_process(journal.agent("top", delegates={"low": proxy}), tmp_path) as url,
            calling("top", url) as top,
        ):
            async with aclosing(top.send(script(["delegate", "low", [["note", "ran"]]]))) as news:
                task = await anext(news)
            late = await held
            await top.cancel(task.id)
            await until(lambda: any(b"CancelTask" in body for body in calls))
            assert "TASK_STATE_CANCELED" in (await forward(*late)).text
    assert journal.count("low ran") == 0


async def test_a_dead_delegate_is_named(journal, tmp_path):
    async def broken(_):
        return web.Response(status=503)

    async with (
        stand_in(broken) as low,
        in_process(journal.agent("top", delegates={"low": low}, patience=0.05), tmp_path) as url,
        calling("top", url) as top,
    ):
        task = await settled(top.send(script(["delegate", "low", []])))
    assert task.state == "failed"
    assert "The low agent is not answering" in task.message.text


async def test_a_foreign_agents_plain_question_is_relayed(journal, tmp_path):
    heard = []

    async def foreign(incoming):
        if incoming.method == "GET":
            return web.json_response({"name": "old", "url": "/", "skills": [{"id": "travel"}]})
        if message := (await incoming.json())["params"].get("message"):
            heard.append((message.get("taskId"), message["parts"][0]["text"]))
        asking = {"state": "input-required", "message": {"role": "agent", "parts": [{"text": "Where to?"}]}}
        status = asking if len(heard) == 1 else {"state": "completed"}
        return web.json_response({"result": {"kind": "task", "id": "t1", "contextId": "c", "status": status}})

    async with (
        stand_in(foreign) as old,
        in_process(journal.agent("top", delegates={"old": old}), tmp_path) as url,
        calling("top", url) as top,
    ):
        task = await settled(top.send(script(["delegate", "travel", []])))
        assert read_prompt(task).text == "Where to?"
        assert results(await settled(top.send(answer(task, "Busan")))) == ["completed"]
    assert heard == [(None, "work"), ("t1", "Busan")]


async def test_a_foreign_agents_approval_is_relayed_as_an_approval(journal, tmp_path):
    heard = []

    async def strands(incoming):
        if incoming.method == "GET":
            return web.json_response({"name": "shop", "url": "/", "skills": [{"id": "refund"}]})
        if message := (await incoming.json())["params"].get("message"):
            heard.append(message["parts"][0])
        pending = {"interrupts": [{"interruptId": "i1", "name": "refund", "reason": {"order": 21}}]}
        asking = {"state": "input-required", "message": {"role": "agent", "parts": [{"data": pending}]}}
        status = asking if len(heard) == 1 else {"state": "completed"}
        return web.json_response({"result": {"kind": "task", "id": "t1", "contextId": "c", "status": status}})

    async with (
        stand_in(strands) as shop,
        in_process(journal.agent("top", delegates={"shop": shop}), tmp_path) as url,
        calling("top", url) as top,
    ):
        task = await settled(top.send(script(["delegate", "refund", []])))
        task = await settled(top.send(request("yes", task_id=task.id)))
        assert read_prompt(task).kind == "approval"
        assert "order: `21`" in read_prompt(task).text
        assert results(await settled(top.send(answer(task, approved=False)))) == ["completed"]
    assert [part["data"] for part in heard[1:]] == [{"interruptResponse": {"interruptId": "i1", "response": False}}]
