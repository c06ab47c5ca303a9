"""The worker: draft, review, rework, until a pass or the cap."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Literal

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from pydantic import NonNegativeInt, ValidationError

from threadesk.adapters.a2a.reading import fenced, last_words
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents import review, work
from threadesk.agents.host import Agent, Assignment, Failure, Skill, State, data_of
from threadesk.agents.request import Request, read
from threadesk.agents.review import Submission, Verdict
from threadesk.agents.work import Delivery, Draft, Order, Summary
from threadesk.agents.worker import disputes, model, rule
from threadesk.agents.worker.changes import amend, apply, defined, refers_to, submitted
from threadesk.agents.worker.cookbook import recipe_for, recipes
from threadesk.config.catalogue import Language, say
from threadesk.config.files import Section

_KEEP = re.compile(r"\W*(?:keep(?: it)?(?: as(?: it)? is)?|never ?mind|그대로(?: \w+)?|유지)\W*", re.IGNORECASE)
_MOST_OFFERS = 4


class Options(Section):
    max_reworks: NonNegativeInt = 3
    max_questions: NonNegativeInt = 2


class Work(State, total=False):
    current: Json  # the Draft
    remark: str
    reviews: int
    reworks: int  # those that count towards the cap


def _order(job: Assignment) -> Order:
    return Order.model_validate(job.data)


def _end(state: Work, job: Assignment, draft: Draft | None, refusal: str = "") -> Json:
    """The only way out, so that nothing completes without the reviewer's pass of this very code."""
    reviews = state.get("reviews", 0)
    summary = Summary(reworks=max(reviews - 1 + _order(job).is_change, 0), reviews=reviews, brain=job.brain)
    data = Delivery(draft=draft, summary=summary, remark=state.get("remark", "")).model_dump(mode="json")
    if draft and draft.passed and not refusal:
        return {"outcome": {"state": "completed", "text": fenced(draft.code, "python"), "data": data}}
    return {"outcome": {"state": "rejected", "text": refusal, "data": data}}


def _main_function(draft: Draft) -> str:
    names = sorted(name for name in defined(draft.code) if not name.startswith(("_", "test_")))
    return names[0] if names else "f"


def _needs_model(reason: str, language: Language) -> str:
    return f"{reason}\n\n{say('worker.connect_model', language)}"


def _next(draft: Draft, **more: object) -> Json:
    return {"current": draft.model_dump(mode="json"), **more}


def _no_recipe(request: Request, language: Language) -> str:
    """Offers a few recipes, first those that share words with the request."""
    labels, topic = [recipe.label[language] for recipe in recipes()], set(request.topic)
    labels.sort(key=lambda label: -len(topic.intersection(Request(label).topic)))
    offers = "\n".join(f"- {label}" for label in labels[:_MOST_OFFERS])
    return _needs_model(say("worker.no_recipe", language, recipes=offers, count=len(labels)), language)


async def _amend(job: Assignment, key: str, earlier: Draft, request: Request) -> tuple[Draft, str]:
    """Rules apply what they can for free, and a model the rest. The remark is empty when nothing was applied."""
    language = job.language
    if job.brain != "rule":
        draft, done, asks_more = apply(earlier, request, language)
        # New code of the person's is reviewed first as it is.
        if asks_more and not request.code:
            changed = await model.change(job, key, draft, request.prose)
            if changed.code != draft.code:
                done.append(say("worker.model_changed", language))
                remark = say("worker.changed", language, done="; ".join(done))
                return await disputes.with_tests(job, f"{key}-tests", changed), remark
    return amend(earlier, request, language)


def _not_applied(job: Assignment, draft: Draft) -> str:
    if job.brain == "rule":
        return say("worker.cannot_apply", job.language, name=_main_function(draft))
    return say("worker.model_same", job.language)


def _stop(state: Work, job: Assignment, draft: Draft | None, reason: str) -> Json:
    if job.brain == "rule":
        return _end(state, job, draft, _needs_model(reason, job.language))
    return _end(state, job, draft, f"{reason} {say('worker.try_again', job.language)}")


class Worker:
    def __init__(self, options: Options) -> None:
        self._options = options

    async def draft(self, state: Work, runtime: Runtime[Assignment]) -> Json:
        job = runtime.context
        order = _order(job)
        if job.brain_fell_back and not order.fallback_told and not await anext(job.earlier(), None):
            await job.say("fallback", say("worker.fell_back", job.language))
        if order.earlier and order.is_change:
            return await self._change(state, job, order.earlier)
        try:
            return await self._begin(state, job, order)
        except model.Unusable as problem:
            return _stop(state, job, None, str(problem))

    async def _begin(self, state: Work, job: Assignment, order: Order) -> Json:
        request, language = read(job.text), job.language
        if order.earlier and (request.code or not recipe_for(request)) and refers_to(request, order.earlier):
            draft, remark = await _amend(job, "follow-up", order.earlier, request)
            if remark or request.code or request.examples:
                return _next(draft, remark=remark)
            return _stop(state, job, draft, _not_applied(job, draft))
        if job.brain != "rule" and not request.code:
            return _next(await disputes.with_tests(job, "tests", await model.write(job, request, order.asked)))
        fresh = rule.write(request, language)
        return _next(fresh) if fresh else _end(state, job, None, _no_recipe(request, language))

    async def _change(self, state: Work, job: Assignment, earlier: Draft) -> Json:
        comment, language, advice = job.text, job.language, ""
        ask = say("worker.or_keep" if job.brain == "rule" else "worker.reword_or_keep", language)
        for asked in range(self._options.max_questions + 1):
            if asked:
                comment = await job.question(f"change-{asked}", f"{advice} {ask}")
            if earlier.passed and _KEEP.fullmatch(comment):
                return _end({**state, "remark": say("worker.kept", language)}, job, earlier)
            try:
                draft, remark = await _amend(job, f"change-{asked}", earlier, read(comment))
            except model.Unusable as problem:
                advice = str(problem)
                continue
            if remark:
                return _next(draft, remark=remark)
            advice = _not_applied(job, earlier)
        return _stop(state, job, earlier, advice)

    async def review(self, state: Work, runtime: Runtime[Assignment]) -> Json:
        job, draft = runtime.context, Draft.model_validate(state["current"])
        reviews, language = state.get("reviews", 0) + 1, job.language
        submission = Submission(code=draft.code, examples=submitted(draft), tests=draft.tests, language=language)
        task = await job.delegate(
            review.SKILL,
            f"review-{reviews}",
            fenced(draft.code, "python"),
            data=submission.model_dump(mode="json"),
            mark={"round": _order(job).reviews + reviews, "code": draft.code},
        )
        try:
            verdict = Verdict.model_validate(data_of(task) if task.state == "completed" else None)
        except ValidationError as error:
            raise Failure(say("worker.no_verdict", language, reason=last_words(task))) from error
        draft = draft.with_verdict(verdict)
        if draft.passed:
            return _end({**state, "reviews": reviews}, job, draft)
        return _next(draft, reviews=reviews)

    async def rework(self, state: Work, runtime: Runtime[Assignment]) -> Json:
        job, rejected = runtime.context, Draft.model_validate(state["current"])
        verdict, language, key = rejected.verdict, job.language, f"rework-{state['reviews']}"
        assert verdict
        reworks = state.get("reworks", 0) + 1
        capped = reworks > self._options.max_reworks
        # Settling a dispute is outside the cap. It ends: each one leaves fewer tests or uses the second opinion.
        failing = disputes.failing(rejected) if job.brain != "rule" else set()
        tried = bool(failing) and (capped or failing <= set(rejected.disputed))
        if tried and (settled := await disputes.settle(job, f"{key}-tests", rejected)):
            return _next(settled)
        if capped:
            return _end(state, job, rejected, say("worker.cap_reached", language, cap=self._options.max_reworks))
        draft = rule.repair(rejected, verdict, language)
        checks = {finding.check for finding in verdict.findings}
        # No example can help while the code has a fault that only its author can mend.
        if checks <= {*rule.MECHANICAL, "execution"} and (verdict.untested or verdict.unreadable):
            return await self._get_example(state, job, draft) | {"reworks": reworks}
        if job.brain != "rule" and not (checks <= rule.MECHANICAL and draft.code != rejected.code):
            draft = draft.model_copy(update={"disputed": tuple(sorted({*draft.disputed, *failing}))})
            try:
                draft = await model.fix(job, key, draft, verdict.text)
            except model.Unusable as problem:
                return _stop(state, job, draft, str(problem))
            if draft.code == rejected.code:
                settled = None if tried else await disputes.settle(job, f"{key}-tests", draft)
                return _next(settled) if settled else _stop(state, job, draft, say("worker.model_stuck", language))
            if "syntax" in checks:  # there was no signature to write tests for
                draft = await disputes.with_tests(job, f"{key}-first-tests", draft)
        if draft.code == rejected.code:
            key = "worker.recipe_differs" if draft.recipe else "worker.cannot_repair"
            return _stop(state, job, draft, say(key, language))
        return _next(draft, reworks=reworks)

    async def _get_example(self, state: Work, job: Assignment, draft: Draft) -> Json:
        for asked in range(self._options.max_questions):
            answer = await job.question(f"example-{state['reviews']}-{asked}", _ask(draft, asked, job.language))
            amended, remark = amend(draft, read(answer), job.language)
            if remark:
                return _next(amended)
        return _end(state, job, draft, say("worker.no_example", job.language, name=_main_function(draft)))


def _ask(draft: Draft, asked: int, language: Language) -> str:
    name = _main_function(draft)
    if asked:
        return say("worker.ask_again", language, name=name)
    if draft.verdict and draft.verdict.unreadable:
        return say("worker.ask_unreadable", language, name=name, examples=fenced("\n".join(draft.verdict.unreadable)))
    return say("worker.ask_example", language, name=name)


# LangGraph would send a plain function to a thread.
async def _review_unless_ended(state: Work) -> Literal["review", "__end__"]:
    return "__end__" if state.get("outcome") else "review"


async def _rework_unless_ended(state: Work) -> Literal["rework", "__end__"]:
    return "__end__" if state.get("outcome") else "rework"


@asynccontextmanager
async def agent(options: dict[str, Any]) -> AsyncIterator[Agent]:
    worker = Worker(Options.model_validate(options))
    builder = StateGraph(Work, context_schema=Assignment)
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
