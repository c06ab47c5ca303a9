"""The slash command: a request, or help, status, agents, cancel or schedule."""

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.desk import Desk
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.records import Run
from threadesk.bot.model.requests import Place, Request
from threadesk.bot.slack.inbound.schedules import ScheduleCommands, match_schedule_command
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.store import CONSOLE
from threadesk.bot.slack.text import escape, typed
from threadesk.bot.slack.views.blocks import section, sentence, shorten, thread_link
from threadesk.bot.slack.views.cards import stop_button
from threadesk.config.catalogue import Language, say

LISTED = 20
_REQUEST_LENGTH = 80


class Commands:
    def __init__(self, desk: Desk, notices: Notices, bot_user: str, workspace_url: str) -> None:
        self._desk = desk
        self._notices = notices
        self._bot_user = bot_user
        self._workspace_url = workspace_url
        self._schedules = ScheduleCommands(desk, notices)

    async def on_command(self, command: Json) -> None:
        text = typed({"text": command.get("text") or ""}, self._bot_user).strip()
        channel = command["channel_id"]
        sender = Recipient(command["user_id"], channel, response_url=command["response_url"])
        language = self._desk.config.language_for(channel, text)
        try:
            match text.lower():
                case "" | "help" | "도움말":
                    self._notices.tell(sender, say("slack.help", language))
                case "status" | "상태":
                    await self._status(sender, language)
                case "agents" | "에이전트":
                    self._notices.in_background(self._agents(sender, channel, language))
                case "cancel" | "stop" | "취소" | "중지":
                    await self._cancel(sender, channel, language)
                case _:
                    await self._request(f"command:{command['trigger_id']}", sender, channel, text, language)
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

    async def _agents(self, sender: Recipient, channel: str, language: Language) -> None:
        cards = await self._desk.agent_cards(channel)
        blocks = []
        for name, card in list(cards.items())[:LISTED]:
            if card is None:
                blocks.append(section(sentence("slack.agent_unreachable", language, name=name)))
                continue
            skills = ", ".join(skill.name for skill in card.skills) or "-"
            blocks.append(section(sentence("slack.agent", language, name=name, about=card.description, skills=skills)))
        self._notices.tell(sender, sentence("slack.agents", language, default=next(iter(cards))), blocks)

    async def _status(self, sender: Recipient, language: Language) -> None:
        queries = self._desk.queries
        open_runs = await queries.open_runs(sender.user, LISTED)
        count = len(open_runs) if len(open_runs) < LISTED else await queries.count_open_runs(sender.user)
        title = sentence("slack.open_runs" if open_runs else "slack.no_open_runs", language, count=count)
        unposted = [run for run in await queries.parked_runs(CONSOLE, sender.user) if run.ended]
        if unposted:
            title += f"\n{sentence('slack.parked_runs', language, count=len(unposted))}"
        blocks = [await self._run_block(run, language) for run in (*open_runs, *unposted[:LISTED])]
        self._notices.tell(sender, title, blocks)

    async def _run_block(self, run: Run, language: Language) -> Json:
        thread = await self._desk.queries.thread(run.thread_id)
        facts = [say(f"run.state_{run.state}", language)]
        if thread.root:
            facts.append(thread_link(self._workspace_url, thread, language))
        if thread.parked:
            facts.append(sentence("slack.not_posted", language, reason=thread.parked))
        text = f"{escape(shorten(run.request.text, _REQUEST_LENGTH))}\n{' · '.join(facts)}"
        return section(text) if run.ended else section(text, accessory=stop_button(run, language))

    async def _cancel(self, sender: Recipient, channel: str, language: Language) -> None:
        """Stops the newest request in this channel, or the only one anywhere. Otherwise the person picks."""
        here = await self._desk.queries.newest_open_run(channel, sender.user)
        runs = [here] if here else await self._desk.queries.open_runs(sender.user, 2)
        if len(runs) != 1:
            await self._status(sender, language)
            return
        await self._desk.stop(runs[0].id, sender.user)
        request = shorten(runs[0].request.text, _REQUEST_LENGTH)
        self._notices.tell(sender, sentence("slack.cancelled", language, request=request))
