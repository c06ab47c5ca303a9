"""What a person's message means: a new request, an answer, a reply for later, or nothing."""

import secrets
from typing import Literal

from threadesk.bot.core import limits, replies, runs, throttle, window
from threadesk.bot.core.change import Change
from threadesk.bot.core.records import Place, Request, Run, Thread
from threadesk.bot.core.refusal import Refusal

# An aside reaches the bot, as in a DM, but begins by addressing someone else.
type Audience = Literal["bot", "aside", "thread", "others"]

_STOP_WORDS = frozenset({"stop", "cancel", "중지", "취소", "그만", "멈춰"})


async def hear(change: Change, key: str, place: Place, request: Request, audience: Audience) -> Run | None:
    """Returns the run that took the message; None for a redelivery, talk not meant for the bot, or a flood."""
    thread = await change.thread_at(place)
    run = await change.latest_run(thread.id, request.user) if thread else None
    ask = await change.ask(run.prompt_id) if run and run.state == "waiting" else None
    is_for_others = audience in ("aside", "others")
    if is_for_others and ask and ask.prompt.kind == "question":
        raise Refusal("addressed_to_someone")
    if audience == "others" or (audience == "thread" and run is None):
        return None
    if not await change.first_time(key):
        return None
    if not request.text and not request.files:
        raise Refusal("empty_request")
    limits.check_size(change, request)
    if thread is None:
        thread_id = place.thread_id if place.root else secrets.token_hex(8)
        thread = Thread(thread_id, place.console, place.channel, place.root)
        await change.add(thread)
    if request.via.partition(":")[0] in ("intake", "bot") and not await throttle.admit(change, thread, request):
        return None
    if run and ask and change.now >= ask.deadline:
        await window.expire(change, run)  # the clock is about to
        run = await change.latest_run(thread.id, request.user)
        ask = None
    if request.quote_before and run and (run.context_id or not run.ended):  # the agent has this conversation
        request = request.model_copy(update={"quote_before": ""})
    if request.via == "shortcut" and run and not run.ended:
        raise Refusal("intake.busy")  # it must not pass for an answer to the request under way
    if (
        run
        and not request.via
        and request.text.lower().rstrip(".!") in _STOP_WORDS
        and not (ask and replies.choice_named(ask, request.text))
    ):
        await runs.stop(change, run, request.user)
    elif run is None or run.ended:
        run = await runs.begin(change, thread, request, after=run)
        await limits.count(change, run)
    elif ask:
        await replies.receive(change, key, run, ask, request)
    else:
        await limits.check_queue(change, run)
        await change.queue(key, run, request)
        await change.notice(
            run, "queued_behind_retry" if run.state == "stalled" else "queued", once=f"queued:{run.state}"
        )
    return run
