"""An agent for the A2A TCK to test the host with. The TCK says what it wants by how a message's id begins."""

import asyncio

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from threadesk.agents.host import Agent, Assignment, Outcome, Skill, State

_FILE = {"name": "output.txt", "media_type": "text/plain"}
_RESUBSCRIBE_SECONDS = 4  # twice as long as the TCK waits on a stream

# The first match counts, so a longer prefix stands before one that it begins with.
_OUTCOMES: dict[str, Outcome] = {
    "tck-artifact-text": {"text": "Generated text content"},
    "tck-artifact-file-url": {"files": [_FILE | {"url": "http://127.0.0.1/output.txt"}]},
    "tck-artifact-file": {"files": [_FILE | {"content": "A file."}]},
    "tck-artifact-data": {"data": {"key": "value", "count": 42}},
    "tck-message-response": {"text": "Direct message response", "as_message": True},
    "tck-reject-task": {"text": "rejected", "state": "rejected"},
}


async def act(state: State, runtime: Runtime[Assignment]) -> State:
    job = runtime.context
    if job.message.id.startswith("tck-input-required"):
        await ask_until_done(job)
    if job.message.id.startswith("test-resubscribe"):
        await asyncio.sleep(_RESUBSCRIBE_SECONDS)
    for prefix, outcome in _OUTCOMES.items():
        if job.message.id.startswith(prefix):
            return {"outcome": outcome}
    return {"outcome": {"text": "Done."}}


async def ask_until_done(job: Assignment) -> None:
    """A graph does not see an answer's id, so the answers that only add to the history are known by their words."""
    number = 1
    while "history message" in await job.question(f"question-{number}", "Anything else?"):
        number += 1


graph = StateGraph(State, context_schema=Assignment).add_node(act).add_edge(START, "act")
agent = Agent("Acts out the TCK's scenarios.", [Skill("act", "Act", "Ends a task as the TCK asks.")], graph)
