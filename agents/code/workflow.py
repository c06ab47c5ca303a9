"""The manager's workflow for Python functions: order one from the worker, and propose it once it has passed."""

from collections.abc import AsyncIterator

from pydantic import ValidationError

from threadesk.adapters.a2a.reading import fenced, last_words
from threadesk.adapters.a2a.types import Task
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.code.request import CodeRequest, read
from threadesk.agents.code.work import SKILL, Draft, Order, WorkResult
from threadesk.agents.host import Assignment, Failure, data_of
from threadesk.agents.manager.workflow import ManagerState, Proposal, end_task, reason_for, require_answer
from threadesk.agents.summary import Summary, summary_line
from threadesk.config.catalogue import Language, say


class FunctionWorkflow:
    """A `Workflow` for the skill `implement_function`."""

    skill = SKILL

    def read(self, text: str) -> CodeRequest:
        return read(text)

    async def earlier_work(self, newest_first: AsyncIterator[Task]) -> Json | None:
        """The newest code of a conversation. A task that was stopped or expired left only what the person sent."""
        async for task in newest_first:
            draft = data_of(task).get("draft")
            if draft:
                return Draft.model_validate(draft).model_dump(mode="json")
            sent = read("\n\n".join(message.text for message in task.history.values() if message.role == "user"))
            if sent.code:
                return Draft(code=sent.code, examples=sent.examples, pasted=sent.code).model_dump(mode="json")
        return None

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
        if task.state == "rejected":
            figures = f"\n\n{summary_line(summary, language)}" if summary.reviews or summary.calls else ""
            return end_task("rejected", last_words(task) + figures, update)
        if not work.draft or not work.draft.passed:
            return end_task("rejected", say("manager.not_passed", language))
        return {**update, "orders": orders + 1, "remark": work.remark}

    def propose(self, state: ManagerState) -> Proposal:
        language = state["language"]
        draft = Draft.model_validate(state["draft"])
        return Proposal(
            preface=[state["remark"], _about(draft, language)],
            body=fenced(draft.code, "python"),
            if_rejected=say("manager.rejected", language),
            data={"draft": state["draft"]},
            approved_data={"code": draft.code, "diff": draft.diff},
        )

    def revise(self, state: ManagerState, comment: str) -> str:
        """The comment alone, since the order carries the draft."""
        return comment


def _work_result(task: Task, language: Language) -> WorkResult:
    try:
        return WorkResult.model_validate(data_of(task))
    except ValidationError as error:
        raise Failure(say("manager.no_result", language)) from error


def _about(draft: Draft, language: Language) -> str:
    """Where the code came from, and what was done to it and to its tests."""
    parts = [_origin(draft, language)]
    if draft.dropped:
        parts.append(say("manager.dropped", language, failures=fenced("\n".join(draft.dropped))))
    diff = draft.diff
    if diff:
        parts += [fenced(diff, "diff"), say("manager.whole", language)]
    return "\n\n".join(parts)


def _origin(draft: Draft, language: Language) -> str:
    if draft.recipe:
        source = say("manager.recipe", language, label=draft.recipe)
    elif draft.by_model and not draft.pasted:
        return say("manager.by_model", language)
    else:
        source = say("manager.pasted", language)
    if draft.edits:
        return say("manager.edited", language, source=source, edits="; ".join(draft.edits))
    return say("manager.as_is", language, source=source)
