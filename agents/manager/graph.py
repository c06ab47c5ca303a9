"""The manager: interpret, delegate, and ask the person for the final word."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from typing import Any, Literal

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from pydantic import NonNegativeInt, PositiveInt, ValidationError

from threadesk.adapters.a2a.reading import fenced, last_words, result
from threadesk.adapters.a2a.types import Task
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents import work
from threadesk.agents.host import Agent, Assignment, Failure, Skill, State, data_of
from threadesk.agents.manager import routing
from threadesk.agents.manager.interpret import is_thanks, last_draft, opened_in_korean
from threadesk.agents.manager.wording import about, summary_line
from threadesk.agents.request import read
from threadesk.agents.work import Delivery, Draft, Order, Summary
from threadesk.config.catalogue import Language, language_of, say
from threadesk.config.files import Section


class Options(Section):
    max_questions: NonNegativeInt = 2
    max_request_chars: PositiveInt = 100_000


class Desk(State, total=False):
    language: Language
    words: str  # the person's, for the worker
    skill: str
    asked: list[str]
    answer: str  # of a delegate with another skill than the worker's
    draft: Json | None
    files: list[Json]  # of an answer
    orders: int
    summary: Json
    remark: str


async def _with_usage(job: Assignment, summary: Summary) -> Summary:
    return summary.model_copy(update=asdict(await job.usage()))


def _ended(task: Task, language: Language) -> Task:
    if task.state not in ("completed", "rejected"):
        raise Failure(last_words(task) or say("manager.no_result", language))
    return task


def _end(state: str, text: str, data: Json | None = None) -> Json:
    return {"outcome": {"state": state, "text": text, "data": data or {}}}


class Manager:
    def __init__(self, options: Options) -> None:
        self._options = options

    async def interpret(self, state: Desk, runtime: Runtime[Assignment]) -> Json:
        job = runtime.context
        words, first = job.text, await anext(job.earlier(), None)
        earlier, turns = None, [words]
        # A follow-up of bare code shows no language of its own.
        language = "ko" if first and opened_in_korean(first) else job.language
        if job.brain_fell_back and not first:
            await job.say("fallback", say("worker.fell_back", language))
        for asked in range(self._options.max_questions + 1):
            if len(words) > self._options.max_request_chars:
                return _end("rejected", say("manager.too_long", language, limit=self._options.max_request_chars))
            request = read(words)
            if is_thanks(request) and not asked:
                return _end("completed", say("manager.welcome", language))
            if first and not asked:
                earlier = await last_draft(job.earlier(newest_first=True))
            may_ask = asked < self._options.max_questions
            choice = await routing.route(job, request, turns, language, follows=earlier is not None, may_ask=may_ask)
            if choice.skill == routing.NO_SKILL:
                offers = ", ".join(skill.name for skill in await job.skills())
                return _end("rejected", say("manager.no_skill", language, skills=offers))
            if choice.skill:
                draft = earlier and earlier.model_dump(mode="json")
                questions = turns[1::2] if job.brain != "rule" else []
                return {"words": words, "language": language, "draft": draft, "skill": choice.skill, "asked": questions}
            if may_ask:
                key = "manager.ask_again" if asked else "manager.ask_code" if request.examples else "manager.ask"
                question = choice.question or say(key, language)
                answer = await job.question(f"vague-{asked}", question)
                # The answer to a model's question adds to the request; that to a stock question replaces it.
                words = "\n\n".join((words, answer) if choice.question else (answer, *request.examples))
                turns += [question, answer]
                language = "ko" if language_of(answer) == "ko" else language
        return _end("rejected", say("manager.still_vague", language))

    async def delegate(self, state: Desk, runtime: Runtime[Assignment]) -> Json:
        job, language, orders = runtime.context, state["language"], state.get("orders", 0)
        if state.get("skill", work.SKILL) != work.SKILL:
            return await self._hand_over(state, job)
        summary = Summary.model_validate(state.get("summary", {}))
        order = Order(
            earlier=Draft.model_validate(state["draft"]) if state["draft"] else None,
            is_change=orders > 0,
            asked=tuple(state.get("asked", ())),
            fallback_told=job.brain_fell_back,
            reviews=summary.reviews,
            language=language,
        )
        task = await job.delegate(work.SKILL, f"order-{orders}", state["words"], data=order.model_dump(mode="json"))
        if _ended(task, language).state == "rejected" and "summary" not in data_of(task):  # as at a budget's cap
            return _end("rejected", last_words(task) or say("manager.no_result", language))
        try:
            delivery = Delivery.model_validate(data_of(task))
        except ValidationError as error:
            raise Failure(say("manager.no_result", language)) from error
        summary = await _with_usage(job, summary.plus(delivery.summary))
        news = {"draft": delivery.draft and delivery.draft.model_dump(mode="json"), "summary": summary.model_dump()}
        if task.state == "rejected":
            figures = f"\n\n{summary_line(summary, language)}" if summary.reviews or summary.calls else ""
            return _end("rejected", last_words(task) + figures, news)
        if not (delivery.draft and delivery.draft.passed):
            return _end("rejected", say("manager.not_passed", language))
        return {**news, "orders": orders + 1, "remark": delivery.remark}

    async def _hand_over(self, state: Desk, job: Assignment) -> Json:
        """Work for any other skill goes as text and files, and comes back so."""
        language, orders = state["language"], state.get("orders", 0)
        quoted = "" if job.quoted in state["words"] else job.quoted  # the rule brain's words leave it out
        task = await job.delegate(state["skill"], f"order-{orders}", state["words"], files=job.files, quoted=quoted)
        task = _ended(task, language)
        if task.state == "rejected":
            return _end("rejected", last_words(task) or say("manager.no_result", language))
        files = [part.file for artifact in task.artifacts.values() for part in artifact.parts if part.file]
        names = fenced("\n".join(file.name for file in files)) if files else ""
        if not (answer := "\n\n".join(filter(None, (result(task), names)))):
            raise Failure(say("manager.no_result", language))
        summary = await _with_usage(job, Summary(reworks=orders, brain=job.brain))
        kept = [{key: value for key, value in asdict(file).items() if value is not None} for file in files]
        return {"answer": answer, "files": kept, "summary": summary.model_dump(), "orders": orders + 1}

    async def approve(self, state: Desk, runtime: Runtime[Assignment]) -> Json:
        language, answer = state["language"], state.get("answer")
        data: Json = {"summary": state["summary"]}
        if answer:
            preface, body, made = [say("manager.not_reviewed", language, skill=state["skill"])], answer, {}
        else:
            draft = Draft.model_validate(state["draft"])
            preface, body = [state["remark"], about(draft, language)], fenced(draft.code, "python")
            made = {"code": draft.code, "diff": draft.diff}
            data["draft"] = state["draft"]
        body += f"\n\n{summary_line(Summary.model_validate(state['summary']), language)}"
        text = "\n\n".join(filter(None, (*preface, body)))
        approved, comment = await runtime.context.approval(f"approval-{state['orders']}", text)
        if approved:
            return {"outcome": {"text": body, "data": data | made, "files": state.get("files", [])}}
        if not comment.strip():
            return _end("rejected", say("manager.answer_rejected" if answer else "manager.rejected", language), data)
        if len(comment) > self._options.max_request_chars:
            return _end("rejected", say("manager.too_long", language, limit=self._options.max_request_chars), data)
        if answer:  # each order is a new task, and the delegate may remember nothing
            comment = say("manager.revise", language, request=state["words"], answer=answer, comment=comment)
        return {"words": comment}


# LangGraph would send a plain function to a thread.
async def _to_delegate(state: Desk) -> Literal["delegate", "__end__"]:
    return "__end__" if state.get("outcome") else "delegate"


async def _to_approve(state: Desk) -> Literal["approve", "__end__"]:
    return "__end__" if state.get("outcome") else "approve"


@asynccontextmanager
async def agent(options: dict[str, Any]) -> AsyncIterator[Agent]:
    manager = Manager(Options.model_validate(options))
    builder = StateGraph(Desk, context_schema=Assignment)
    for node in (manager.interpret, manager.delegate, manager.approve):
        builder.add_node(node.__name__, node)
    builder.add_edge(START, "interpret")
    builder.add_conditional_edges("interpret", _to_delegate)
    builder.add_conditional_edges("delegate", _to_approve)
    builder.add_conditional_edges("approve", _to_delegate)
    yield Agent(
        description="Takes a request for a Python function, has it written and reviewed, and asks for approval.",
        skills=[Skill("manage_request", "Manage a request", "Turns a request into a reviewed, approved function.")],
        graph=builder,
    )
