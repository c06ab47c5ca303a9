"""Finds what a graph says to the person: in its tokens while it runs, and in its state once it has stopped.

The answer is the text of the last AI message, without its reasoning, or else the result of a `return_direct` tool, or
the `structured_response`. No other tool result leaves the agent. The tokens of models inside tools or middleware hooks
are not previewed.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, ToolMessage
from langgraph.prebuilt import ToolNode

from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.runtime.resuming import Graph
from threadesk.agents.host.store.tasks import TaskRow, TaskStore

DRAFT_SECONDS = 0.2  # between two writes of a draft, and before the first, so that a quick answer costs none
LONGEST_DRAFT = 12_000  # characters; each write stores the whole draft, and the rest comes with the end
_THINK = "<think>"
_MIDDLEWARE_HOOKS = (".before_agent", ".before_model", ".after_model", ".after_agent")


def without_reasoning(text: str) -> str:
    """Drops the leading <think> block that some models write, also while it is unfinished."""
    start = text.lstrip()
    if start.startswith(_THINK):
        return start.partition("</think>")[2].lstrip()
    if _THINK.startswith(start):  # the tag itself may be half written
        return ""
    return text


class AnswerFinder:
    """Tells the agent's own words from what its tools and middleware produce."""

    def __init__(self, graph: Graph) -> None:
        self._tool_nodes = {"tools"}
        self._direct_tools: set[str] = set()
        for each in (graph, *dict(graph.get_subgraphs(recurse=True)).values()):
            for name, node in getattr(each, "nodes", {}).items():
                if isinstance(node.bound, ToolNode):
                    self._tool_nodes.add(name)
                    self._direct_tools |= {key for key, tool in node.bound.tools_by_name.items() if tool.return_direct}

    def is_own(self, metadata: Json) -> bool:
        """Whether a streamed token is the agent's. A tool or a summarising middleware may call a model too."""
        nodes = [step.partition(":")[0] for step in metadata.get("langgraph_checkpoint_ns", "").split("|")]
        return not any(node in self._tool_nodes or node.endswith(_MIDDLEWARE_HOOKS) for node in nodes)

    def last_words(self, turn: Sequence[BaseMessage]) -> str:
        """The text of the model's newest message, or the result of a tool that was declared to be the answer."""
        for message in reversed(turn):
            if isinstance(message, AIMessage):
                return without_reasoning(message.text)
            if isinstance(message, ToolMessage) and message.name in self._direct_tools and message.status != "error":
                return str(message.text)
        return ""


class Draft:
    """The message that the model is writing."""

    def __init__(self) -> None:
        self._message_id: str | None = None
        self._pieces: list[str] = []
        self._changed = asyncio.Event()

    def add(self, chunk: AIMessageChunk) -> None:
        if not chunk.text:
            return
        if chunk.id != self._message_id:
            self._message_id = chunk.id
            self._pieces = []
        self._pieces.append(chunk.text)
        self._changed.set()

    async def keep_storing(self, store: TaskStore, task: TaskRow) -> None:
        """Stores the draft each time that it has grown, until this is cancelled."""
        stored = ""
        while await self._changed.wait():
            await asyncio.sleep(DRAFT_SECONDS)
            self._changed.clear()
            text = without_reasoning("".join(self._pieces))[:LONGEST_DRAFT]
            if text != stored:
                await store.draft(task, text)
                stored = text


@asynccontextmanager
async def drafting(store: TaskStore, task: TaskRow) -> AsyncIterator[Draft]:
    """Yields a draft that the task's callers see grow."""
    draft = Draft()
    storing = asyncio.create_task(draft.keep_storing(store, task))
    try:
        yield draft
    finally:
        storing.cancel()
        await asyncio.gather(storing, return_exceptions=True)  # a draft that could not be stored loses nothing
