"""The manager's workflow for Python functions: order one from the worker, and propose it once it has passed."""

from collections.abc import AsyncIterator

from pydantic import ValidationError

from threadesk.adapters.a2a.reading import last_words
from threadesk.adapters.a2a.types import Task
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.code import proposal
from threadesk.agents.code.earlier import newest_draft
from threadesk.agents.code.request import CodeRequest, read
from threadesk.agents.code.work import SKILL, Draft, Order, WorkResult
from threadesk.agents.host import Assignment, Failure, data_of
from threadesk.agents.manager.workflow import ManagerState, Proposal, end_task, reason_for, reply, require_answer
from threadesk.agents.summary import Summary, summary_line
from threadesk.config.catalogue import Language, say


class FunctionWorkflow:
    """A `Workflow` for the skill `implement_function`."""

    skill = SKILL

    def read(self, text: str) -> CodeRequest:
        return read(text)

    def abilities(self, job: Assignment, language: Language) -> str:
        writing = say("manager.writes_by_rule" if job.brain == "rule" else "manager.writes_by_model", language)
        return say("manager.abilities", language, writing=writing)

    async def earlier_work(self, newest_first: AsyncIterator[Task]) -> Json | None:
        draft = await newest_draft(newest_first)
        return draft.model_dump(mode="json") if draft else None

    async def order(self, state: ManagerState, job: Assignment) -> Json:
        language = state["language"]
        orders = state.get("orders", 0)
        summary = Summary.model_validate(state.get("summary", {}))
        order = Order(
            earlier=Draft.model_validate(state["draft"]) if state["draft"] else None,
            is_change=orders > 0,
            asked=tuple(state.get("asked", ())),
            fallback_told=job.brain_fell_back,
            reviews=summary.reviews,
            language=language,
        )
        task = await job.delegate(SKILL, f"order-{orders}", state["words"], data=order.model_dump(mode="json"))
        require_answer(task, language)
        if task.state == "rejected" and "summary" not in data_of(task):  # as at a budget's cap
            return end_task("rejected", reason_for(task, language))
        work = _work_result(task, language)
        summary = summary.plus(work.summary).with_usage(await job.usage())
        update = {"draft": work.draft.model_dump(mode="json") if work.draft else None, "summary": summary.model_dump()}
        if work.reply:
            return reply(work.reply, update)
        if task.state == "rejected" and state.get("may_be_talk") and _did_nothing(summary):
            return reply(say("manager.small_talk", language))
        if task.state == "rejected":
            figures = f"\n\n{summary_line(summary, language)}" if summary.reviews or summary.calls else ""
            return end_task("rejected", last_words(task) + figures, update)
        if not work.draft or not work.draft.passed:
            return end_task("rejected", say("manager.not_passed", language))
        return {**update, "orders": orders + 1, "remark": work.remark}

    def propose(self, state: ManagerState) -> Proposal:
        draft = Draft.model_validate(state["draft"])
        return proposal.propose(draft, state["remark"], {"draft": state["draft"]}, state["language"])

    def revise(self, state: ManagerState, comment: str) -> str:
        """The comment alone, since the order carries the draft."""
        return comment


def _work_result(task: Task, language: Language) -> WorkResult:
    try:
        return WorkResult.model_validate(data_of(task))
    except ValidationError as error:
        raise Failure(say("manager.no_result", language)) from error


def _did_nothing(summary: Summary) -> bool:
    """Whether the worker's rules found nothing to act on. A model's "no" has a reason that the person should read."""
    return summary.brain == "rule" and not summary.reviews
