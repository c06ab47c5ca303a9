"""The slash command: a request, or help, status, agents, cancel, reopen or schedule."""

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.desk import Desk
from threadesk.bot.core.intake import commands
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.requests import Place, Request
from threadesk.bot.slack.inbound.controls import Controls
from threadesk.bot.slack.inbound.schedules import ScheduleCommands, match_schedule_command
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.store import CONSOLE
from threadesk.bot.slack.text import typed
from threadesk.config.catalogue import Language


class Commands:
    def __init__(self, desk: Desk, notices: Notices, bot_user: str, workspace_url: str) -> None:
        self._desk = desk
        self._notices = notices
        self._bot_user = bot_user
        self._controls = Controls(desk, notices, workspace_url)
        self._schedules = ScheduleCommands(desk, notices)

    async def on_command(self, command: Json) -> None:
        text = typed({"text": command.get("text") or ""}, self._bot_user).strip()
        channel = command["channel_id"]
        sender = Recipient(command["user_id"], channel, response_url=command["response_url"])
        language = self._desk.config.language_for(channel, text)
        key = f"command:{command['trigger_id']}"
        control = commands.read(text or "help")
        try:
            if control:
                await self._controls.carry_out(control.name, key, sender, channel, language)
            else:
                await self._request(key, sender, channel, text, language)
        except Refusal as refusal:
            self._notices.refuse(sender, refusal, language)

    async def _request(self, key: str, sender: Recipient, channel: str, text: str, language: Language) -> None:
        place = Place(CONSOLE, channel, None)
        schedule_command = match_schedule_command(text)
        if schedule_command:
            await self._schedules.carry_out(schedule_command, key, place, sender, language)
            return
        run = await self._desk.receive(key, place, Request(user=sender.user, text=text))
        if run:
            self._notices.command_senders[run.thread_id] = sender
