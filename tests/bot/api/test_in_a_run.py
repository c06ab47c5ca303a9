"""An agent asks in the thread of the run that it is working on."""

from tests.support.conversation import LEAD, REQUESTER, TEAMMATE, told
from threadesk.adapters.playground import shown


async def working_run(office):
    thread, task = await office.request()
    await office.attached()
    return thread, task, (await office.database.one("SELECT id FROM runs"))["id"]


async def test_the_card_is_in_the_thread_and_the_conversation_goes_on(office, agent, helper, deploys):
    thread, task, run_id = await working_run(office)
    waiting = helper.waiting(run_id=run_id)
    await thread.press("Approve", LEAD)
    assert (await waiting)["status"] == "approved"
    await thread.reply("and then tidy up")
    await thread.sees("when the agent has finished")
    task.finish("Deployed.")
    following, _ = await agent.next()
    assert following.context == task.context
    assert deploys.messages == []


async def test_the_requester_is_the_runs_own(open_office, slack, helper):
    office = await open_office({"approvers": [REQUESTER, LEAD], "self_approval": False})
    thread, _, run_id = await working_run(office)
    await helper.ask(run_id=run_id)
    await thread.press("Approve", REQUESTER)
    await told(slack, "Someone else must decide")


async def test_a_rule_for_the_callers_channel_holds_in_other_threads(open_office, slack, helper, deploys):
    office = await open_office({"channels": [deploys.id]})
    thread, _, run_id = await working_run(office)
    await helper.ask(run_id=run_id)
    await thread.press("Approve", REQUESTER)
    await told(slack, "Only @Lead can decide")
    await slack.open_home(LEAD)
    await slack.until(lambda: "Deploy?" in shown(slack.home(LEAD) or {}))


async def test_the_run_of_another_agent_or_one_that_has_ended_gets_no_card(office, ci, helper, deploys):
    thread, task, run_id = await working_run(office)
    await ci.ask(run_id=run_id, text="from ci")
    await helper.ask(run_id="nothing", key="unknown", text="unknown")
    task.finish("Done.")
    await thread.sees("Done.")
    await helper.ask(run_id=run_id, text="too late")
    for words in ("from ci", "unknown", "too late"):
        await deploys.sees(words)
    assert len(thread.posts) == 1


async def test_stopping_the_run_withdraws_what_it_asked(office, helper):
    thread, _, run_id = await working_run(office)
    waiting = helper.waiting(run_id=run_id)
    await thread.offered("Approve")
    await thread.reply("stop")
    assert (await waiting)["status"] == "withdrawn"
    await thread.sees("No decision took effect")


async def test_a_run_that_fails_withdraws_what_it_asked(office, helper):
    thread, task, run_id = await working_run(office)
    waiting = helper.waiting(run_id=run_id)
    await thread.offered("Approve")
    task.move("failed")
    assert (await waiting)["status"] == "withdrawn"


async def test_a_question_is_the_requesters_and_one_at_a_time(office, helper):
    thread, _, run_id = await working_run(office)
    waiting = helper.waiting(run_id=run_id, kind="question", text="Which order?")
    await thread.sees("Which order?")
    await office.shown()
    status, error = await helper.post(key="second", run_id=run_id, kind="question")
    assert (status, error["error"]) == (409, "question_open")
    await thread.reply("20, I think", TEAMMATE)
    await thread.reply("21")
    assert (await waiting)["answer"] == "21"
