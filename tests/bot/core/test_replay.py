"""What Reopen and Retry bring back, with a scripted agent and with the built-in chain."""

from contextlib import AsyncExitStack

from tests.agents.chain.conftest import start, urls  # noqa: F401
from tests.agents.chain.test_chain import GOOD
from tests.agents.chain.test_model import ASK, Script
from tests.support.conversation import LEAD, REQUESTER, Conversation
from tests.support.scripted_agent import APPROVAL
from tests.support.scripted_model import ScriptedModel
from threadesk.adapters.playground import buttons, shown
from threadesk.config import edges

QUESTION = {"type": "object", "properties": {"answer": {"type": "string"}}, "required": ["answer"]}


async def request_changes(thread, comment):
    await thread.press("Request changes")
    await thread.slack.until(thread.slack.modal)
    await thread.slack.submit({"comment": comment})
    await thread.sees("Changes requested")


async def reopen(office, thread, user=REQUESTER):
    await office.idle()
    await office.skip(100_000)
    await thread.press("Reopen", user)


async def open_prompt(office, thread):
    await thread.offered("Approve")
    await office.idle()
    [run] = await office.desk.queries.open_runs(REQUESTER)
    return await office.desk.queries.prompt(run.prompt_id)


async def ask_the_chain(office, url, text):
    office.env[edges.token_to("manager")] = "bot>manager"
    await office.start(agents=[{"name": "manager", "url": url}])
    return await Conversation.begin(office.slack, text)


async def test_reopen_brings_back_the_chains_changed_code(closed_office, urls):  # noqa: F811
    thread = await ask_the_chain(closed_office, urls["manager"], f"review this\n```{GOOD}```\nadd(2, 3) == 5")
    await request_changes(thread, "rename add to plus")
    expired = await open_prompt(closed_office, thread)
    assert "def plus" in expired.content.text
    for _ in range(2):
        await reopen(closed_office, thread)
        again = await open_prompt(closed_office, thread)
        assert (again.content.text, again.state) == (expired.content.text, "open")
        assert again.run_id != expired.run_id
    assert "rename add to plus" in shown(await thread.sees("the same proposal as before"))


async def test_reopen_after_the_chains_question_gives_the_same_card(closed_office, urls):  # noqa: F811
    thread = await ask_the_chain(closed_office, urls["manager"], "abc")
    await thread.sees("reply in this thread")
    await closed_office.idle()
    await thread.reply("a function that validates an email address")
    expired = await open_prompt(closed_office, thread)
    await reopen(closed_office, thread)
    again = await open_prompt(closed_office, thread)
    assert (again.content.text, again.state) == (expired.content.text, "open")
    await thread.sees("the same question as before")


async def test_retry_after_a_model_failure_keeps_the_change_request(closed_office, urls, tmp_path_factory):  # noqa: F811
    home = tmp_path_factory.mktemp("model")
    async with ScriptedModel(Script(code=[GOOD, 400])) as model, AsyncExitStack() as stack:
        worker = await start(stack, home, "worker", urls["reviewer"], model.env)
        thread = await ask_the_chain(closed_office, await start(stack, home, "manager", worker, model.env), ASK)
        await request_changes(thread, "say total in the docstring")
        await thread.offered("Retry")
        model.respond = Script(code=[GOOD, GOOD.replace("sum", "total")])
        await thread.press("Retry")
        assert "Return the total" in (await open_prompt(closed_office, thread)).content.text
        assert "say total in the docstring" in model.respond.seen["code"][1]


async def test_a_change_request_is_quoted_and_not_sent_when_the_proposal_differs(closed_office, agent):
    await closed_office.start(policies=[{"approvers": [REQUESTER, LEAD]}])
    thread, task = await closed_office.request()
    task.ask("Plan A?", APPROVAL)
    await request_changes(thread, "leave the index")
    await agent.next()
    task.ask("Plan B?", APPROVAL)
    await thread.sees("Plan B?")
    await reopen(closed_office, thread, LEAD)
    task, message = await agent.next()
    assert message["parts"] == agent.heard[0]["parts"]
    await thread.sees("@Lead asked for this again")
    task.ask("Plan C?", APPROVAL)
    assert "leave the index" in shown(await thread.sees("did not send what @Requester wrote"))
    assert "Approve" in buttons(await thread.sees("Plan C?"))
    await closed_office.idle()
    assert len(agent.heard) == 3


async def test_an_approval_is_never_replayed_and_the_answer_after_it_is(office, agent):
    thread, task = await office.request()
    for is_first in (True, False):
        task.ask("Pay?", APPROVAL)
        if not is_first:
            await thread.sees("may have been done already")
            await office.idle()
            assert len(agent.heard) == 4
        await thread.press("Approve")
        await agent.next()
        task.ask("Which account?", QUESTION)
        if is_first:
            await thread.sees("Which account?")
            await office.idle()
            await thread.reply("payroll")
        assert (await agent.next())[1]["parts"][0]["data"] == {"answer": "payroll"}
        if is_first:
            task.move("failed", "The bank is down.")
            await thread.press("Retry")
            task, _ = await agent.next()


async def test_an_answer_that_may_be_an_approval_is_only_offered(office, agent):
    thread, task = await office.request()
    task.ask("Shall I drop the table?")
    await thread.sees("drop the table")
    await office.idle()
    await thread.reply("yes")
    await agent.next()
    task.move("failed", "Lost the connection.")
    await thread.press("Retry")
    task, _ = await agent.next()
    task.ask("Shall I drop the table?")
    await thread.offered("Use it as my answer")
    await office.idle()
    assert len(agent.heard) == 3
    await thread.press("Use it as my answer")
    assert (await agent.next())[1]["parts"][0]["text"] == "yes"
