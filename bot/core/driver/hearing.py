"""Works out which of a thread's messages a run's agent has yet to hear."""

import math

from threadesk.bot.core.console import Unheard
from threadesk.bot.model.records import Run
from threadesk.bot.model.secrets import asks_for_secret
from threadesk.bot.store.queries import Queries


async def unheard_by(queries: Queries, run: Run) -> Unheard:
    """An agent remembers by context. So another agent, another person's request or a fresh context hears it all."""
    others = [other for other in await queries.runs_in(run.thread_id) if other.id != run.id]
    heard = [other for other in others if _shares_context(other, run)]
    skipped = [(run.requester, typed, typed) for other in heard if (typed := other.request.typed_at)]
    for other in others:
        if other.prompt_id:
            skipped += await _times_of_secrets(queries, other)
    return Unheard(
        user=run.requester,
        after=max((float(other.request.quoted_until or 0) for other in heard), default=0),
        before=float(run.request.quote_before),
        skipped=tuple(skipped),
        wants_own_posts=not heard or len(heard) < len(others),
    )


def _shares_context(other: Run, run: Run) -> bool:
    was_sent = other.task_id is not None or other.state == "completed"
    is_same_talk = (other.agent, other.requester, other.context_id) == (run.agent, run.requester, run.context_id)
    return was_sent and is_same_talk and run.context_id is not None


async def _times_of_secrets(queries: Queries, run: Run) -> list[tuple[str, float, float]]:
    """What a person typed while they were asked for a secret may be that secret."""
    return [
        (run.requester, prompt.opened, prompt.decided_at or run.ended or math.inf)
        for prompt in await queries.prompts_of(run.id)
        if asks_for_secret(prompt.content)
    ]
