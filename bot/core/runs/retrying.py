"""Retry and Reopen."""

from threadesk.bot.core.runs import lifecycle
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.events import Retried
from threadesk.bot.model.records import Run
from threadesk.bot.model.requests import Request
from threadesk.bot.store.unit_of_work import UnitOfWork


async def retry(unit: UnitOfWork, run: Run, trouble: int, user: str) -> None:
    """Takes a stalled run up where it stood, or runs the request of a failed or expired one again."""
    if run.pruned:  # it would run without its files
        raise Refusal("retention.too_old")
    if run.state != "expired":  # which those who could have decided may reopen too
        lifecycle.check_is_requester(run, user)
    if not await _can_be_retried(unit, run):
        raise Refusal("nothing_to_retry")
    if not await unit.append_once(run, Retried(user, trouble), f"retry:{trouble}"):
        raise Refusal("nothing_to_retry")
    if run.ended:
        lifecycle.begin(unit, await unit.thread(run.thread_id), await _request_with_answers(unit, run), after=run)
        await unit.tally(run.requester, opens_run=True)  # it counts, but a button works at any limit
    else:
        lifecycle.resume(unit, run, delivery="retried" if run.delivery == "unsure" else run.delivery)


async def _can_be_retried(unit: UnitOfWork, run: Run) -> bool:
    if run.state not in ("failed", "expired"):
        return run.state == "stalled"
    latest = await unit.latest_run(run.thread_id, run.requester)
    return latest is not None and latest.ended is not None


async def _request_with_answers(unit: UnitOfWork, run: Run) -> Request:
    """The request, with what its sender went on to tell the agent in words."""
    prompts = await unit.prompts_of(run.id)
    signed_off = {prompt.content.signs_off for prompt in prompts if prompt.state == "taken" and prompt.is_approved}
    texts = [run.request.text]
    files = list(run.request.files)
    for prompt in prompts:
        was_held_back = prompt.state == "referred" and prompt.id not in signed_off
        if prompt.content.kind == "question" and prompt.answer and not was_held_back:
            texts.append(prompt.answer.text)
            files += prompt.reply.files if prompt.reply else ()
    return run.request.model_copy(update={"text": "\n\n".join(texts), "files": tuple(files)})
