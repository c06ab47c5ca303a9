"""How hosted graphs learn who is asking and who decided, and pass it down."""

import json
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

import pytest
from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import interrupt

from tests.agents.host.serving import agent_config, answer, calling, in_process, request, resume, settled
from tests.support.databases import everything_stored
from threadesk.adapters.a2a.erasure import erase_everywhere
from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.reading import produced
from threadesk.agents.host import Agent, Assignment, Skill, State, data_of

KEY = "urn:threadesk:identity:v1"
MINA = {"id": "U1", "name": "Mina", "email": "mina@example.com"}
OMAR = {"id": "U2", "name": "Omar", "email": "omar@example.com"}
ASKED = {"requester": MINA, "channel": "C1", "run_id": "r1"}
DECIDED = ASKED | {"decision": {"by": OMAR, "approvers": [OMAR]}}


def stating(identity, message):
    return replace(message, metadata={KEY: identity})


def _tell_identity(state, config):
    interrupt("Go on?")
    return {"messages": [AIMessage(json.dumps(config["configurable"]["identity"]))]}


def _tell_signer(state, config):
    interrupt({"action": "deploy"})
    return {"messages": [AIMessage(f"Signed by {config['configurable']['identity']['decision']['by']['id']}")]}


telling = StateGraph(MessagesState).add_node("tell", _tell_identity).add_edge(START, "tell").compile()
asking = StateGraph(MessagesState).add_node("tell", _tell_signer).add_edge(START, "tell").compile()


@asynccontextmanager
async def link(options):
    """Delegates to the next agent, or at the chain's end asks for an approval."""

    async def step(state, runtime):
        job = runtime.context
        if options["next"]:
            return {"outcome": {"text": "done", "data": data_of(await job.delegate(options["next"], "down", "work"))}}
        await job.approval("deploy", "Deploy?")
        decision = await job.decision("deploy")
        seen = {"identity": job.identity.as_json(), "approvers": [each.name for each in decision.approvers]}
        return {"outcome": {"text": "done", "data": seen}}

    graph = StateGraph(State, context_schema=Assignment).add_node(step).add_edge(START, "step")
    yield Agent("A link.", [Skill(options["name"], "Link", "Passes work on.")], graph)


@pytest.fixture
async def top(tmp_path):
    """top shares email with mid, and mid does not with low."""
    async with AsyncExitStack() as stack:
        below = {}
        for name, caller in [("low", "mid"), ("mid", "top"), ("top", "bot")]:
            options = {"name": name, "next": next(iter(below), "")}
            config = agent_config(name, f"{__name__}:link", accepts_from=[caller], delegates=below, options=options)
            delegates = tuple(each.model_copy(update={"share_email": name == "top"}) for each in config.delegates)
            config = config.model_copy(update={"delegates": delegates})
            below = {name: await stack.enter_async_context(in_process(config, tmp_path))}
        yield await stack.enter_async_context(calling("top", below["top"]))


async def test_it_travels_down_with_email_only_where_shared_and_is_erased_there(top, tmp_path):
    opening = stating(ASKED, request("go"))
    task = await settled(top.send(opening))
    task = await settled(top.send(stating(DECIDED, answer(task, approved=True))))

    at_the_end = ASKED | {"requester": {"id": "U1", "name": "Mina"}, "stated_by": "mid"}
    assert data_of(task) == {"identity": at_the_end, "approvers": ["Omar"]}
    assert b"omar@example.com" in everything_stored(tmp_path, "mid")
    assert b"@example.com" not in everything_stored(tmp_path, "low")

    await erase_everywhere({"top": top}, {"top": [opening.id]}, only_person="U2")
    assert b"omar@example.com" not in everything_stored(tmp_path, "mid")
    assert b"mina@example.com" in everything_stored(tmp_path, "mid")
    await erase_everywhere({"top": top}, {"top": [opening.id]})
    assert not any(b"Mina" in everything_stored(tmp_path, name) for name in ("top", "mid", "low"))


async def test_a_plain_graph_reads_it_from_its_config_as_its_callers_word(tmp_path):
    async with in_process(agent_config("plain", f"{__name__}:telling"), tmp_path) as url, calling("plain", url) as peer:
        task = await settled(peer.send(stating(ASKED | {"stated_by": "someone else"}, request("go"))))
        task = await settled(peer.send(stating(DECIDED | {"requester": OMAR}, resume(task, "yes"))))
        assert json.loads(produced(task)) == DECIDED | {"stated_by": "bot"}

        task = await settled(peer.send(request("go")))
        assert json.loads(produced(await settled(peer.send(resume(task, "yes"))))) == {}


async def test_an_unreadable_identity_is_refused_by_its_place(top):
    with pytest.raises(Refused, match=r"requester\.id"):
        await settled(top.send(stating({"requester": {"name": "Mina"}}, request("go"))))
