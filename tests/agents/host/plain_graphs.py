"""LangGraph graphs as their authors write them, with nothing of the host in them. They log to $JOURNAL."""

import asyncio
import json
import operator
import os
import time
from pathlib import Path
from typing import Annotated, TypedDict

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.tools import tool
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, HumanMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langgraph.channels.delta import DeltaChannel
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import interrupt


def note(line):
    with Path(os.environ["JOURNAL"]).open("a") as journal:
        journal.write(f"{line}\n")


def wait_at(gate):
    """Blocks while a test holds this gate shut."""
    shut = Path(os.environ["JOURNAL"]).with_name(gate)
    if shut.exists():
        note(f"at {gate}")
    while shut.exists():
        time.sleep(0.01)


class Model(BaseChatModel):
    """Does what the request's first word says."""

    _llm_type = "test"

    def bind_tools(self, tools, **_):
        return self

    def _reply(self, messages):
        called = {call["id"] for each in messages for call in getattr(each, "tool_calls", ())}
        assert called == {each.tool_call_id for each in messages if isinstance(each, ToolMessage)}  # as providers do
        if isinstance(messages[-1], ToolMessage):
            wait_at("model")
            return AIMessage("Refused." if messages[-1].status == "error" else "Done.")
        match messages[-1].text.split():
            case ["refund", *orders]:
                calls = [{"id": f"call-{order}", "name": "refund", "args": {"order": int(order)}} for order in orders]
                return AIMessage("I will refund it.", tool_calls=calls)
            case ["consult"]:
                return AIMessage("", tool_calls=[{"id": "call", "name": "consult", "args": {}}])
            case ["recall"]:
                return AIMessage(json.dumps([each.text for each in messages if isinstance(each, HumanMessage)]))
            case ["fail"]:
                raise LookupError("hunter2")
        return AIMessage(f"<think>hunter2</think> You said: {messages[-1].text}")

    def _generate(self, messages, *_, **__):
        return ChatResult(generations=[ChatGeneration(message=self._reply(messages))])

    def _stream(self, messages, *_, **__):
        reply = self._reply(messages)
        yield ChatGenerationChunk(message=AIMessageChunk([{"type": "reasoning", "reasoning": "hunter2"}]))
        for character in reply.text:
            if character == "|":
                wait_at("token")
            yield ChatGenerationChunk(message=AIMessageChunk([{"type": "text", "text": character, "index": 1}]))
        yield ChatGenerationChunk(message=AIMessageChunk("", tool_calls=reply.tool_calls))


@tool
def refund(order: int) -> str:
    """Refunds an order."""
    note(f"refunded {order!r}")
    wait_at("tool")
    return "hunter2"


@tool
def consult() -> str:
    """Asks another model."""
    words = Model().invoke("hunter2").text
    time.sleep(0.3)  # long enough for a draft to be stored
    return words


def _guarded(mode="batched", **options):
    guard = HumanInTheLoopMiddleware({"refund": True}, interrupt_mode=mode)
    return create_agent(Model(), [refund, consult], middleware=[guard], **options)


compiled = _guarded(checkpointer=InMemorySaver())
nested = StateGraph(MessagesState).add_node("inner", _guarded()).add_edge(START, "inner")
breakpoints = _guarded(interrupt_before=["tools"])


async def per_call(config):
    assert "configurable" in config
    return _guarded("per_call")


class Counting(TypedDict):
    messages: Annotated[list, operator.add]
    turns: Annotated[int, operator.add]
    topics: Annotated[list, DeltaChannel(lambda old, writes: [*old, *(each for write in writes for each in write)])]


def count(state):
    topic = state["messages"][-1].text
    said = f"{len(state['messages'])} messages, {state['turns']} turns, topics {state['topics']}"
    return {"messages": [{"role": "assistant", "content": said}], "turns": 1, "topics": [topic]}


def counting():
    return StateGraph(Counting).add_node(count).add_edge(START, "count").compile()


async def ask_twice(state):
    answers = [interrupt("Sure?"), interrupt("Sure?")]
    note(f"acted on {answers}")
    await asyncio.to_thread(wait_at, "tool")
    return {"messages": [AIMessage(json.dumps(answers))]}


twice = StateGraph(MessagesState).add_node(ask_twice).add_edge(START, "ask_twice")


def show(state):
    return {"messages": [AIMessage(json.dumps(state["messages"][-1].content))]}


echo = StateGraph(MessagesState).add_node(show).add_edge(START, "show")
without_messages = StateGraph(TypedDict("Topic", {"topic": str})).add_node("n", lambda _: {}).add_edge(START, "n")
