"""An intake channel's rate limit. Its tally is kept among the inputs' keys, so it survives a restart."""

import secrets

from threadesk.adapters.jobs.periodic import MINUTE
from threadesk.bot.core.change import Change
from threadesk.bot.core.records import Request, Run, Thread
from threadesk.config.catalogue import say


async def admit(change: Change, thread: Thread, request: Request) -> bool:
    """Whether this message may start a task. A sender over the limit is told so once a minute."""
    intake = change.config.channel(thread.channel).intake
    if intake is None or await take(change, f"intake:{thread.channel}", intake.per_minute):
        return True
    if await take(change, f"over:{thread.channel}:{request.via}:{request.user}", 1):
        await _turn_away(change, thread, request, intake.per_minute)
    return False


async def take(change: Change, tally: str, most: int) -> bool:
    """Whether the tally had room for one more in the last minute."""

    def key(moment: float) -> str:  # sorts by time, so that counting reads only the last minute of the index
        return f"{tally}:{moment:018.6f}"

    await change.sql.lock(tally)
    count = "SELECT count(*) AS taken FROM inputs WHERE key > ? AND key < ?"
    [row] = await change.sql.all(count, key(change.now - MINUTE), key(change.now + MINUTE))
    return row["taken"] < most and await change.first_time(f"{key(change.now)}:{row['taken']}")


async def _turn_away(change: Change, thread: Thread, request: Request, limit: int) -> None:
    """A run that ends as it begins: its answer is then posted exactly once, like any other."""
    run = Run(
        id=secrets.token_hex(8),
        thread_id=thread.id,
        console=thread.console,
        channel=thread.channel,
        requester=request.user,
        agent=change.config.agents_in(thread.channel)[0],
        language=change.config.language_for(thread.channel, request.text),
        request=request,
        created=change.now,
        state="rejected",
        ended=change.now,
    )
    await change.add(run)
    await change.record(run, "request", user=request.user, text=request.text, via=request.via, agent=run.agent)
    await change.record(run, "result", text=say("intake.over_limit", run.language, limit=limit))
