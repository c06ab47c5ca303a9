"""The worker: draft, review, rework, until a pass or the cap."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Literal

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from pydantic import NonNegativeInt, ValidationError

from threadesk.adapters.a2a.reading import fenced, last_words
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents import review
from threadesk.agents.code import work
from threadesk.agents.host import Agent, Assignment, Failure, Skill, data_of
from threadesk.agents.review import Submission, Verdict
from threadesk.agents.worker import drafting, reworking
from threadesk.agents.worker.changes import submitted
from threadesk.agents.worker.state import WorkerState, current_draft, finish, go_on, order_of
from threadesk.config.catalogue import say
from threadesk.config.files import Section


class Options(Section):
    """`options` in worker.yaml."""

    max_reworks: NonNegativeInt = 3
    """How often a rejected draft is reworked, for a request and again for each change to it."""
    max_questions: NonNegativeInt = 2
    """The most questions about one missing or unreadable example, or one change that cannot be applied."""


class Worker:
    """The nodes of the graph. Their names are stored in checkpoints, so they must not be renamed."""

    def __init__(self, options: Options) -> None:
        self._options = options

    async def draft(self, state: WorkerState, runtime: Runtime[Assignment]) -> Json:
        """Makes the draft that the order asks for: a new one, or a change to an earlier one."""
        job = runtime.context
        order = order_of(job)
        if job.brain_fell_back and not order.fallback_told and not await anext(job.earlier(), None):
            await job.say("fallback", say("worker.fell_back", job.language))
        if order.earlier and order.is_change:
            return await drafting.change(state, job, order.earlier, self._options.max_questions)
        return await drafting.begin(state, job, order, self._options.max_questions)

    async def review(self, state: WorkerState, runtime: Runtime[Assignment]) -> Json:
        """Sends the draft to the reviewer. A pass ends the task."""
        job = runtime.context
        draft = current_draft(state)
        reviews = state.get("reviews", 0) + 1
        submission = Submission(
            code=draft.code,
            examples=submitted(draft),
            test_file=draft.test_file,
            tests=draft.tests,
            language=job.language,
        )
        task = await job.delegate(
            review.SKILL,
            f"review-{reviews}",
            fenced(draft.code, "python"),
            data=submission.model_dump(mode="json"),
            mark={"round": order_of(job).reviews + reviews, "code": draft.code},
        )
        try:
            verdict = Verdict.model_validate(data_of(task) if task.state == "completed" else None)
        except ValidationError as error:
            raise Failure(say("worker.no_verdict", job.language, reason=last_words(task))) from error
        draft = draft.with_verdict(verdict)
        if draft.passed:
            return finish({**state, "reviews": reviews}, job, draft)
        return go_on(draft, reviews=reviews)

    async def rework(self, state: WorkerState, runtime: Runtime[Assignment]) -> Json:
        """Answers a rejection with a new draft, or gives up."""
        return await reworking.rework(state, runtime.context, self._options.max_reworks, self._options.max_questions)


# LangGraph would send a plain function to a thread.
async def _review_unless_ended(state: WorkerState) -> Literal["review", "__end__"]:
    return "__end__" if state.get("outcome") else "review"


async def _rework_unless_ended(state: WorkerState) -> Literal["rework", "__end__"]:
    return "__end__" if state.get("outcome") else "rework"


@asynccontextmanager
async def agent(options: dict[str, Any]) -> AsyncIterator[Agent]:
    """Builds the worker, as `graph` in worker.yaml names it."""
    worker = Worker(Options.model_validate(options))
    builder = StateGraph(WorkerState, context_schema=Assignment)
    for node in (worker.draft, worker.review, worker.rework):
        builder.add_node(node.__name__, node)
    builder.add_edge(START, "draft")
    builder.add_conditional_edges("draft", _review_unless_ended)
    builder.add_conditional_edges("review", _rework_unless_ended)
    builder.add_conditional_edges("rework", _review_unless_ended)
    yield Agent(
        description="Drafts a Python function, has it reviewed, and reworks it until it passes.",
        skills=[Skill(work.SKILL, "Implement a function", "Turns pasted code or a request into a reviewed function.")],
        graph=builder,
    )
