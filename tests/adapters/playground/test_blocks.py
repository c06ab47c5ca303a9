import pytest
from slack_sdk.errors import SlackApiError

from tests.adapters.playground.blocks import ANSWER, FEEDBACK, PLAN, TABLE, TASKS, cell
from threadesk.adapters.playground import buttons, feedback_buttons, shown, tables, tasks


async def refusal(call):
    with pytest.raises(SlackApiError) as caught:
        await call
    return caught.value.response


async def test_a_native_answer_is_read_as_a_person_would_and_takes_a_vote(slack, client, requests):
    await client.chat_postMessage(channel="CGENERAL", text="-", blocks=ANSWER)
    [answer] = slack.messages("CGENERAL")
    assert shown(answer).splitlines() == [
        *("Investigating", "✓ Read the logs", "two files", "◐ Compare"),
        *("host | errors", "web-1 | 412", "pool.resize(50)", ":white_check_mark:"),
    ]
    assert tables(answer) == [[["host", "errors"], ["web-1", "412"]]]
    assert (buttons(answer), feedback_buttons(answer)) == ([], ["Good", "Bad"])

    await slack.give_feedback(answer, positive=False)
    [action] = next(request.body["actions"] for request in requests if "actions" in request.body)
    assert (action["type"], action["action_id"], action["value"]) == ("feedback_buttons", "vote", "down")


@pytest.mark.parametrize(
    "block",
    [
        TABLE | {"rows": [[cell("a")]] * 101},
        TABLE | {"rows": [[cell("a")] * 21]},
        TABLE | {"rows": [[cell("a" * 5001)] * 2]},
        TABLE | {"rows": [[cell("")]]},
        TABLE | {"column_settings": [{"align": "middle"}]},
        PLAN | {"tasks": [TASKS[0]] * 2},
        TASKS[0] | {"status": "done"},
        FEEDBACK | {"elements": FEEDBACK["elements"] * 6},
    ],
)
async def test_a_block_past_a_limit_fails_posting_and_validation(client, block):
    posting = await refusal(client.chat_postMessage(channel="CGENERAL", text="-", blocks=[block]))
    validation = await refusal(client.api_call("blocks.validate", json={"blocks": [block]}))
    assert posting["error"] == validation["error"] == "invalid_blocks"
    assert validation["errors"][0]["pointer"].startswith("/0")


async def test_validation_takes_exactly_one_payload(client):
    assert (await client.blocks_validate(message={"blocks": ANSWER}))["ok"]
    assert (await refusal(client.blocks_validate()))["error"] == "invalid_arguments"
    assert (await refusal(client.blocks_validate(view={"type": "modal"})))["error"] == "invalid_view"


@pytest.mark.parametrize("name", ["table", "plan", "context_actions", "emoji", "language"])
async def test_a_test_can_have_a_block_refused(slack, client, name):
    slack.refuse_blocks(name)
    posting = await refusal(client.chat_postMessage(channel="CGENERAL", text="-", blocks=ANSWER))
    validation = await refusal(client.blocks_validate(blocks=ANSWER))
    assert posting["error"] == validation["error"] == "invalid_blocks"
    assert (await client.chat_postMessage(channel="CGENERAL", text="plain"))["ok"]


async def test_chunks_update_the_tasks_of_a_stream(slack, client):
    root = await client.chat_postMessage(channel="DLEAD", text="root")
    step = {"type": "task_update", "id": "1", "title": "Search", "status": "in_progress"}
    stream = await client.chat_startStream(channel="DLEAD", thread_ts=root["ts"], chunks=[step])
    where = {"channel": "DLEAD", "ts": stream["ts"]}
    await client.chat_appendStream(**where, chunks=[step | {"status": "error"}, {"type": "plan_update", "title": "P"}])
    message = slack.messages("DLEAD")[-1]
    assert (shown(message), tasks(message)) == ("P\n✗ Search", [("Search", "error")])
    too_long = await refusal(client.chat_appendStream(**where, chunks=[step | {"title": "a" * 257}]))
    assert too_long["error"] == "invalid_chunks"
