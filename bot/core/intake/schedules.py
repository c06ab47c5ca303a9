"""Recurring requests. A row says when it is due next, and firing is moving that time on."""

import logging
import secrets
import time
from collections.abc import Callable

from threadesk.bot.core.approvals import access
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.core.intake import messages, recurrence
from threadesk.bot.core.intake.recurrence import BadSchedule
from threadesk.bot.core.intake.timing import Timing
from threadesk.bot.core.runs import limits
from threadesk.bot.core.runs.routing import route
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

    async def check_room(self, request: Request) -> None:
        """Refuses now what `add` would refuse, so that nobody is asked to confirm in vain."""
        async with self._dispatcher.unit_of_work() as unit:
            await _check_room(unit, request)

    async def add(
        self, key: str, place: Place, request: Request, timing: Timing, language: Language, since: float | None = None
    ) -> Schedule | None:
        """Stores a schedule, unless one was stored under `key` before. An interval counts from `since`, or now."""
        async with self._dispatcher.unit_of_work() as unit:
            if not await unit.claim_input(key):
                return None
            await unit.lock(f"schedules:{request.user}")
            await _check_room(unit, request)
            created = since or unit.now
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
                created=created,
                due=recurrence.next_firing(timing.rule, timing.zone, unit.now, created),
            )
            while not await unit.add_schedule(schedule):
                schedule.id = _new_id()
        return schedule

    async def removable(self, schedule_id: str, user: str) -> Schedule:
        """The schedule, if it is this person's or they approve its agent's work in its channel."""
        schedule = await self._dispatcher.queries.schedule(schedule_id)
        if schedule and (schedule.owner == user or await self._is_approver(user, schedule)):
            return schedule
        raise BadSchedule("not_found", id=schedule_id)

    async def remove(self, schedule: Schedule) -> None:
        async with self._dispatcher.unit_of_work() as unit:
            removed = await unit.remove_schedule(schedule.id, schedule.owner)
        if removed is None:
            raise BadSchedule("not_found", id=schedule.id)

    async def _is_approver(self, user: str, schedule: Schedule) -> bool:
        config = self._dispatcher.config
        try:
            agent, _ = route(config, schedule.channel, Request(user=schedule.owner, text=schedule.request))
        except Refusal as refusal:  # it names an agent that the channel no longer allows
            agent = str(refusal.values["agent"])
        approvers = config.policy(agent, schedule.channel).named_approvers
        return await access.is_listed(self._dispatcher.directory, user, approvers)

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


async def _check_room(unit: UnitOfWork, request: Request) -> None:
    limits.check_size(unit, request)
    if len(await unit.schedules_of(request.user)) >= PER_PERSON:
        raise BadSchedule("too_many", count=PER_PERSON)


async def _claim(unit: UnitOfWork, schedule: Schedule, refusal: Refusal | None) -> Schedule | None:
    """Wins a due time. The next is counted from now, so missed firings collapse into this one."""
    due = recurrence.next_firing(schedule.rule, schedule.zone, max(unit.now, schedule.due), schedule.created)
    return await unit.claim_firing(schedule, due, refusal)
