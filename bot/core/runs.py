"""A run's life: begun, resumed, stalled, stopped, ended."""

import secrets

from threadesk.bot.core import contexts, limits
from threadesk.bot.core.change import Change
from threadesk.bot.core.records import Ask, Request, Run, RunState, Thread
from threadesk.bot.core.refusal import Refusal
from threadesk.bot.core.routing import route


async def begin(change: Change, thread: Thread, request: Request, *, after: Run | None = None) -> Run:
    """`after` is the run whose conversation this one continues."""
    agent, request = route(change.config, thread.channel, request, after.agent if after else None)
    held = thread.root is None
    run = Run(
        id=secrets.token_hex(8),
        thread_id=thread.id,
        console=thread.console,
        channel=thread.channel,
        requester=request.user,
        agent=agent,
        language=after.language
        if after and after.language != "en"
        else change.config.language_for(thread.channel, request.text),
        request=request,
        created=change.now,
        state="held" if held else "working",
        context_id=after.context_id if after and after.agent == agent else None,
        masks=after.masks if after and after.agent == agent else "",
        due=None if held else change.now + change.config.windows.response_seconds,
    )
    await change.add(run)
    await change.record(run, "request", user=request.user, text=request.text, via=request.via, agent=agent)
    if not held:
        change.drive(run)
    return run


async def resume(change: Change, run: Run, **values: object) -> None:
    """Hands the run to the agent, and starts the response window."""
    if run.awaits_sign_in:
        values["awaits_sign_in"] = 0
        change.sql.notify(run.id)
    await change.update(run, state="working", due=change.now + change.config.windows.response_seconds, **values)
    change.drive(run)


async def close(change: Change, run: Run, ask: Ask, state: str) -> None:
    await change.update(ask, state=state, private_text="")
    await change.record(run, "closed", prompt=ask.id, state=state)


async def settle_decision(change: Change, run: Run, *, taken: bool) -> None:
    """Closes the card of a decision that was on its way to the agent, if there is one."""
    ask = await change.ask(run.prompt_id)
    if ask and ask.state == "decided":
        await close(change, run, ask, "taken" if taken else "void")


async def end(change: Change, run: Run, state: RunState, **values: object) -> None:
    """The first queued reply becomes the next run, and the others wait for that one."""
    if run.awaits_sign_in:
        values["awaits_sign_in"] = 0
    if state != "completed":
        await contexts.abandon_if_blocked(change, run)
    await change.update(run, state=state, due=None, ended=change.now, **values)
    await change.record(run, "ended", state=state)
    following = None
    for key, request in await change.queued(run.id):
        if following:
            await change.queue(key, following, request)
        else:
            await change.dequeue(key)
            try:
                following = await begin(change, await change.thread(run.thread_id), request, after=run)
            except Refusal as refusal:
                await change.refusal(run, refusal)


async def cancel(change: Change, run: Run, state: RunState) -> None:
    """Ends the run here at once; the driver then cancels the agent's task."""
    ask = await change.ask(run.prompt_id)
    if ask and (ask.state == "open" or (ask.state == "decided" and run.delivery == "owed")):
        await close(change, run, ask, "expired" if state == "expired" else "void")
    await end(change, run, state, cancel_owed=1)
    change.drive(run)
    change.sql.notify(run.id)


def _own(run: Run, user: str) -> None:
    if user != run.requester:
        raise Refusal("not_yours", user=run.requester)


async def stop(change: Change, run: Run, user: str) -> None:
    _own(run, user)
    if run.ended:
        raise Refusal("already_ended")
    queued = await change.queued(run.id)
    for key, _ in queued:
        await change.dequeue(key)
    await change.notice(run, "stopped_with_queue" if queued else "stopped", user=user, count=len(queued))
    await cancel(change, run, "canceled")


async def stall(change: Change, run: Run, say: str, reason: str) -> None:
    await change.update(run, state="stalled", due=None)
    await change.record(run, "trouble", say=say, agent=run.agent, reason=reason)


async def _with_answers(change: Change, run: Run) -> Request:
    """The request, with what its sender went on to tell the agent in words."""
    asks = sorted(await change.asks_of(run.id), key=lambda ask: ask.opened)
    signed_off = {ask.prompt.signs_off for ask in asks if ask.state == "taken" and ask.answer and ask.answer.approved}
    questions = [ask for ask in asks if ask.prompt.kind == "question" and ask.answer]
    told = [ask for ask in questions if ask.state != "referred" or ask.id in signed_off]
    text = "\n\n".join([run.request.text, *(ask.answer.text for ask in told if ask.answer)])
    files = (*run.request.files, *(file for ask in told if ask.reply for file in ask.reply.files))
    return run.request.model_copy(update={"text": text, "files": files})


async def retry(change: Change, run: Run, trouble: int, user: str) -> None:
    """Takes a stalled run up where it stood, or runs the request of a failed or expired one again."""
    if run.state != "expired":  # which those who could have decided may reopen too
        _own(run, user)
    latest = await change.latest_run(run.thread_id, run.requester)
    usable = run.state == "stalled" or (run.state in ("failed", "expired") and latest and latest.ended)
    if not usable or not await change.record(run, "retried", once=f"retry:{trouble}", user=user, trouble=trouble):
        raise Refusal("nothing_to_retry")
    if run.ended:
        again = await begin(change, await change.thread(run.thread_id), await _with_answers(change, run), after=run)
        await limits.count(change, again, refusable=False)  # a button works at any limit
    else:
        await resume(change, run, delivery="done" if run.delivery == "done" else "owed")
