"""`/desk schedule`: add, list and remove recurring requests."""

import asyncio
import re
from dataclasses import replace

from threadesk.adapters.runtime.jsontext import Json, sanitized_text
from threadesk.bot.core.desk import LOOKUP_SECONDS, Desk
from threadesk.bot.core.intake import recurrence, timing
from threadesk.bot.core.intake.recurrence import BadSchedule
from threadesk.bot.core.intake.schedules import PER_PERSON
from threadesk.bot.core.intake.timing import Timing
from threadesk.bot.core.runs.routing import route
from threadesk.bot.model.records import Schedule
from threadesk.bot.model.requests import Place, Request
from threadesk.bot.present.sentences import Sentence
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.store import CONSOLE
from threadesk.bot.slack.text import escape
from threadesk.bot.slack.views.blocks import section, sentence, shorten, written
from threadesk.config.catalogue import Language

_COMMAND = re.compile(
    r"(?:schedules?|예약|스케줄)(?:\s+(?:help|도움말)|\s*(?P<list>list|ls|목록)"
    r"|\s*(?:add|추가|등록)(?P<add>\s.*|)|\s*(?:remove|delete|rm|삭제|제거|취소)(?P<remove>\s+\S+|))?",
    re.IGNORECASE | re.DOTALL,
)


def match_schedule_command(text: str) -> re.Match[str] | None:
    """None for a request that merely begins with the word, such as "schedule a meeting"."""
    return _COMMAND.fullmatch(text)


class ScheduleCommands:
    def __init__(self, desk: Desk, notices: Notices) -> None:
        self._desk = desk
        self._notices = notices
        desk.schedules.on_refused[CONSOLE] = self._tell_refused

    async def carry_out(
        self, command: re.Match[str], key: str, place: Place, sender: Recipient, language: Language
    ) -> None:
        if command["add"] is not None:
            await self._add(sanitized_text(command["add"]).strip(), key, place, sender, language)
        elif command["remove"] is not None:
            await self._remove(sanitized_text(command["remove"]).strip().strip("`*<>").lower(), sender, language)
        elif command["list"]:
            schedules = await self._desk.queries.schedules_of(sender.user)
            title = sentence("schedule.listed" if schedules else "schedule.none", language, count=len(schedules))
            self._notices.tell(sender, title, [_summary(schedule, language) for schedule in schedules])
        else:
            limits = {"minutes": recurrence.SHORTEST_MINUTES, "count": PER_PERSON}
            self._notices.tell(sender, sentence("schedule.help", language, **limits))

    async def _add(self, text: str, key: str, place: Place, sender: Recipient, language: Language) -> None:
        when, request_text = timing.parse(text)
        request = Request(user=sender.user, text=request_text)
        agent, _ = route(self._desk.config, place.channel, request)
        when = await self._checked(when, sender.user, agent, place.channel)
        schedule = await self._desk.schedules.add(key, place, request, when, language)
        if schedule:
            added = sentence("schedule.added", language, id=schedule.id)
            self._notices.tell(sender, added, [_summary(schedule, language)])

    async def _checked(self, when: Timing, user: str, agent: str, channel: str) -> Timing:
        """Asks Slack whether the person may, and for their zone, in time to store the schedule before the ack."""
        try:
            async with asyncio.timeout(LOOKUP_SECONDS):
                await self._desk.may_start(user, agent, channel)
                if when.zone:
                    return when
                person = await self._desk.directory.person(user)
        except TimeoutError:
            raise BadSchedule("unchecked") from None
        return replace(when, zone=timing.zone_named(person.timezone or "") or "UTC")

    async def _remove(self, schedule_id: str, sender: Recipient, language: Language) -> None:
        if not schedule_id:
            raise BadSchedule("no_id")
        removed = await self._desk.schedules.remove(schedule_id, sender.user)
        self._notices.tell(sender, sentence("schedule.removed", language, id=removed.id, request=removed.request))

    def _tell_refused(self, schedule: Schedule) -> None:
        text = sentence("schedule.refused", schedule.language, id=schedule.id)
        self._notices.tell(Recipient(schedule.owner), text, [_summary(schedule, schedule.language)])


def _summary(schedule: Schedule, language: Language) -> Json:
    where = "DM" if schedule.channel.startswith("D") else f"<#{schedule.channel}>"
    lines = [
        f"`{schedule.id}` · `{escape(shorten(schedule.words, 100))}` · {schedule.zone} · {where}",
        escape(shorten(schedule.request, 150)),
        sentence("schedule.next", language, when=schedule.due),
    ]
    if schedule.refusal:
        why = written(Sentence.of(schedule.refusal), language)
        lines.append(f"{sentence('schedule.last_refused', language)} {why}")
    return section("\n".join(lines))
