"""A run's life: begun, resumed, stalled, stopped and ended."""

import secrets

from threadesk.bot.core.runs import contexts
from threadesk.bot.core.runs.routing import route
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.events import Ended, PromptClosed, Requested, Trouble
from threadesk.bot.model.records import Prompt, PromptState, Run, RunState, Thread
from threadesk.bot.model.requests import Request
from threadesk.bot.store.unit_of_work import UnitOfWork


def add_run(unit: UnitOfWork, thread: Thread, request: Request, agent: str, state: RunState, run_id: str = "") -> Run:
    """Stores a new run."""
    run = Run(
        id=run_id or secrets.token_hex(8),
        thread_id=thread.id,
        console=thread.console,
        channel=thread.channel,
        requester=request.user,
        agent=agent,
        language=unit.config.language_for(thread.channel, request.text),
        request=request,
        created=unit.now,
        state=state,
    )
    unit.add(run)
    return run


def note_request(unit: UnitOfWork, run: Run) -> None:
    """Writes a run's first row."""
    request = run.request
    unit.append(run, Requested(request.user, request.text, str(request.via), run.agent))


def begin(unit: UnitOfWork, thread: Thread, request: Request, key: str | None, *, after: Run | None = None) -> Run:
    """Starts a run for the input `key`. `after` is the run whose conversation it continues."""
    agent, request = route(unit.config, thread.channel, request, after.agent if after else None)
    run = add_run(unit, thread, request, agent, "working" if thread.root else "held")
    unit.update(run, input_key=key)
    unit.move_files(request, run)
    if after and after.language != "en":
        unit.update(run, language=after.language)
    if after and after.agent == agent:
        unit.update(run, context_id=after.context_id, masks=after.masks)
    note_request(unit, run)
    if thread.root:
        resume(unit, run)
    return run


def resume(unit: UnitOfWork, run: Run, **changes: object) -> None:
    """Hands the run to its agent, and starts the response window."""
    _stop_watching_sign_in(unit, run)
    unit.update(run, state="working", due=unit.now + unit.config.windows.response_seconds, **changes)
    unit.drive(run)


def stall(unit: UnitOfWork, run: Run, say: str, reason: str) -> None:
    """Makes the run wait for Retry."""
    unit.update(run, state="stalled", due=None)
    unit.append(run, Trouble(say, {"agent": run.agent, "reason": reason}))


def close_prompt(unit: UnitOfWork, run: Run, prompt: Prompt, state: PromptState) -> None:
    unit.update(prompt, state=state, private_text="")
    unit.append(run, PromptClosed(prompt.id, state))


async def settle_decision(unit: UnitOfWork, run: Run, state: PromptState) -> None:
    """Closes the prompt whose decision was on its way to the agent, if there is one."""
    prompt = await unit.prompt(run.prompt_id)
    if prompt and prompt.state == "decided":
        close_prompt(unit, run, prompt, state)


async def abandon_decision(unit: UnitOfWork, run: Run) -> None:
    """Closes a decision that will not be sent any more. It had no effect, unless a try may have arrived."""
    await settle_decision(unit, run, "void" if run.delivery == "owed" else "unknown")


async def end(unit: UnitOfWork, run: Run, state: RunState) -> None:
    """Puts the run in its last state, and starts what was queued behind it."""
    _stop_watching_sign_in(unit, run)
    if state != "completed":
        await contexts.abandon_if_blocked(unit, run)
        await _withdraw_children(unit, run)
    replies = await unit.queued_replies(run.id)
    unit.update(run, state=state, due=None, ended=unit.now)
    unit.append(run, Ended(state))
    following = None  # the first reply becomes the next run, and the others wait for that one
    for reply in replies:
        if following:
            unit.enqueue(following, reply)
            continue
        unit.dequeue(reply)
        try:
            following = begin(unit, await unit.thread(run.thread_id), reply.request, reply.key, after=run)
        except Refusal as refusal:
            unit.tell_refusal(run, refusal)


async def fail(unit: UnitOfWork, run: Run, say: str, text: str = "") -> None:
    """Ends the run with an offer to run its request again."""
    await abandon_decision(unit, run)
    unit.append(run, Trouble(say, {"agent": run.agent}, text))
    await end(unit, run, "failed")


async def cancel(unit: UnitOfWork, run: Run, state: RunState) -> None:
    """Ends the run here at once. Its job then cancels the agent's task."""
    prompt = await unit.prompt(run.prompt_id)
    if prompt:
        is_unsent = prompt.state == "decided" and run.delivery == "owed"
        if prompt.state == "open" or is_unsent:
            close_prompt(unit, run, prompt, "expired" if state == "expired" else "void")
    if run.is_from_caller:  # there is no task
        await end(unit, run, state)
        return
    unit.update(run, cancel_owed=True)
    await end(unit, run, state)
    unit.drive(run)
    unit.interrupt(run)


async def lapse(unit: UnitOfWork, run: Run) -> None:
    """Ends a caller's request whose approval was not collected in time."""
    prompt = await unit.prompt(run.prompt_id)
    unit.notice(run, "callers.not_collected", user=prompt.signers if prompt else (), agent=run.agent)
    await settle_decision(unit, run, "void")
    await end(unit, run, "expired")


async def stop(unit: UnitOfWork, run: Run, user: str) -> None:
    """Cancels a run at its requester's wish, together with the replies that wait for it."""
    check_is_requester(run, user)
    if run.ended:
        raise Refusal("already_ended")
    replies = await unit.queued_replies(run.id)
    for reply in replies:
        unit.dequeue(reply)
    unit.notice(run, "stopped_with_queue" if replies else "stopped", user=user, count=len(replies))
    await cancel(unit, run, "canceled")


async def _withdraw_children(unit: UnitOfWork, run: Run) -> None:
    """Closes what a run's agent has asked as a caller. Only a run that completes leaves that open."""
    if unit.config.caller(run.agent) and not run.is_from_caller:
        for child in await unit.open_children_of(run):
            await cancel(unit, child, "canceled")


def _stop_watching_sign_in(unit: UnitOfWork, run: Run) -> None:
    if run.awaits_sign_in:
        unit.update(run, awaits_sign_in=False)
        unit.interrupt(run)


def check_is_requester(run: Run, user: str) -> None:
    if user != run.requester:
        raise Refusal("not_yours", user=run.requester)
