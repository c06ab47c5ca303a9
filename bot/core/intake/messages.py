"""What a person's message means: a new request, an answer, a reply for later, a stop, or nothing."""

import secrets

from threadesk.bot.core.approvals import deadlines, replies
from threadesk.bot.core.intake import commands, listening, stopping
from threadesk.bot.core.runs import lifecycle, limits
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.events import Result
from threadesk.bot.model.records import Company, Prompt, QueuedReply, Run, Thread
from threadesk.bot.model.requests import Audience, Place, Request
from threadesk.bot.store.unit_of_work import UnitOfWork
from threadesk.config.catalogue import say


async def note_stop(unit: UnitOfWork, place: Place, user: str, typed_at: float) -> None:
    """Notes a stop, even if there is nothing to stop: the request that it means may be yet to arrive."""
    conversation = await unit.lock_conversation(place, user)
    thread = conversation.thread or _add_thread(unit, place, "unknown")
    unit.note_stop(thread.id, user, typed_at)


async def receive(unit: UnitOfWork, key: str, place: Place, request: Request, audience: Audience) -> Run | None:
    """Takes a message. Returns its run, or None for a redelivery, for talk not meant for the bot, or in a flood."""
    conversation = await unit.lock_conversation(place, request.user, key)
    await listening.note_speaker(unit, conversation, request.user)
    command = commands.meant(request, conversation)
    if not await listening.is_for_the_bot(unit, conversation, request, audience, is_command=command is not None):
        return None
    if not await unit.claim_input(key):
        return None
    is_busy = conversation.run is not None and not conversation.run.ended
    if request.is_empty and (is_busy or not request.quote_before):  # a bare mention in a thread says "look at this"
        raise Refusal("empty_request")
    limits.check_size(unit, request)
    is_first_message = place.root is None or key == place.thread_id
    thread = conversation.thread or _add_thread(unit, place, "none" if is_first_message else "unknown")
    if request.via.kind in ("intake", "bot") and not await _passes_intake_limit(unit, thread, request):
        return None
    run = conversation.run
    prompt = conversation.prompt
    if run and prompt and unit.now >= prompt.deadline:
        await deadlines.expire(unit, run)  # the clock is about to
        run = await unit.latest_run(thread.id, request.user)
        prompt = None

    # A stop makes its thread, so a new thread has none to look for.
    was_stopped = conversation.thread is not None and await stopping.was_stopped(unit, thread.id, request)
    if command == "cancel":
        if run is None:
            raise Refusal("nothing_to_stop")
        await lifecycle.stop(unit, run, request.user)
    elif run is None or run.ended:
        run = lifecycle.begin(unit, thread, request, key, after=run)
        if was_stopped:
            await lifecycle.stop(unit, run, request.user)
        await limits.check_new_run(unit, run)
    elif was_stopped:
        raise Refusal("overtaken_by_stop")
    else:
        await _add_to_open_run(unit, run, prompt, QueuedReply(key, unit.now, request))
    return run


def _add_thread(unit: UnitOfWork, place: Place, company: Company) -> Thread:
    thread_id = place.thread_id if place.root else secrets.token_hex(8)
    thread = Thread(thread_id, place.console, place.channel, place.root, company=company)
    unit.add(thread)
    return thread


async def _add_to_open_run(unit: UnitOfWork, run: Run, prompt: Prompt | None, reply: QueuedReply) -> None:
    if reply.request.via.kind == "shortcut":
        raise Refusal("intake.busy")  # it must not pass for an answer to the request under way
    if prompt:
        await replies.receive(unit, run, prompt, reply)
        return
    await limits.check_queue(unit, run)
    unit.enqueue(run, reply)
    unit.notice(run, "queued_behind_retry" if run.state == "stalled" else "queued", once=f"queued:{run.state}")


async def _passes_intake_limit(unit: UnitOfWork, thread: Thread, request: Request) -> bool:
    """Whether a message in an intake channel may start a task. A sender over the limit is told so once a minute."""
    intake = unit.config.channel(thread.channel).intake
    if intake is None or await limits.is_within_rate(unit, f"intake:{thread.channel}", intake.per_minute):
        return True
    if await limits.is_within_rate(unit, f"over:{thread.channel}:{request.via}:{request.user}", 1):
        # A run that ends as it begins, so that its answer is posted exactly once, like any other.
        run = lifecycle.add_run(unit, thread, request, unit.config.agents_in(thread.channel)[0], "rejected")
        unit.update(run, ended=unit.now)
        lifecycle.note_request(unit, run)
        unit.append(run, Result(say("intake.over_limit", run.language, limit=intake.per_minute)))
    return False
