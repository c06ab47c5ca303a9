"""The manual's own examples of callers, in the environments of the frameworks that cannot pause."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from tests.frameworks.manual import write_examples
from tests.frameworks.model import Reply, call
from tests.frameworks.running import CALLER_TOKEN, ENVIRONMENTS, SERVED
from tests.frameworks.watching import CLOSING, REFUND, asked_to_refund, at_rest, fill_in
from tests.support.conversation import LEAD, REQUESTER, Conversation, eventually
from tests.support.office import Office
from threadesk.adapters.playground import buttons, shown

pytestmark = pytest.mark.frameworks("agno-caller", "pydantic-ai-caller")


@pytest.fixture
def channel(slack):
    """The caller's own channel."""
    return slack.add_channel()


@pytest.fixture
async def office(slack, agent, servers, channel, tmp_path):
    """The bot, whose agent is also a caller."""
    office = Office(slack, agent, tmp_path)
    office.env = {"PORT": str(servers.bot_port), "THREADESK_TOKEN_FROM_SHOP": CALLER_TOKEN}
    await office.start(
        socket_mode=True,
        agents=[{"name": "shop", "url": agent.url}],
        callers=[{"name": "shop", "channel": channel}],
        policies=[{"agents": ["shop"], "approvers": [LEAD]}],
    )
    yield office
    await office.stop()


async def test_approve_in_the_runs_thread_runs_the_tool_once(office, slack, model, agent, channel):
    thread = await asked_to_refund(slack, model)
    card = await thread.offered("Approve")
    assert "refund" in shown(card)
    await slack.click(card, "Approve", user=REQUESTER)
    await eventually(lambda: slack.private(REQUESTER))
    assert agent.refunds == []

    await slack.click(card, "Approve", user=LEAD)
    await slack.click(card, "Approve", user=LEAD)
    await thread.sees(CLOSING)
    await thread.sees("Approved by")
    await at_rest(thread)
    assert agent.refunds == [REFUND]
    assert "Refunded 30 on order 21." in model.read("tool")
    assert slack.messages(channel) == []


async def test_the_edited_call_is_the_one_that_runs(office, slack, model, agent):
    thread = await asked_to_refund(slack, model)
    await fill_in(thread, "Edit", {"amount": "12"}, LEAD)
    await thread.sees(CLOSING)
    assert agent.refunds == [{"order": 21, "amount": 12}]


async def test_reject_never_runs_the_tool_and_its_reason_reaches_the_model(office, slack, model, agent):
    thread = await asked_to_refund(slack, model)
    await fill_in(thread, "Reject with reason…", "It was refunded last week", LEAD)
    await thread.sees(CLOSING)
    await thread.sees("Rejected by")
    assert "It was refunded last week" in model.read("tool")
    assert agent.refunds == []


async def test_expiry_never_runs_the_tool(office, slack, model, agent):
    thread = await asked_to_refund(slack, model)
    await office.skip(3601)
    await thread.sees(CLOSING)
    assert "status is expired" in model.read("tool")
    assert agent.refunds == []


async def test_stop_never_runs_the_tool(office, slack, model, agent):
    # Whether the model hears of the withdrawal depends on how soon the framework cancels.
    after_stop = "The total is 42."
    model.will(call("refund", **REFUND), after_stop, after_stop)
    thread = await Conversation.begin(slack, "please sort out my order")
    card = await thread.offered("Approve")
    await thread.reply("stop")
    await thread.sees("Stopped by")
    await slack.click(card, "Approve", user=LEAD)
    await slack.until(lambda: not any("Approve" in buttons(post) for post in thread.posts))

    later = await Conversation.begin(slack, "what is the total?")
    await later.sees(after_stop)
    assert agent.refunds == []


async def test_the_same_call_again_needs_its_own_approval(office, slack, model, agent):
    model.will(call("refund", **REFUND), call("refund", **REFUND), CLOSING)
    thread = await Conversation.begin(slack, "please sort out my order")
    await thread.press("Approve", LEAD)
    await thread.sees("Approved by")
    await thread.press("Reject", LEAD)
    await thread.sees(CLOSING)
    assert agent.refunds == [REFUND]


@pytest.mark.frameworks("pydantic-ai-caller")
async def test_the_tool_waits_through_a_restart_of_the_bot(office, slack, model, agent):
    thread = await asked_to_refund(slack, model)
    await office.restart(socket_mode=True)
    await thread.press("Approve", LEAD)
    await thread.sees(CLOSING)
    await thread.sees("Approved by")
    assert agent.refunds == [REFUND]


@pytest.mark.frameworks("agno-caller")
async def test_agno_cancels_its_run_when_the_bot_restarts(office, slack, model, agent):
    thread = await asked_to_refund(slack, model)
    await office.restart(socket_mode=True)
    await thread.sees("cancelled the task")
    assert agent.refunds == []


@pytest.mark.frameworks("agno-caller")
async def test_runs_at_the_same_time_each_get_their_own_card(office, slack, model, agent):
    other_refund = {"order": 22, "amount": 45}
    slow = model.new_hold()
    model.will(Reply(calls=[("refund", REFUND)], hold=slow), call("refund", **other_refund), CLOSING, CLOSING)
    first = await Conversation.begin(slack, "please sort out order 21")
    await eventually(lambda: model.requests)
    second = await Conversation.begin(slack, "please sort out order 22")
    await second.offered("Approve")
    slow.set()
    await first.press("Reject", LEAD)
    await first.sees(CLOSING)
    await second.press("Approve", LEAD)
    await second.sees(CLOSING)
    assert agent.refunds == [other_refund]


@asynccontextmanager
async def example(name, agent, servers, folder):
    """One of the manual's scripts, running in the agent's environment."""
    write_examples(folder)
    environment = SERVED[agent.name].program.environment
    if environment == "agno":  # the manual says that plain httpx works too, and only this one has it
        client = folder / "approvals.py"
        client.write_text(client.read_text().replace("import httpx2 as httpx", "import httpx"))
    env = {"THREADESK_URL": f"http://127.0.0.1:{servers.bot_port}", "THREADESK_TOKEN": CALLER_TOKEN}
    python = ENVIRONMENTS / environment / "bin" / "python"
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(python, name, cwd=folder, env=env, stdout=pipe, stderr=pipe)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def ending_of(process):
    async with asyncio.timeout(60):
        printed, complaint = await process.communicate()
    return process.returncode, (printed + complaint).decode().strip()


async def card_in(slack, channel, label):
    def find():
        return next((message for message in slack.messages(channel) if label in buttons(message)), None)

    return await slack.until(find, 60)


@pytest.mark.parametrize(
    ("label", "ending"), [("Approve", (0, "Deploying")), ("Reject", (1, "Not deploying: rejected"))]
)
async def test_a_script_goes_on_only_when_approved(office, slack, agent, servers, channel, tmp_path, label, ending):
    async with example("deploy.py", agent, servers, tmp_path) as script:
        await slack.click(await card_in(slack, channel, label), label, user=LEAD)
        assert await ending_of(script) == ending


@pytest.mark.frameworks("pydantic-ai-caller")
async def test_a_script_gets_the_answers_to_a_question_and_a_form(office, slack, agent, servers, channel, tmp_path):
    async with example("questions.py", agent, servers, tmp_path) as script:
        await slack.click(await card_in(slack, channel, "us"), "us", user=LEAD)
        await slack.click(await card_in(slack, channel, "Fill in"), "Fill in", user=LEAD)
        dialog = await slack.until(lambda: slack.modal(LEAD))
        [field] = [block["block_id"] for block in dialog["blocks"] if block["type"] == "input"]
        await slack.submit({field: "3"}, LEAD)
        assert await ending_of(script) == (0, "us 3")
