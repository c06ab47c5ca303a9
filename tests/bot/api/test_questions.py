"""A caller asks a question, or has a form filled in."""

from tests.bot.core.test_tool_calls import fill
from tests.support.conversation import LEAD, TEAMMATE, told
from threadesk.adapters.playground import buttons

ROLLOUT = {
    "type": "object",
    "required": ["region", "percent"],
    "properties": {"region": {"type": "string"}, "percent": {"type": "integer", "maximum": 100}},
}


async def test_an_approver_answers_by_replying_and_nobody_else(office, slack, ci, deploys):
    waiting = ci.waiting(kind="question", text="Which region?")
    thread = await deploys.thread()
    await office.shown()
    assert buttons(deploys.messages[0]) == []
    await thread.reply("no idea", TEAMMATE)
    await told(slack, "@Lead", TEAMMATE)
    await thread.reply("Seoul", LEAD)
    outcome = await waiting
    assert (outcome["status"], outcome["answer"], outcome["decided_by"]) == ("answered", "Seoul", LEAD)


async def test_a_choice_has_a_button_each(office, ci, deploys):
    waiting = ci.waiting(kind="question", choices=["Seoul", "Tokyo"])
    await deploys.press("Tokyo")
    assert (await waiting)["answer"] == "Tokyo"


async def test_a_form_is_checked_and_gives_typed_values(office, slack, ci, deploys):
    waiting = ci.waiting(kind="form", schema=ROLLOUT)
    refused = await fill(deploys, "Fill in", {"region": "Seoul", "percent": "150"}, LEAD)
    assert list(refused["errors"]) == ["field1"]
    await slack.submit({"field0": "Seoul", "field1": "15"}, LEAD)
    outcome = await waiting
    assert (outcome["status"], outcome["answer"]) == ("answered", {"region": "Seoul", "percent": 15})
