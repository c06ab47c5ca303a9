"""Help, status, agents, cancel and reopen, by whichever way they were typed. Only their sender sees the outcome."""

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.desk import Desk
from threadesk.bot.core.intake.commands import CommandName
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.records import Run
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.store import CONSOLE
from threadesk.bot.slack.text import escape
from threadesk.bot.slack.views.blocks import section, sentence, shorten, thread_link
from threadesk.bot.slack.views.cards import stop_button
from threadesk.config.catalogue import Language, say

LISTED = 20
_REQUEST_LENGTH = 80


class Controls:
    def __init__(self, desk: Desk, notices: Notices, workspace_url: str) -> None:
        self._desk = desk
        self._notices = notices
        self._workspace_url = workspace_url

    async def carry_out(self, name: CommandName, key: str, sender: Recipient, channel: str, language: Language) -> bool:
        """Does what is about no thread in particular. False for a redelivery of the input `key`."""
        if name == "reopen":
            return await self._reopen(key, sender, channel, language)
        run = await self._run_to_cancel(sender.user, channel) if name == "cancel" else None
        if run:
            return await self._cancel(key, run, sender, language)
        if not await self._desk.claim_input(key):
            return False
        if name == "help":
            self._notices.tell(sender, say("slack.help", language))
        elif name == "agents":
            self._notices.in_background(self._agents(sender, channel, language))
        else:  # from which a person can also pick what to cancel
            await self._status(sender, language)
        return True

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

    async def _run_to_cancel(self, user: str, channel: str) -> Run | None:
        """The newest request in this channel, or the only one anywhere."""
        here = await self._desk.queries.newest_open_run(channel, user)
        runs = [here] if here else await self._desk.queries.open_runs(user, 2)
        return runs[0] if len(runs) == 1 else None

    async def _cancel(self, key: str, run: Run, sender: Recipient, language: Language) -> bool:
        if not await self._desk.stop(run.id, sender.user, key):
            return False
        request = shorten(run.request.text, _REQUEST_LENGTH)
        self._notices.tell(sender, sentence("slack.cancelled", language, request=request))
        return True

    async def _reopen(self, key: str, sender: Recipient, channel: str, language: Language) -> bool:
        """Reopens the newest request in this channel, or else anywhere. An older one would come as a surprise."""
        recent = await self._desk.queries.runs_started_by(sender.user, LISTED)
        runs = [run for run in recent if run.channel == channel] or [run for run in recent if run.console == CONSOLE]
        if not runs:
            raise Refusal("listening.no_request_to_reopen")
        if not await self._desk.reopen(runs[0], sender.user, key):
            return False
        request = shorten(runs[0].request.text, _REQUEST_LENGTH)
        self._notices.tell(sender, sentence("listening.reopened", language, request=request))
        return True
