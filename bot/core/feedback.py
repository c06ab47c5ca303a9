"""People's votes on results, for the audit trail and the metrics."""

from prometheus_client import Counter

from threadesk.adapters.runtime.metrics import REGISTRY
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.model.events import Voted
from threadesk.bot.model.records import Run
from threadesk.bot.store.queries import Queries

_LABELS = ["agent", "vote"]
_CAST = Counter("threadesk_votes_total", "Votes on results.", _LABELS, registry=REGISTRY)
_WITHDRAWN = Counter("threadesk_votes_withdrawn_total", "Votes that were changed later.", _LABELS, registry=REGISTRY)


async def vote(dispatcher: Dispatcher, run: Run, user: str, *, helpful: bool) -> None:
    """Each person has one vote on a run. Repeating it does nothing, and changing it withdraws the earlier one."""
    cast = Voted(user, helpful)
    async with dispatcher.unit_of_work() as unit:
        await unit.lock(run.thread_id)
        if await unit.find_run(run.id) is None:
            return  # retention has deleted it just now
        earlier = await _standing_vote(unit, run, user)
        if earlier == cast:
            return
        unit.append(run, cast)
    _CAST.labels(run.agent, _label(cast)).inc()
    _WITHDRAWN.labels(run.agent, _label(cast))  # begins at zero, so that it can be subtracted
    if earlier:
        _WITHDRAWN.labels(run.agent, _label(earlier)).inc()


async def _standing_vote(queries: Queries, run: Run, user: str) -> Voted | None:
    for entry in reversed(await queries.entries(run.thread_id, after=await queries.first_seq(run))):
        if entry.run_id == run.id and isinstance(entry.event, Voted) and entry.event.user == user:
            return entry.event
    return None


def _label(voted: Voted) -> str:
    return "up" if voted.helpful else "down"
