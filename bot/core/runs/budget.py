"""Daily caps on model use, for each person and each channel."""

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.runs import lifecycle
from threadesk.bot.model.days import today
from threadesk.bot.model.events import Usage
from threadesk.bot.model.records import Run
from threadesk.bot.store.queries import Queries
from threadesk.bot.store.unit_of_work import UnitOfWork


def _subjects(run: Run) -> dict[str, str]:
    return {"person": run.requester, "channel": run.channel}


async def allowances(queries: Queries, run: Run) -> list[Json]:
    """What the run may still spend under each cap. Agents check it before each model call."""
    budgets = queries.config.budgets
    caps_by_scope = {"person": budgets.per_person, "channel": budgets.per_channel}
    found = []
    for scope, subject in _subjects(run).items():
        spent = await queries.spent(today(), scope, subject)
        for meter, cap in caps_by_scope[scope]:
            if cap:
                found.append({"scope": scope, "meter": meter, "cap": cap, "left": cap - spent[meter]})
    return found


async def spend(unit: UnitOfWork, run: Run, report_id: str, usage: Usage) -> None:
    """Counts an agent's report once, however often it is seen."""
    if await unit.append_once(run, usage, report_id):
        for scope, subject in _subjects(run).items():
            unit.add_spending(today(), scope, subject, usage)


async def enforce(unit: UnitOfWork, run: Run) -> None:
    """Stops a run that has overdrawn a cap, as it can when runs side by side were each told the same allowance."""
    for allowance in await allowances(unit, run):
        if allowance["left"] < 0:
            cap = f"{allowance['cap']:,.10g}"
            unit.notice(run, f"over_{allowance['scope']}_budget", meter=allowance["meter"], cap=cap)
            await lifecycle.cancel(unit, run, "rejected")
            return
