"""Recurring requests. A row says when it is due next, and firing is moving that time on."""

import logging
import secrets
import time
from collections.abc import Callable

from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.core.intake import messages, recurrence
from threadesk.bot.core.intake.recurrence import BadSchedule
from threadesk.bot.core.intake.timing import Timing
from threadesk.bot.core.runs import limits
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.records import Schedule
from threadesk.bot.model.requests import Place, Request, Via
from threadesk.bot.store.unit_of_work import UnitOfWork
from threadesk.config.catalogue import Language

log = logging.getLogger(__name__)

PER_PERSON = 20
_RETRY_SECONDS = 60


def _new_id() -> str:
    """Short enough to type, so it may be taken."""
    return secrets.token_hex(3)


class Schedules:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        # By console. A refused firing has no thread to be told in.
        self.on_refused: dict[str, Callable[[Schedule], None]] = {}

    async def add(
        self, key: str, place: Place, request: Request, timing: Timing, language: Language
    ) -> Schedule | None:
        """Stores a schedule. Returns None for a redelivery under the natural key `key`."""
        async with self._dispatcher.unit_of_work() as unit:
            if not await unit.claim_input(key):
                return None
            limits.check_size(unit, request)
            await unit.lock(f"schedules:{request.user}")
            if len(await unit.schedules_of(request.user)) >= PER_PERSON:
                raise BadSchedule("too_many", count=PER_PERSON)
            schedule = Schedule(
                id=_new_id(),
                owner=request.user,
                console=place.console,
                channel=place.channel,
                request=request.text,
                language=language,
                words=timing.words,
                rule=timing.rule,
                zone=timing.zone,
                created=unit.now,
                due=recurrence.next_firing(timing.rule, timing.zone, unit.now, unit.now),
            )
            while not await unit.add_schedule(schedule):
                schedule.id = _new_id()
        return schedule

    async def remove(self, schedule_id: str, owner: str) -> Schedule:
        async with self._dispatcher.unit_of_work() as unit:
            removed = await unit.remove_schedule(schedule_id, owner)
        if removed is None:
            raise BadSchedule("not_found", id=schedule_id)
        return removed

    async def sweep(self) -> None:
        """Fires what is due, and sets the alarm for what comes next."""
        now = time.time()
        for schedule in await self._dispatcher.queries.due_schedules(now):
            try:
                await self._fire(schedule)
            except Exception:  # it stays due, and holds up neither the others nor any deadline
                log.exception("schedule %s did not fire; next try in %d s", schedule.id, _RETRY_SECONDS)
                self._dispatcher.ring_by(now + _RETRY_SECONDS)
        upcoming = await self._dispatcher.queries.next_schedule(now)
        if upcoming:
            self._dispatcher.ring_by(upcoming.due)

    async def _fire(self, schedule: Schedule) -> None:
        place = Place(schedule.console, schedule.channel, None)
        request = Request(user=schedule.owner, text=schedule.request, via=Via("schedule", schedule.id))
        try:
            async with self._dispatcher.unit_of_work() as unit:
                if await _claim(unit, schedule, None):
                    await messages.receive(unit, f"{request.via}:{schedule.due}", place, request, "bot")
        except Refusal as refusal:  # which undid the claim too
            await self._note_refused(schedule, refusal)

    async def _note_refused(self, schedule: Schedule, refusal: Refusal) -> None:
        async with self._dispatcher.unit_of_work() as unit:
            claimed = await _claim(unit, schedule, refusal)
        tell = self.on_refused.get(schedule.console)
        if claimed and tell:
            tell(claimed)


async def _claim(unit: UnitOfWork, schedule: Schedule, refusal: Refusal | None) -> Schedule | None:
    """Wins a due time. The next is counted from now, so missed firings collapse into this one."""
    due = recurrence.next_firing(schedule.rule, schedule.zone, max(unit.now, schedule.due), schedule.created)
    return await unit.claim_firing(schedule, due, refusal)
