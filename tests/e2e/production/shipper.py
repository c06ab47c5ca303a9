"""An agent that ships what it is asked to, once a person approves. It starts much faster than the built-in chain."""

import asyncio
from pathlib import Path

from langgraph.graph import START, StateGraph

from threadesk.agents.host import Agent, Assignment, Skill, State

HOLD = Path(__file__).with_name("hold")  # while this file exists, new requests stay at work


async def prepare(state):
    while HOLD.exists():  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return {}


async def ship(state, runtime):
    job = runtime.context
    approved, _ = await job.approval("ship", f"Ship {job.text}?")
    return {"outcome": {"text": f"Shipped {job.text}." if approved else "Kept back."}}


graph = StateGraph(State, context_schema=Assignment).add_sequence([prepare, ship]).add_edge(START, "prepare")
agent = Agent("Ships parcels.", [Skill("ship", "Ship", "Ships a parcel.")], graph)
