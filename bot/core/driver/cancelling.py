"""Cancels the task of a run that has ended here."""

import logging
from contextlib import suppress

from threadesk.adapters.a2a import reading
from threadesk.adapters.a2a.dialects import read_prompt
from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, PeerError, Refused
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.turn import PAUSES
from threadesk.adapters.a2a.types import Task
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.core.driver.progress import NewMessages
from threadesk.bot.core.driver.task_updates import TaskUpdate, apply_update
from threadesk.bot.core.runs import contexts, lifecycle
from threadesk.bot.model.records import Run
from threadesk.bot.store.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)


async def cancel_task(dispatcher: Dispatcher, peer: Peer | None, run: Run) -> None:
    """Cancels, and tells the thread if that did not work. An unreachable agent raises, so the job repeats."""
    task = None
    is_confirmed = True
    try:
        task = await _ask_to_cancel(dispatcher, peer, run)
    except Refused as error:
        log.warning("run %s: %s did not cancel: %s", run.id, run.agent, error)
        is_confirmed = error.code == TASK_NOT_FOUND
    except PeerError:
        async with dispatcher.unit_of_work() as unit:
            unit.notice(run, "cancel_pending", once="cancel_pending", agent=run.agent)
        raise
    async with dispatcher.unit_of_work() as unit:
        run = await unit.lock_run(run)
        unit.update(run, cancel_owed=False)
        if peer and task and task.id:
            await apply_update(unit, run, TaskUpdate(task, peer.interrupts, NewMessages().of(task)))
        await lifecycle.abandon_decision(unit, run)
        if task and task.state == "completed":
            unit.notice(run, "finished_anyway", agent=run.agent, text=reading.result(task))
        elif (task and task.state in PAUSES) or (not is_confirmed and await _was_left_paused(unit, run)):
            unit.notice(run, "delivery.still_paused", agent=run.agent)
        elif not is_confirmed or (task and not task.settled):
            unit.notice(run, "cancel_refused", agent=run.agent)


async def _was_left_paused(unit: UnitOfWork, run: Run) -> bool:
    prompt = await unit.prompt(run.prompt_id)
    return prompt is not None and prompt.state in ("expired", "void")


async def _ask_to_cancel(dispatcher: Dispatcher, peer: Peer | None, run: Run) -> Task | None:
    """Returns the task as it stands afterwards, or None if the agent was never sent one."""
    if not run.task_id and run.delivery in ("owed", "done"):
        return None
    if peer is None:
        raise Refused("it is no longer configured")
    task_id = run.task_id or await peer.withdraw(run.id, run.created)
    if not task_id:
        return None
    card = await peer.card()
    if run.context_id and not card.deduplicates:
        # It may have paused unseen since the stop, and a cancelled task no longer shows that.
        with suppress(Refused):
            await _abandon_context_if_paused(dispatcher, peer, run, await peer.get(task_id))
    await peer.cancel(task_id)
    task = await peer.get(task_id)
    await _abandon_context_if_paused(dispatcher, peer, run, task)
    return task


async def _abandon_context_if_paused(dispatcher: Dispatcher, peer: Peer, run: Run, task: Task) -> None:
    if task.state in PAUSES and read_prompt(task, peer.interrupts).blocks_context:
        async with dispatcher.unit_of_work() as unit:
            contexts.abandon(unit, await unit.lock_run(run))
