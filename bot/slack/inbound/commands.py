"""The slash command: a request, or help, status, agents, cancel or schedule."""

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.records import Place, Request, Run
from threadesk.bot.core.refusal import Refusal
from threadesk.bot.slack.inbound.messages import CONSOLE
from threadesk.bot.slack.inbound.schedules import ScheduleCommands, order_in
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.text import escape, typed
from threadesk.bot.slack.views.blocks import button, section, sentence, shorten
from threadesk.config.catalogue import Language, say

LISTED = 20


class Commands:
    def __init__(self, desk: Orchestrator, private: Notices, bot_user: str, workspace_url: str) -> None:
        self._desk, self._private, self._bot_user, self._workspace_url = desk, private, bot_user, workspace_url
        self._schedules = ScheduleCommands(desk, private)

    async def on_command(self, command: Json) -> None:
        text = typed({"text": command.get("text") or ""}, self._bot_user).strip()
        reader = Recipient(command["user_id"], command["channel_id"], response_url=command["response_url"])
        language = self._desk.config.language_for(command["channel_id"], text)
        key, place = f"command:{command['trigger_id']}", Place(CONSOLE, command["channel_id"], None)
        try:
            match text.lower():
                case "" | "help" | "도움말":
                    self._private.tell(reader, say("slack.help", language))
                case "status" | "상태":
                    await self._status(reader, language)
                case "agents" | "에이전트":
                    self._private.later(self._agents(reader, command["channel_id"], language))
                case "cancel" | "stop" | "취소" | "중지":
                    await self._cancel(reader, language)
                case _ if order := order_in(text):
                    await self._schedules.obey(order, key, place, reader, language)
                case _:
                    if run := await self._desk.hear(key, place, Request(user=reader.user, text=text)):
                        self._private.commands[run.thread_id] = reader
        except Refusal as refusal:
            self._private.refuse(reader, refusal, language)

    async def _agents(self, reader: Recipient, channel: str, language: Language) -> None:
        cards, lines = await self._desk.cards(channel), []
        for name, card in list(cards.items())[:LISTED]:
            skills = ", ".join(skill.name for skill in card.skills) if card else ""
            key = "slack.agent" if card else "slack.agent_unreachable"
            lines.append(
                section(sentence(key, language, name=name, about=card and card.description, skills=skills or "-"))
            )
        self._private.tell(reader, sentence("slack.agents", language, default=next(iter(cards))), lines)

    async def _status(self, reader: Recipient, language: Language) -> None:
        runs = await self._desk.read.open_runs(reader.user, LISTED)
        count = len(runs) if len(runs) < LISTED else await self._desk.read.count_open(reader.user)
        title = sentence("slack.open_runs" if runs else "slack.no_open_runs", language, count=count)
        ended = [run for run in await self._desk.read.parked_runs(CONSOLE, reader.user) if run.ended]
        if ended:
            title += f"\n{sentence('slack.parked_runs', language, count=len(ended))}"
        self._private.tell(reader, title, [await self._line(run, language) for run in (*runs, *ended[:LISTED])])

    async def _line(self, run: Run, language: Language) -> Json:
        thread = await self._desk.read.thread(run.thread_id)
        text = f"{escape(shorten(run.request.text, 80))}\n{say(f'run.state_{run.state}', language)}"
        if thread.root:
            link = f"{self._workspace_url.rstrip('/')}/archives/{thread.channel}/p{thread.root.replace('.', '')}"
            text += f" · <{link}|{say('slack.open_thread', language)}>"
        if thread.parked:
            text += f" · {sentence('slack.not_posted', language, reason=thread.parked)}"
        if run.ended:
            return section(text)
        return section(text, accessory=button("stop", say("run.stop", language), run=run.id, language=language))

    async def _cancel(self, reader: Recipient, language: Language) -> None:
        """Stops the newest request in this channel, or the only one anywhere. Otherwise the person picks."""
        here = await self._desk.read.newest_open_in(reader.channel or "", reader.user)
        runs = [here] if here else await self._desk.read.open_runs(reader.user, 2)
        if len(runs) != 1:
            await self._status(reader, language)
            return
        [run] = runs
        await self._desk.stop(run.id, reader.user)
        self._private.tell(reader, sentence("slack.cancelled", language, request=shorten(run.request.text, 80)))
