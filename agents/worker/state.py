"""The worker's state, and the updates with which a node goes on or ends the task."""

from threadesk.adapters.a2a.reading import fenced
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.code.work import Draft, Order, WorkResult
from threadesk.agents.host import Assignment, State
from threadesk.agents.summary import Summary
from threadesk.agents.worker import wording
from threadesk.config.catalogue import say


class WorkerState(State, total=False):
    """What the worker knows of a task. The keys are stored in checkpoints, so they must not be renamed."""

    current: Json  # the Draft
    remark: str
    reviews: int
    reworks: int  # those that count towards the cap


def order_of(job: Assignment) -> Order:
    return Order.model_validate(job.data)


def current_draft(state: WorkerState) -> Draft:
    return Draft.model_validate(state["current"])


def go_on(draft: Draft, **more: object) -> Json:
    """Passes the draft to the next node."""
    return {"current": draft.model_dump(mode="json"), **more}


def finish(state: WorkerState, job: Assignment, draft: Draft | None, refusal: str = "") -> Json:
    """Ends the task. It is the only way out for code, so that none is delivered without the reviewer's pass."""
    reviews = state.get("reviews", 0)
    reworks = reviews if order_of(job).is_change else max(reviews - 1, 0)
    summary = Summary(reworks=reworks, reviews=reviews, brain=job.brain)
    data = WorkResult(draft=draft, summary=summary, remark=state.get("remark", "")).model_dump(mode="json")
    if draft and draft.passed and not refusal:
        return {"outcome": {"state": "completed", "text": fenced(draft.code, "python"), "data": data}}
    return {"outcome": {"state": "rejected", "text": refusal, "data": data}}


def reply(state: WorkerState, job: Assignment, draft: Draft | None, words: str) -> Json:
    """Ends the task with words alone. Nothing went wrong, and there is nothing to approve."""
    summary = Summary(reviews=state.get("reviews", 0), brain=job.brain)
    data = WorkResult(draft=draft, summary=summary, reply=words).model_dump(mode="json")
    return {"outcome": {"state": "completed", "text": words, "data": data}}


def with_pending(draft: Draft | None, text: str) -> Draft:
    """The draft with a message that could not be taken in yet, for the next one to build on."""
    draft = draft or Draft(code="")
    return draft.model_copy(update={"pending": (*draft.pending, text)})


def give_up(state: WorkerState, job: Assignment, draft: Draft | None, reason: str) -> Json:
    """Ends the task as rejected, with what the person can do next."""
    if job.brain == "rule":
        return finish(state, job, draft, wording.needs_model(reason, job.language))
    return finish(state, job, draft, f"{reason} {say('worker.try_again', job.language)}")
