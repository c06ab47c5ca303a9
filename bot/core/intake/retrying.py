"""Retry and Reopen."""

from threadesk.bot.core.approvals import replay
from threadesk.bot.core.runs import lifecycle
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.events import Retried
from threadesk.bot.model.records import Run
from threadesk.bot.store.unit_of_work import UnitOfWork


async def retry(unit: UnitOfWork, run: Run, trouble: int, user: str) -> None:
    """Takes a stalled run up where it stood, or runs the request of a failed or expired one again."""
    if run.pruned:  # it would run without its files
        raise Refusal("retention.too_old")
    if run.withdrawn:
        raise Refusal("request_deleted")
    if run.state != "expired":  # which those who could have decided may reopen too
        lifecycle.check_is_requester(run, user)
    if not await _can_be_retried(unit, run):
        raise Refusal("nothing_to_retry")
    if not await unit.append_once(run, Retried(user, trouble), f"retry:{trouble}"):
        raise Refusal("nothing_to_retry")
    if run.ended:
        await _run_again(unit, run, user)
        await unit.tally(run.requester, opens_run=True)  # it counts, but a button works at any limit
    else:
        lifecycle.resume(unit, run, delivery="retried" if run.delivery == "unsure" else run.delivery)


async def _can_be_retried(unit: UnitOfWork, run: Run) -> bool:
    if run.is_from_caller:
        return False
    if run.state not in ("failed", "expired"):
        return run.state == "stalled"
    latest = await unit.latest_run(run.thread_id, run.requester)
    return latest is not None and latest.ended is not None


async def _run_again(unit: UnitOfWork, run: Run, user: str) -> None:
    """Begins a new run of the same request, and says what it brings along."""
    answered = await replay.answered_prompts(unit, run)
    request = run.request.model_copy(update={"replay": answered})
    again = lifecycle.begin(unit, await unit.thread(run.thread_id), request, run.input_key, after=run)
    say = "replay.starts_over_with_answers" if await replay.has_words(unit, answered) else "replay.starts_over"
    unit.notice(again, say, user=user, agent=again.agent)
