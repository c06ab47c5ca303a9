"""Recurring requests. A row says when it is due next, and firing is moving that time on."""

import json
import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import astuple, dataclass, fields

from threadesk.bot.core import intake, limits, recurrence
from threadesk.bot.core.change import Change
from threadesk.bot.core.ledger import Ledger
from threadesk.bot.core.records import Place, Request
from threadesk.bot.core.recurrence import BadSchedule, Timing
from threadesk.bot.core.refusal import Refusal
from threadesk.config.catalogue import Language

log = logging.getLogger(__name__)

PER_PERSON = 20
_RETRY_SECONDS = 60


@dataclass(slots=True)
class Schedule:
    id: str
    owner: str
    console: str
    channel: str
    request: str
    language: Language
    words: str
    rule: str
    zone: str
    created: float
    due: float
    refusal: str | None = None  # why its latest firing began nothing, as JSON

    @property
    def refused(self) -> Refusal | None:
        return Refusal(**json.loads(self.refusal)) if self.refusal else None


class Schedules:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        # By console. A refused firing has no thread to be told in.
        self.on_refused: dict[str, Callable[[Schedule], None]] = {}

    async def add(
        self, key: str, place: Place, request: Request, timing: Timing, language: Language
    ) -> Schedule | None:
        """None for a redelivery under the natural key `key`."""
        async with self._ledger.change() as change:
            if not await change.first_time(key):
                return None
            limits.check_size(change, request)
            await change.sql.lock(f"schedules:{request.user}")
            if len(await change.sql.all("SELECT id FROM schedules WHERE owner = ?", request.user)) >= PER_PERSON:
                raise BadSchedule("too_many", count=PER_PERSON)
            due = recurrence.next_firing(timing.rule, timing.zone, change.now, change.now)
            schedule = Schedule(
                *("", request.user, place.console, place.channel, request.text, language),
                *(timing.words, timing.rule, timing.zone, change.now, due),
            )
            names = [field.name for field in fields(schedule)]
            marks = ", ".join("?" * len(names))
            insert = f"INSERT INTO schedules ({', '.join(names)}) VALUES ({marks}) ON CONFLICT DO NOTHING"
            while not schedule.id or not await change.sql.run(insert, *astuple(schedule)):
                schedule.id = secrets.token_hex(3)  # short enough to type, so it may be taken
            change.alarms.append(due)
        return schedule

    async def of(self, owner: str) -> list[Schedule]:
        return await self._select("owner = ? ORDER BY created", owner)

    async def remove(self, schedule_id: str, owner: str) -> Schedule:
        async with self._ledger.change() as change:
            delete = "DELETE FROM schedules WHERE id = ? AND owner = ? RETURNING *"
            if row := await change.sql.one(delete, schedule_id, owner):
                return Schedule(**row)
        raise BadSchedule("not_found", id=schedule_id)

    async def sweep(self) -> None:
        """Fires what is due, and sets the alarm for what comes next."""
        now = time.time()
        for schedule in await self._select("due <= ? ORDER BY due", now):
            try:
                await self._fire(schedule)
            except Exception:  # it stays due, and holds up neither the others nor any deadline
                log.exception("schedule %s did not fire; next try in %d s", schedule.id, _RETRY_SECONDS)
                self._ledger.ring_by(now + _RETRY_SECONDS)
        for schedule in await self._select("due > ? ORDER BY due LIMIT 1", now):
            self._ledger.ring_by(schedule.due)

    async def _select(self, clauses: str, *args: object) -> list[Schedule]:
        rows = await self._ledger.database.all(f"SELECT * FROM schedules WHERE {clauses}", *args)
        return [Schedule(**row) for row in rows]

    async def _fire(self, schedule: Schedule) -> None:
        via = f"schedule:{schedule.id}"
        place = Place(schedule.console, schedule.channel, None)
        request = Request(user=schedule.owner, text=schedule.request, via=via)
        try:
            async with self._ledger.change() as change:
                if await _claim(change, schedule, None):
                    await intake.hear(change, f"{via}:{schedule.due}", place, request, "bot")
        except Refusal as refusal:  # which undid the claim too
            why = json.dumps({"say": refusal.say, **refusal.values}, default=str)
            async with self._ledger.change() as change:
                claimed = await _claim(change, schedule, why)
            if claimed and (tell := self.on_refused.get(schedule.console)):
                tell(claimed)


async def _claim(change: Change, schedule: Schedule, refusal: str | None) -> Schedule | None:
    """One sweep wins each due time. The next is counted from now, so missed firings collapse into this one."""
    due = recurrence.next_firing(schedule.rule, schedule.zone, max(change.now, schedule.due), schedule.created)
    update = "UPDATE schedules SET due = ?, refusal = ? WHERE id = ? AND due = ? RETURNING *"
    row = await change.sql.one(update, due, refusal, schedule.id, schedule.due)
    return Schedule(**row) if row else None
