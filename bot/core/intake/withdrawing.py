"""What becomes of a request whose message is deleted."""

from threadesk.bot.core.runs import lifecycle
from threadesk.bot.model.requests import Place
from threadesk.bot.store.unit_of_work import UnitOfWork


async def withdraw(unit: UnitOfWork, key: str, place: Place, *, with_thread: bool) -> None:
    """Stops the run that a message began, or takes the message out of its queue. `with_thread` stops every run."""
    await unit.lock(place.thread_id)
    await unit.claim_input(key)  # the message itself may be yet to arrive
    thread = await unit.thread_at(place)
    if thread is None:
        return
    await unit.lock(thread.id)
    for run in await unit.runs_in(thread.id):
        is_withdrawn = with_thread or run.input_key == key
        if is_withdrawn:
            unit.update(run, withdrawn=True)  # also when it has ended: its answer may be waiting for its turn
        if run.ended:
            continue
        for reply in await unit.queued_replies(run.id):
            if is_withdrawn or reply.key == key:
                unit.dequeue(reply)
        if is_withdrawn:
            unit.notice(run, "stopped_by_deletion", user=run.requester)
            await lifecycle.cancel(unit, run, "canceled")
