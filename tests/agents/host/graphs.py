"""A graph that does what its request's data says, and writes down each step that it takes."""

import asyncio
import os
import uuid
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path

from langgraph.graph import START, StateGraph
from langgraph.types import interrupt

from threadesk.adapters.a2a.types import Message, Part
from threadesk.agents.host import Agent, Assignment, Failure, Skill, State, data_of


class Progress(State, total=False):
    results: list


def _note(options, event):
    with Path(options["log"]).open("a") as log:
        log.write(f"{options['skill']} {event}\n")


async def _wait_for(path, options):
    _note(options, "waiting")
    try:
        while not os.access(path, os.F_OK):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    except asyncio.CancelledError:
        _note(options, "stopped")
        raise


async def _do(job, key, step, options):
    match step:
        case ["say", text]:
            return await job.say(key, text, kind="verdict", passed=False)
        case ["question", text, *choices]:
            return await job.question(key, text, choices)
        case ["interrupt", value]:
            return interrupt(value)
        case ["approval", text]:
            return list(await job.approval(key, text))
        case ["delegate", skill, steps, *mark]:
            child = await job.delegate(skill, key, "work", {"steps": steps}, *mark)
            return data_of(child).get("results", child.state)
        case ["together", *steps]:
            return [await _do(job, f"{key}.{n}", each, options) for n, each in enumerate(steps)]
        case ["wait", path]:
            return await _wait_for(path, options)
        case ["note", event]:
            return _note(options, event)
        case ["earlier"]:
            return [next(iter(task.history.values())).text async for task in job.earlier()]
        case ["environment"]:
            return {
                name: value
                for name, value in os.environ.items()
                if name.startswith(("THREADESK", "SLACK", "OUT", "OPENAI"))
            }
        case ["complete", text, *schema]:
            return asdict(await job.complete(key, [{"role": "user", "content": text}], *schema))
        case ["usage"]:
            return asdict(await job.usage())
        case ["job", attribute]:
            return getattr(job, attribute)
        case ["pid"]:
            return os.getpid()
        case ["fail", text]:
            raise Failure(text)
        case ["slip"]:
            raise asyncio.CancelledError
    raise LookupError("hunter2")


@asynccontextmanager
async def agent(options):
    async def step(state, runtime):
        job, results = runtime.context, state.get("results", [])
        steps = job.data.get("steps", [])
        if len(results) < len(steps):
            return {"results": [*results, await _do(job, str(len(results)), steps[len(results)], options)]}
        outcome = {"state": job.data.get("end", "completed"), "text": "done", "data": {"results": results}}
        return {"outcome": outcome | job.data.get("outcome", {})}

    graph = StateGraph(Progress, context_schema=Assignment)
    graph.add_node("step", step, input_schema=Progress)
    graph.add_edge(START, "step")
    graph.add_conditional_edges("step", lambda state: "__end__" if "outcome" in state else "step")
    skills = [Skill(options["skill"], "Steps", "Takes the steps that it is given.")]
    yield Agent("A scripted agent.", skills, graph, checkpoints=options.get("checkpoints", True))


def script(*steps, end="completed", **fields):
    """The request that has a scripted agent take these steps."""
    return Message(str(uuid.uuid4()), (Part(text="go"), Part(data={"steps": steps, "end": end})), **fields)


def down(*steps):
    """A step for top that has low take these steps."""
    return ["delegate", "mid", [["delegate", "low", steps, {"round": 2}]]]


def results(task):
    assert task.state == "completed", task.message
    return data_of(task)["results"]


async def _mirror(state, runtime):
    return {
        "outcome": {"files": [{"name": each.name, "content": each.content[::-1]} for each in runtime.context.files]}
    }


mirror = Agent(
    "Sends files back reversed.",
    [Skill("mirror", "Mirror", "Reverses.", ("flip", "뒤집기"))],
    StateGraph(State, context_schema=Assignment).add_node(_mirror).add_edge(START, "_mirror"),
    reads_files=True,
)


@asynccontextmanager
async def two_at_once(options):
    def asking(key):
        async def node(state, runtime):
            await runtime.context.question(key, key)
            return {}

        return node

    async def finish(state):
        return {"outcome": {"text": "both"}}

    graph = StateGraph(State, context_schema=Assignment).add_node(finish)
    for key in "ab":
        graph.add_node(key, asking(key)).add_edge(START, key)
    yield Agent("Asks in parallel.", [Skill("ask", "Ask", "Asks.")], graph.add_edge(["a", "b"], "finish"))
