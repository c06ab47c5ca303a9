"""The reviewer as a graph: one node per check, then the verdict."""

import asyncio
import operator
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import pairwise
from typing import Annotated, Any

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from pydantic import ValidationError

from threadesk.agents.host import Agent, Assignment, Failure, Skill, State
from threadesk.agents.review import SKILL, Submission
from threadesk.agents.reviewer.checks import CHECKS
from threadesk.agents.reviewer.draft import Draft, Report
from threadesk.agents.reviewer.execution import execution
from threadesk.agents.reviewer.verdict import Options, Reviewer, decide
from threadesk.config.catalogue import say
from threadesk.config.files import explain


class Review(State, total=False):
    """Never checkpointed, so it may hold objects: a review is quick, and safe to repeat."""

    draft: Draft
    executing: asyncio.Task[Report] | None
    reports: Annotated[dict[str, Report], operator.or_]


def build(reviewer: Reviewer) -> StateGraph[Review, Assignment]:
    names = reviewer.options.checks

    def begin(job: Assignment) -> Review:
        """The sandbox is another process, so it can work while the checks before its own read the code."""
        draft, loop = Draft(_submission(job), reviewer.sandbox), asyncio.get_running_loop()
        executing = asyncio.Task(execution(draft), loop=loop, eager_start=True) if "execution" in names else None
        return {"draft": draft, "executing": executing}

    def node(name: str) -> Any:
        async def check(state: Review, runtime: Runtime[Assignment]) -> Review:
            state = state if "draft" in state else begin(runtime.context)
            work = state["executing"] if name == "execution" else None
            return state | {"reports": {name: await (work or CHECKS[name](state["draft"]))}}

        return check

    graph = StateGraph(Review, context_schema=Assignment)
    for name in names:
        graph.add_node(name, node(name))
    graph.add_node("verdict", _verdict)
    for before, after in pairwise([START, *names, "verdict", END]):
        graph.add_edge(before, after)
    return graph


async def _verdict(state: Review, runtime: Runtime[Assignment]) -> Review:
    verdict = decide(state["draft"], state["reports"])
    await runtime.context.say("verdict", verdict.text, kind="verdict", passed=verdict.passed)
    return {"outcome": {"state": "completed", "text": verdict.text, "data": verdict.model_dump(mode="json")}}


def _submission(job: Assignment) -> Submission:
    try:
        return Submission.model_validate({"code": job.message.text, "language": job.language, **job.data})
    except ValidationError as error:
        raise Failure(say("reviewer.bad_submission", job.language, problems=_problems(error))) from error


def _problems(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors())


@asynccontextmanager
async def agent(options: dict[str, Any]) -> AsyncIterator[Agent]:
    try:
        settings = Options.model_validate(options)
    except ValidationError as error:
        raise explain(error, "reviewer.yaml", "options") from None
    async with Reviewer(settings) as reviewer:
        yield Agent(
            description="Reviews a Python function, and runs its examples and tests in a sandbox.",
            skills=[Skill(SKILL, "Review code", "Passes or rejects a Python function, and says why.")],
            graph=build(reviewer),
            checkpoints=False,
        )
