import pytest

from tests.support.conversation import Conversation, told
from tests.support.ports import free_port
from tests.support.scripted_agent import ScriptedAgent
from threadesk.adapters.playground import shown


@pytest.fixture
async def billing():
    scripted = ScriptedAgent(legacy=True, streaming=False)
    scripted.react = lambda task, message: task.finish(f"billing: {message['parts'][0]['text']}")
    await scripted.start()
    yield scripted
    await scripted.stop()


@pytest.fixture
async def office(closed_office, agent, billing):
    urls = {"helper": agent.url, "billing": billing.url, "gone": f"http://127.0.0.1:{free_port()}"}
    agents = [{"name": name, "url": url, "patience_seconds": 0.1} for name, url in urls.items()]
    await closed_office.start(
        agents=agents, channels={"CGENERAL": {"default": "billing", "agents": ["gone", "billing"]}}
    )
    return closed_office


@pytest.mark.parametrize("text", ["Billing: refund", "@billing refund"])
async def test_a_request_can_name_its_agent_and_a_slow_one_stalls_no_other(office, slack, text):
    slow, _ = await office.request("note: this names nobody")
    thread = await Conversation.begin(slack, text, slow.channel)
    await thread.sees("billing: refund")
    await thread.reply("again")
    await thread.sees("billing: again")


async def test_a_channel_has_its_own_default_and_allow_list(office, slack, agent):
    await (await Conversation.begin(slack, "refund", "CGENERAL")).sees("billing: refund")
    await Conversation.begin(slack, "helper: hello", "CGENERAL")
    await told(slack, "helper is not allowed in this channel")
    assert agent.heard == []


async def test_agents_are_listed_from_their_cards(office, slack):
    await slack.slash("CGENERAL", "/desk agents")
    listing = shown(await told(slack, "Requests here go to billing"))
    assert ("Skills: Chat" in listing, "gone: not answering" in listing, "helper" in listing) == (True, True, False)
