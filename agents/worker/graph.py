"""The worker: draft, review, rework, until a pass or the cap."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from pydantic import NonNegativeInt, ValidationError

from threadesk.adapters.a2a.reading import fenced, last_words
from threadesk.adapters.a2a.types import Json
from threadesk.agents import review, work
from threadesk.agents.host import Agent, Assignment, Failure, Skill, State, data_of
from threadesk.agents.request import read
from threadesk.agents.review import Submission, Verdict
from threadesk.agents.work import Delivery, Draft, Order, Summary
from threadesk.agents.worker import rule
from threadesk.agents.worker.changes import amend, defined, refers_to, submitted
from threadesk.agents.worker.cookbook import recipes
from threadesk.config.catalogue import Language, say
from threadesk.config.files import Section

_KEEP = re.compile(r"\W*(?:keep(?: it)?(?: as(?: it)? is)?|never ?mind|그대로(?: \w+)?|유지)\W*", re.IGNORECASE)


class Options(Section):
    max_reworks: NonNegativeInt = 3
    max_questions: NonNegativeInt = 2


class Work(State, total=False):
    current: Json  # the Draft
    remark: str
    reviews: int


def _order(job: Assignment) -> Order:
    return Order.model_validate(job.data)


def _end(state: Work, job: Assignment, draft: Draft | None, refusal: str = "") -> Json:
    """The only way out, so that nothing completes without the reviewer's pass of this very code."""
    reviews = state.get("reviews", 0)
    summary = Summary(reworks=max(reviews - 1 + _order(job).is_change, 0), reviews=reviews, brain=rule.NAME)
    data = Delivery(draft=draft, summary=summary, remark=state.get("remark", "")).model_dump(mode="json")
    if draft and draft.passed and not refusal:
        return {"outcome": {"state": "completed", "text": fenced(draft.code, "python"), "data": data}}
    return {"outcome": {"state": "rejected", "text": refusal, "data": data}}


def _main_function(draft: Draft) -> str:
    names = sorted(name for name in defined(draft.code) if not name.startswith(("_", "test_")))
    return names[0] if names else "f"


def _needs_model(reason: str, language: Language) -> str:
    return f"{reason}\n\n{say('worker.connect_model', language)}"


class Worker:
    def __init__(self, options: Options) -> None:
        self._options = options

    async def draft(self, state: Work, runtime: Runtime[Assignment]) -> Json:
        job = runtime.context
        order, request, language = _order(job), read(job.message.text), job.language
        if order.earlier and order.is_change:
            return await self._change(state, job, order.earlier)
        fresh = rule.write(request, language)
        if order.earlier and (request.code or not fresh) and refers_to(request, order.earlier):
            draft, remark = amend(order.earlier, request, language)
            if remark or request.code or request.examples:
                return {"current": draft.model_dump(mode="json"), "remark": remark}
            advice = say("worker.cannot_apply", language, name=_main_function(draft))
            return _end(state, job, draft, _needs_model(advice, language))
        if fresh is None:
            offers = "\n".join(f"- {recipe.label[language]}" for recipe in recipes())
            return _end(state, job, None, _needs_model(say("worker.no_recipe", language, recipes=offers), language))
        return {"current": fresh.model_dump(mode="json")}

    async def _change(self, state: Work, job: Assignment, earlier: Draft) -> Json:
        comment, language = job.message.text, job.language
        advice = say("worker.cannot_apply", language, name=_main_function(earlier))
        for asked in range(self._options.max_questions + 1):
            if asked:
                comment = await job.question(f"change-{asked}", f"{advice} {say('worker.or_keep', language)}")
            if earlier.passed and _KEEP.fullmatch(comment):
                return _end({**state, "remark": say("worker.kept", language)}, job, earlier)
            draft, remark = amend(earlier, read(comment), language)
            if remark:
                return {"current": draft.model_dump(mode="json"), "remark": remark}
        return _end(state, job, earlier, _needs_model(advice, language))

    async def review(self, state: Work, runtime: Runtime[Assignment]) -> Json:
        job, draft = runtime.context, Draft.model_validate(state["current"])
        reviews, language = state.get("reviews", 0) + 1, job.language
        submission = Submission(code=draft.code, examples=submitted(draft), tests=draft.tests, language=language)
        task = await job.delegate(
            review.SKILL,
            f"review-{reviews}",
            fenced(draft.code, "python"),
            data=submission.model_dump(mode="json"),
            mark={"round": _order(job).reviews + reviews},
        )
        try:
            verdict = Verdict.model_validate(data_of(task) if task.state == "completed" else None)
        except ValidationError as error:
            raise Failure(say("worker.no_verdict", language, reason=last_words(task))) from error
        draft = draft.with_verdict(verdict)
        if draft.passed:
            return _end({**state, "reviews": reviews}, job, draft)
        return {"current": draft.model_dump(mode="json"), "reviews": reviews}

    def after_review(self, state: Work) -> Literal["rework", "give_up", "__end__"]:
        if state.get("outcome"):
            return "__end__"
        return "rework" if state["reviews"] <= self._options.max_reworks else "give_up"

    async def rework(self, state: Work, runtime: Runtime[Assignment]) -> Json:
        job, rejected = runtime.context, Draft.model_validate(state["current"])
        verdict, language = rejected.verdict, job.language
        assert verdict
        draft = rule.repair(rejected, verdict, language)
        # No example can help while the code has a fault that only its author can mend.
        mendable = all(finding.check in {*rule.MECHANICAL, "execution"} for finding in verdict.findings)
        if mendable and (verdict.untested or verdict.unreadable):
            for asked in range(self._options.max_questions):
                answer = await job.question(f"example-{state['reviews']}-{asked}", _ask(draft, asked, language))
                amended, remark = amend(draft, read(answer), language)
                if remark:
                    return {"current": amended.model_dump(mode="json")}
            return _end(state, job, draft, say("worker.no_example", language, name=_main_function(draft)))
        if draft.code == rejected.code:
            key = "worker.recipe_differs" if draft.recipe else "worker.cannot_repair"
            return _end(state, job, draft, _needs_model(say(key, language), language))
        return {"current": draft.model_dump(mode="json")}

    async def give_up(self, state: Work, runtime: Runtime[Assignment]) -> Json:
        job = runtime.context
        text = say("worker.cap_reached", job.language, cap=self._options.max_reworks)
        return _end(state, job, Draft.model_validate(state["current"]), text)


def _ask(draft: Draft, asked: int, language: Language) -> str:
    name = _main_function(draft)
    if asked:
        return say("worker.ask_again", language, name=name)
    if draft.verdict and draft.verdict.unreadable:
        return say("worker.ask_unreadable", language, name=name, examples=fenced("\n".join(draft.verdict.unreadable)))
    return say("worker.ask_example", language, name=name)


def _review_unless_ended(state: Work) -> Literal["review", "__end__"]:
    return "__end__" if state.get("outcome") else "review"


@asynccontextmanager
async def agent(options: dict[str, Any]) -> AsyncIterator[Agent]:
    worker = Worker(Options.model_validate(options))
    builder = StateGraph(Work, context_schema=Assignment)
    for node in (worker.draft, worker.review, worker.rework, worker.give_up):
        builder.add_node(node.__name__, node)
    builder.add_edge(START, "draft")
    builder.add_conditional_edges("draft", _review_unless_ended)
    builder.add_conditional_edges("review", worker.after_review)
    builder.add_conditional_edges("rework", _review_unless_ended)
    builder.add_edge("give_up", END)
    yield Agent(
        description="Drafts a Python function, has it reviewed, and reworks it until it passes.",
        skills=[Skill(work.SKILL, "Implement a function", "Turns pasted code or a request into a reviewed function.")],
        graph=builder,
    )
