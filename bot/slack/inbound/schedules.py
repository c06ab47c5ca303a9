"""`/desk schedule`: add, list and remove recurring requests."""

import asyncio
import re

from threadesk.adapters.runtime.jsontext import sanitized_text
from threadesk.bot.core.desk import LOOKUP_SECONDS, Desk
from threadesk.bot.core.intake import recurrence, timing
from threadesk.bot.core.intake.recurrence import BadSchedule
from threadesk.bot.core.intake.schedules import PER_PERSON
from threadesk.bot.model.errors import LookupFailed
from threadesk.bot.model.records import Schedule
from threadesk.bot.model.requests import Place
from threadesk.bot.slack.inbound.schedule_drafts import ScheduleDrafts
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.store import CONSOLE
from threadesk.bot.slack.text import literal
from threadesk.bot.slack.views.blocks import sentence
from threadesk.bot.slack.views.schedules import summary
from threadesk.config.catalogue import Language

_COMMAND = re.compile(
    r"(?:schedules?|예약|스케줄)(?:\s+(?:help|도움말)|\s*(?P<list>list|ls|목록)"
    r"|\s*(?:add|추가|등록)(?P<add>\s.*|)|\s*(?:remove|delete|rm|삭제|제거|취소)(?P<remove>\s+\S+|)"
    r"|\s+(?:(?:create|new|set)\s+)?(?P<without_add>.+))?",
    re.IGNORECASE | re.DOTALL,
)


def match_schedule_command(text: str) -> re.Match[str] | None:
    """None for a request that merely begins with the word, such as "schedule a meeting"."""
    command = _COMMAND.fullmatch(text)
    if command and command["without_add"] and not timing.begins_with_timing(command["without_add"]):
        return None
    return command


class ScheduleCommands:
    def __init__(self, desk: Desk, notices: Notices) -> None:
        self._desk = desk
        self._notices = notices
        self._drafts = ScheduleDrafts(desk, notices)
        desk.schedules.on_refused[CONSOLE] = self._tell_refused

    async def carry_out(
        self, command: re.Match[str], key: str, place: Place, sender: Recipient, language: Language
    ) -> None:
        if command["add"] is not None:
            await self._drafts.propose(sanitized_text(command["add"]).strip(), key, place.channel, sender, language)
        elif command["without_add"]:
            rest = sanitized_text(command["without_add"])
            self._notices.tell(sender, sentence("schedule.without_add", language), literal(rest))
        elif command["remove"] is not None:
            await self._remove(sanitized_text(command["remove"]).strip().strip("`*<>").lower(), sender, language)
        elif command["list"]:
            schedules = await self._desk.queries.schedules_of(sender.user)
            title = sentence("schedule.listed" if schedules else "schedule.none", language, count=len(schedules))
            self._notices.tell(sender, title, [summary(schedule, language) for schedule in schedules])
        else:
            limits = {"minutes": recurrence.SHORTEST_MINUTES, "count": PER_PERSON}
            self._notices.tell(sender, sentence("schedule.help", language, **limits))

    async def _remove(self, schedule_id: str, sender: Recipient, language: Language) -> None:
        if not schedule_id:
            raise BadSchedule("no_id")
        try:
            async with asyncio.timeout(LOOKUP_SECONDS):
                schedule = await self._desk.schedules.removable(schedule_id, sender.user)
        except TimeoutError:
            raise LookupFailed("no answer in time") from None
        await self._desk.schedules.remove(schedule)
        if schedule.owner == sender.user:
            self._notices.tell(sender, sentence("schedule.removed", language, id=schedule.id, request=schedule.request))
            return
        # The approver may be unable to read the schedule's channel, so only its owner is shown the request.
        self._notices.tell(sender, sentence("schedule.removed_theirs", language, id=schedule.id, user=schedule.owner))
        news = sentence("schedule.removed_by", schedule.language, id=schedule.id, user=sender.user)
        self._notices.tell(Recipient(schedule.owner), news, literal(f"{schedule.words} {schedule.request}"))

    def _tell_refused(self, schedule: Schedule) -> None:
        text = sentence("schedule.refused", schedule.language, id=schedule.id)
        self._notices.tell(Recipient(schedule.owner), text, [summary(schedule, schedule.language)])
