"""The manager: interpret, delegate, and ask the person for the final word."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Literal

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from pydantic import NonNegativeInt, PositiveInt, ValidationError

from threadesk.adapters.a2a.reading import fenced, last_words
from threadesk.adapters.a2a.types import Json
from threadesk.agents import work
from threadesk.agents.host import Agent, Assignment, Failure, Skill, State, data_of
from threadesk.agents.manager.interpret import is_thanks, is_vague, last_draft, opened_in_korean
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
    draft: Json | None
    orders: int
    summary: Json
    remark: str


def summary_line(summary: Summary, language: Language) -> str:
    cost = f"{summary.cost:.6f}".rstrip("0").rstrip(".")
    key = "manager.summary" if summary.cost else "manager.summary_free"
    return say(key, language, **summary.model_dump() | {"cost": cost})


def _origin(draft: Draft, language: Language) -> str:
    source = say("manager.recipe", language, label=draft.recipe) if draft.recipe else say("manager.pasted", language)
    if draft.edits:
        return say("manager.edited", language, source=source, edits="; ".join(draft.edits))
    return say("manager.as_is", language, source=source)


def _end(state: str, text: str, data: Json | None = None) -> Json:
    return {"outcome": {"state": state, "text": text, "data": data or {}}}


class Manager:
    def __init__(self, options: Options) -> None:
        self._options = options

    async def interpret(self, state: Desk, runtime: Runtime[Assignment]) -> Json:
        job = runtime.context
        words, tasks = job.message.text, await job.earlier()
        earlier = last_draft(tasks)
        # A follow-up of bare code shows no language of its own.
        language = "ko" if opened_in_korean(tasks) else job.language
        for asked in range(self._options.max_questions + 1):
            if len(words) > self._options.max_request_chars:
                return _end("rejected", say("manager.too_long", language, limit=self._options.max_request_chars))
            request = read(words)
            if is_thanks(request) and not asked:
                return _end("completed", say("manager.welcome", language))
            if not is_vague(request, follows=earlier is not None):
                return {"words": words, "language": language, "draft": earlier and earlier.model_dump(mode="json")}
            if asked < self._options.max_questions:
                key = "manager.ask_again" if asked else "manager.ask_code" if request.examples else "manager.ask"
                answer = await job.question(f"vague-{asked}", say(key, language))
                words = "\n\n".join((answer, *request.examples))
                language = "ko" if language_of(answer) == "ko" else language
        return _end("rejected", say("manager.still_vague", language))

    async def delegate(self, state: Desk, runtime: Runtime[Assignment]) -> Json:
        language, orders = state["language"], state.get("orders", 0)
        summary = Summary.model_validate(state.get("summary", {}))
        earlier = Draft.model_validate(state["draft"]) if state["draft"] else None
        order = Order(earlier=earlier, is_change=orders > 0, reviews=summary.reviews, language=language)
        task = await runtime.context.delegate(
            work.SKILL, f"order-{orders}", state["words"], data=order.model_dump(mode="json")
        )
        if task.state not in ("completed", "rejected"):
            raise Failure(last_words(task) or say("manager.no_result", language))
        try:
            delivery = Delivery.model_validate(data_of(task))
        except ValidationError as error:
            raise Failure(say("manager.no_result", language)) from error
        summary = summary.plus(delivery.summary)
        news = {"draft": delivery.draft and delivery.draft.model_dump(mode="json"), "summary": summary.model_dump()}
        if task.state == "rejected":
            figures = f"\n\n{summary_line(summary, language)}" if summary.reviews else ""
            return _end("rejected", last_words(task) + figures, news)
        if not (delivery.draft and delivery.draft.passed):
            return _end("rejected", say("manager.not_passed", language))
        return {**news, "orders": orders + 1, "remark": delivery.remark}

    async def approve(self, state: Desk, runtime: Runtime[Assignment]) -> Json:
        language, draft = state["language"], Draft.model_validate(state["draft"])
        code, line = fenced(draft.code, "python"), summary_line(Summary.model_validate(state["summary"]), language)
        text = "\n\n".join(filter(None, (state["remark"], _origin(draft, language), code, line)))
        approved, comment = await runtime.context.approval(f"approval-{state['orders']}", text)
        data = {"summary": state["summary"], "draft": state["draft"]}
        if approved:
            return _end("completed", f"{code}\n\n{line}", {**data, "code": draft.code})
        if not comment.strip():
            return _end("rejected", say("manager.rejected", language), data)
        if len(comment) > self._options.max_request_chars:
            return _end("rejected", say("manager.too_long", language, limit=self._options.max_request_chars), data)
        return {"words": comment}


def _to_delegate(state: Desk) -> Literal["delegate", "__end__"]:
    return "__end__" if state.get("outcome") else "delegate"


def _to_approve(state: Desk) -> Literal["approve", "__end__"]:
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
