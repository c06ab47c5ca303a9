"""The job that makes one prompt's copies match it. It runs beside the outbox, which never waits for it."""

import asyncio
import logging
import time
from contextlib import suppress

from threadesk.bot.core.desk import Desk
from threadesk.bot.model.events import Entry
from threadesk.bot.model.records import Thread
from threadesk.bot.slack.client.api import BAD_TOKEN, SlackApi, SlackBusy, SlackRefused, SlackUnclear
from threadesk.bot.slack.client.files import Files
from threadesk.bot.slack.copies.audience import Audience, Recipients
from threadesk.bot.slack.copies.contents import ABOUT_A_PROMPT, Contents
from threadesk.bot.slack.copies.posting import CopyPosting
from threadesk.bot.slack.store import CARD, CONSOLE, CopyStore, Part, SlackStore
from threadesk.bot.slack.views.render import render
from threadesk.bot.slack.views.view import View

log = logging.getLogger(__name__)

LOOK = 30.0  # seconds between looks for copies that an earlier process put off
FIRST_RETRY = 0.5
LAST_RETRY = 600.0
PATIENCE = 30.0  # seconds without a clear answer from Slack before the thread is told
_MAY_CHANGE = ("open", "decided")  # a prompt's states


class Copier:
    def __init__(self, desk: Desk, store: SlackStore, api: SlackApi, workspace_url: str) -> None:
        self._desk = desk
        self._store = store
        self._copies: CopyStore = store.copies
        self._api = api
        self._workspace_url = workspace_url
        self._audience = Audience(desk, api)
        self._downloads = Files(api)
        self._is_due = asyncio.Event()
        self.jobs = self._copies.jobs(self._catch_up)

    async def note(self, entries: list[Entry]) -> None:
        """Stores that these rows concern copies. Call it before the thread's cursor passes them."""
        latest = {entry.event.prompt: entry.seq for entry in entries if isinstance(entry.event, ABOUT_A_PROMPT)}
        for prompt_id, seq in latest.items():
            if await self._may_have_copies(prompt_id):
                await self._copies.owe(prompt_id, seq)
                await self.jobs.start(prompt_id)

    async def keep_trying(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_due.wait(), LOOK)
            self._is_due.clear()
            with suppress(*self._desk.outages):
                for prompt_id in await self._copies.due_prompts():
                    await self.jobs.start(prompt_id)

    async def _may_have_copies(self, prompt_id: str) -> bool:
        found = await self._desk.queries.prompt_with_run(prompt_id)
        if found is None:
            return False
        run, prompt = found
        if not prompt.is_approval:  # anything else is for the requester, and may hold private text
            return False
        policy = self._desk.queries.policy(run)
        if policy.approvers or policy.escalate_to or policy.card_channel:
            return True
        return bool(await self._copies.cards(prompt_id))  # made under an earlier policy

    async def _catch_up(self, prompt_id: str) -> None:
        seq = await self._copies.owed_row(prompt_id)
        if seq is None:
            return
        contents = await self._contents(prompt_id)
        if contents and not await self._update_copies(contents):
            # The next try is as far off as the latest row is old, so the waits double.
            now = time.time()
            wait = min(max(now - contents.rows[-1].at, FIRST_RETRY), LAST_RETRY)
            await self._copies.postpone(prompt_id, seq, now + wait)
            asyncio.get_running_loop().call_later(wait, self._is_due.set)
            return
        if contents is None or contents.prompt.state not in _MAY_CHANGE:
            await self._copies.forget(prompt_id)
        await self._copies.settle(prompt_id, seq)

    async def _contents(self, prompt_id: str) -> Contents | None:
        """None when retention or erasure has taken what there was to show."""
        queries = self._desk.queries
        found = await queries.prompt_with_run(prompt_id)
        if found is None or found[0].pruned:
            return None
        run, prompt = found
        entries = await queries.entries(run.thread_id, after=await queries.first_seq(run))
        own_entries = [entry for entry in entries if entry.run_id == run.id]
        contents = Contents(self._desk, self._downloads, self._workspace_url, run, prompt, own_entries)
        return contents if contents.rows else None

    async def _update_copies(self, contents: Contents) -> bool:
        """Gives a copy to all who are owed one, and redraws those that stand. False when something must be retried."""
        prompt = contents.prompt
        owed = await self._audience.of(contents.run, prompt) if prompt.state == "open" else Recipients()
        for who, reason in owed.unchecked.items():
            await self._tell_thread(contents, who, reason)
        is_complete = not owed.unchecked
        holders = [card.recipient for card in await self._copies.cards(prompt.id)]
        for recipient in dict.fromkeys([*owed.found, *holders]):
            try:
                await self._update_copy(contents, recipient, is_owed=recipient in owed.found)
            except SlackRefused as refusal:
                if refusal.code in BAD_TOKEN:
                    return False
                await self._tell_thread(contents, recipient, refusal.code)  # the prompt's next row tries again
            except SlackBusy:
                is_complete = False
            except SlackUnclear as error:
                is_complete = False
                if time.time() - contents.rows[-1].at > PATIENCE:
                    await self._tell_thread(contents, recipient, str(error))
        return is_complete

    async def _update_copy(self, contents: Contents, recipient: str, *, is_owed: bool) -> None:
        """Files come first, so that nobody is offered the buttons before what they are about."""
        prompt = contents.prompt
        card = await self._copies.part(prompt.id, recipient, CARD)
        if card is None:
            channel = await self._channel_of(contents, recipient)
            for position, file in enumerate(await contents.files()):
                await self._post_once(contents, Part(prompt.id, recipient, f"file:{position}", channel), file)
            card = Part(prompt.id, recipient, CARD, channel)
        elif not (is_owed or card.ts or card.unsure):
            return
        await self._show(contents, card, await contents.card())
        reminder = contents.latest_reminder
        if reminder and is_owed and recipient not in prompt.signers:
            part = Part(prompt.id, recipient, f"reminder:{reminder.seq}", card.channel)
            await self._post_once(contents, part, await render(self._desk, contents.run, reminder), root=card.ts)

    async def _channel_of(self, contents: Contents, recipient: str) -> str:
        if self._is_card_channel(contents, recipient):
            return recipient
        opened = await self._api.call("conversations.open", users=recipient)
        return str(opened["channel"]["id"])

    def _is_card_channel(self, contents: Contents, recipient: str) -> bool:
        return recipient == self._desk.queries.policy(contents.run).card_channel

    async def _post_once(self, contents: Contents, new: Part, view: View | None, root: str | None = None) -> None:
        part = await self._copies.part(new.prompt_id, new.recipient, new.name) or new
        if not part.shown:
            await self._show(contents, part, view, root)

    async def _show(self, contents: Contents, part: Part, view: View | None, root: str | None = None) -> None:
        if view is None:
            return
        run = contents.run
        place = Thread(
            run.thread_id, CONSOLE, part.channel, root, step=part.step, fallback=part.fallback, unsure=part.unsure
        )
        entry = contents.rows[0]
        posting = CopyPosting(self._desk, self._store, self._api, place, run, entry, entry.seq, self._copies, part)
        try:
            await posting.show(view)
        except SlackRefused:
            if part.unsure and not place.unsure:  # the post itself was refused, so nothing is left to look for
                part.unsure = False
                await self._copies.save(part)
            raise

    async def _tell_thread(self, contents: Contents, recipient: str, reason: str) -> None:
        run = contents.run
        log.warning("run %s: the copy of a card for %s was not delivered: %s", run.id, recipient, reason)
        if contents.prompt.state != "open":
            return  # nobody is kept from deciding
        once = f"copy:{contents.prompt.id}:{recipient}"
        if self._is_card_channel(contents, recipient):
            await self._desk.tell_thread(run, "slack.no_copy_in_channel", once, channel=recipient, reason=reason)
        else:
            await self._desk.tell_thread(run, "slack.no_copy", once, user=recipient, reason=reason)
