"""`/desk schedule`: add, list and remove recurring requests."""

import asyncio
import re
from dataclasses import replace

from threadesk.adapters.runtime.jsontext import Json, sanitized_text
from threadesk.bot.core import recurrence
from threadesk.bot.core.orchestrator import CHECK_SECONDS, Orchestrator
from threadesk.bot.core.records import Place, Request
from threadesk.bot.core.recurrence import BadSchedule, Timing
from threadesk.bot.core.refusal import Refusal, key_of
from threadesk.bot.core.routing import route
from threadesk.bot.core.schedules import PER_PERSON, Schedule
from threadesk.bot.slack.inbound.messages import CONSOLE
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.text import escape
from threadesk.bot.slack.views.blocks import section, sentence, shorten
from threadesk.config.catalogue import Language

_ORDER = re.compile(
    r"(?:schedules?|예약|스케줄)(?:\s+(?:help|도움말)|\s*(?P<list>list|ls|목록)"
    r"|\s*(?:add|추가|등록)(?P<add>\s.*|)|\s*(?:remove|delete|rm|삭제|제거|취소)(?P<remove>\s+\S+|))?",
    re.IGNORECASE | re.DOTALL,
)


def order_in(text: str) -> re.Match[str] | None:
    """None for a request that merely begins with the word, such as "schedule a meeting"."""
    return _ORDER.fullmatch(text)


class ScheduleCommands:
    def __init__(self, desk: Orchestrator, private: Notices) -> None:
        self._desk, self._private = desk, private
        desk.schedules.on_refused[CONSOLE] = self._tell_refused

    async def obey(self, order: re.Match[str], key: str, place: Place, reader: Recipient, language: Language) -> None:
        if order["add"] is not None:
            await self._add(sanitized_text(order["add"]).strip(), key, place, reader, language)
        elif order["remove"] is not None:
            await self._remove(sanitized_text(order["remove"]).strip().strip("`*<>").lower(), reader, language)
        elif order["list"]:
            schedules = await self._desk.schedules.of(reader.user)
            title = sentence("schedule.listed" if schedules else "schedule.none", language, count=len(schedules))
            self._private.tell(reader, title, [_summary(schedule, language) for schedule in schedules])
        else:
            limits = {"minutes": recurrence.SHORTEST_MINUTES, "count": PER_PERSON}
            self._private.tell(reader, sentence("schedule.help", language, **limits))

    async def _add(self, text: str, key: str, place: Place, reader: Recipient, language: Language) -> None:
        try:
            timing, asked = recurrence.parse(text)
            request = Request(user=reader.user, text=asked)
            agent, _ = route(self._desk.config, place.channel, request)
            timing = await self._checked(timing, reader.user, agent, place.channel)
            if schedule := await self._desk.schedules.add(key, place, request, timing, language):
                added = sentence("schedule.added", language, id=schedule.id)
                self._private.tell(reader, added, [_summary(schedule, language)])
        except Refusal as refusal:
            self._private.tell(reader, _why(refusal, language))

    async def _checked(self, timing: Timing, user: str, agent: str, channel: str) -> Timing:
        """Asks Slack whether the person may, and for their zone, in time to store the schedule before the ack."""
        try:
            async with asyncio.timeout(CHECK_SECONDS):
                await self._desk.may_start(user, agent, channel)
                if timing.zone:
                    return timing
                person = await self._desk.directory.person(user)
        except TimeoutError:
            raise BadSchedule("unchecked") from None
        return replace(timing, zone=recurrence.zone_named(person.timezone or "") or "UTC")

    async def _remove(self, schedule_id: str, reader: Recipient, language: Language) -> None:
        if not schedule_id:
            self._private.tell(reader, sentence("schedule.no_id", language))
            return
        try:
            removed = await self._desk.schedules.remove(schedule_id, reader.user)
        except Refusal as refusal:
            self._private.tell(reader, _why(refusal, language))
        else:
            self._private.tell(reader, sentence("schedule.removed", language, id=removed.id, request=removed.request))

    def _tell_refused(self, schedule: Schedule) -> None:
        text = sentence("schedule.refused", schedule.language, id=schedule.id)
        self._private.tell(Recipient(schedule.owner), text, [_summary(schedule, schedule.language)])


def _why(refusal: Refusal, language: Language) -> str:
    key = f"schedule.{refusal.say}" if isinstance(refusal, BadSchedule) else key_of(refusal.say)
    return sentence(key, language, **refusal.values)


def _summary(schedule: Schedule, language: Language) -> Json:
    words = shorten(schedule.words, 100)
    where = "DM" if schedule.channel.startswith("D") else f"<#{schedule.channel}>"
    lines = [
        f"`{schedule.id}` · `{escape(words)}` · {schedule.zone} · {where}",
        escape(shorten(schedule.request, 150)),
        sentence("schedule.next", language, when=schedule.due),
    ]
    if refusal := schedule.refused:
        lines.append(f"{sentence('schedule.last_refused', language)} {_why(refusal, language)}")
    return section("\n".join(lines))
