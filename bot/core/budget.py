"""Daily caps on model use, for each person and each channel. A day is a day in UTC."""

import time

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core import runs
from threadesk.bot.core.change import Change
from threadesk.bot.core.records import Run
from threadesk.bot.core.store import Store
from threadesk.config.budget import METERS

_MOST = 10**15  # in one report: past any cap, and far from overflowing a day's sum


def day(moment: float | None = None) -> str:
    """Today, or the day of a moment."""
    return time.strftime("%Y-%m-%d", time.gmtime(moment))


def _subjects(run: Run) -> dict[str, str]:
    return {"person": run.requester, "channel": run.channel}


async def spent_today(store: Store, scope: str, subject: str) -> Json:
    return await store.usage(day(), scope, subject) or {str(meter): 0 for meter in METERS}


async def limits(store: Store, run: Run) -> list[Json]:
    """What the run may still spend. Agents check it before each model call."""
    found = []
    for scope, subject in _subjects(run).items():
        spent = await spent_today(store, scope, subject)
        for meter, cap in getattr(store.config.budgets, f"per_{scope}"):
            if cap:
                found.append({"scope": scope, "meter": meter, "cap": cap, "left": cap - spent[meter]})
    return found


def _amount(value: object) -> float:
    return min(value, _MOST) if isinstance(value, int | float) and not isinstance(value, bool) and value > 0 else 0


async def spend(change: Change, run: Run, report_id: str, report: Json) -> None:
    amounts: dict[str, float] = {meter: _amount(report.get(meter)) for meter in METERS}
    if not await change.record(run, "usage", once=report_id, currency=str(report.get("currency", "")), **amounts):
        return
    for scope, subject in _subjects(run).items():
        await change.sql.run(
            "INSERT INTO usage (day, scope, subject, calls, tokens, cost) VALUES (?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (day, scope, subject) DO UPDATE SET calls = usage.calls + excluded.calls,"
            " tokens = usage.tokens + excluded.tokens, cost = usage.cost + excluded.cost",
            *(day(), scope, subject, *amounts.values()),
        )


async def enforce(change: Change, run: Run) -> None:
    """Runs side by side were each told the same allowance, so the one that overdraws it is stopped here."""
    for limit in await limits(change, run):
        if limit["left"] < 0:
            await change.notice(run, f"over_{limit['scope']}_budget", meter=limit["meter"], cap=f"{limit['cap']:,.10g}")
            await runs.cancel(change, run, "rejected")
            return
