"""The consoles' one interface: commands, and queries that read.

Each command has stored its effect when it returns, or else raises a Refusal and has changed nothing.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from weakref import WeakValueDictionary

from threadesk.adapters.a2a.errors import PeerError
from threadesk.adapters.a2a.wire.card import AgentCard
from threadesk.adapters.database import Stale
from threadesk.adapters.runtime.http import TooLarge
from threadesk.bot.core import feedback, uploads
from threadesk.bot.core.approvals import access, decisions, inbox, replies, secret_answers, signatures
from threadesk.bot.core.callers import replying
from threadesk.bot.core.callers.commands import Callers
from threadesk.bot.core.console import Console
from threadesk.bot.core.driver import attachments
from threadesk.bot.core.engine import Engine
from threadesk.bot.core.intake import commands, listening, messages, retrying, withdrawing
from threadesk.bot.core.runs import lifecycle, limits
from threadesk.bot.model import call_forms
from threadesk.bot.model.content import Answer, Entries, File
from threadesk.bot.model.days import today
from threadesk.bot.model.errors import FileLeftOut, LookupFailed, Refusal
from threadesk.bot.model.records import Company, Conversation, OwedNotice, Prompt, Run, Thread
from threadesk.bot.model.requests import Audience, Place, Request
from threadesk.bot.store.unit_of_work import UnitOfWork
from threadesk.config.catalogue import Language

LOOKUP_SECONDS = 2  # for the directory, since a console may have only three to acknowledge a click
CARD_SECONDS = 2  # for an agent's card, when a person waits for it


class Desk:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._dispatcher = engine.dispatcher
        self.queries = engine.dispatcher.queries
        self.config = engine.dispatcher.config
        self.directory = engine.dispatcher.directory
        self.schedules = engine.schedules
        self._arriving: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()  # by a message's key
        self.backlog = engine.store.backlog
        self.callers = Callers(engine.dispatcher)
        self.outages = engine.store.outages  # what any call raises while the database cannot be used

    # A console's own affairs

    def register(self, console: Console) -> None:
        self._engine.register(console)

    def flush_soon(self, console: str, thread_id: str) -> None:
        self._dispatcher.flush_soon(console, thread_id)

    def watch_thread(self, thread_id: str) -> AbstractContextManager[asyncio.Event]:
        """An event that is set when the thread may have new rows. Clear it, read, then wait."""
        return self._engine.store.watch(thread_id)

    async def thread_opened(self, thread: Thread, root: str | None) -> None:
        """Releases the runs that were held for a thread. Without a root it could not be opened, and they fail."""
        async with self._dispatcher.unit_of_work() as unit:
            await unit.lock(thread.id)
            unit.update(thread, root=root)
            for run in await unit.runs_in(thread.id):
                if run.state == "held" and root:
                    lifecycle.resume(unit, run)
                elif run.state == "held":
                    await lifecycle.end(unit, run, "failed")
                elif run.is_from_caller and not (root or run.ended):
                    await lifecycle.cancel(unit, run, "failed")

    async def tell_thread(self, run: Run, say: str, once: str, **values: object) -> None:
        """Adds a console's own notice to a run's timeline, unless the run has a row with the key `once`."""
        async with self._dispatcher.unit_of_work() as unit:
            unit.notice(await unit.lock_run(run), say, once=once, text="", **values)

    async def prompt_shown(self, run: Run, prompt: Prompt, moment: float) -> None:
        """Notes when a console first showed a prompt, by the clock that also stamps people's messages."""
        if prompt.shown_at is not None:
            return
        async with self._dispatcher.unit_of_work() as unit:
            run, prompt = await unit.lock_prompt(run, prompt)
            if prompt.shown_at is not None:
                return
            await replies.note_shown(unit, run, prompt, moment)
        show_privately = self._dispatcher.consoles[run.console].show_privately
        if prompt.private_text and show_privately:
            show_privately(await self.queries.thread(run.thread_id), run, prompt)

    # Messages

    async def receive(
        self, key: str, place: Place, request: Request, audience: Audience = "bot", contents: Sequence[bytes] = ()
    ) -> Run | None:
        """Takes a person's message under its natural key, and returns the run that it went to, if any.

        A console that cannot keep files gives their `contents`, in the request's order, to be stored with that run.
        """
        if contents:
            uploads.check_limits(request, self.config.files)
        command = commands.typed_in(request)
        if command == commands.Command("cancel") and place.root and request.typed_at is not None:
            async with self._dispatcher.unit_of_work() as unit:  # a step of its own, which no refusal undoes
                await messages.note_stop(unit, place, request.user, request.typed_at)
        if command and command.name == "reopen":
            conversation = await self.conversation(place, request.user)
            is_heard = audience == "bot" or (audience == "thread" and conversation.run is not None)
            if is_heard and commands.meant(request, conversation):
                return await self._reopen_in(conversation, request.user, key)
        is_reply = place.root is not None and key != place.thread_id
        if self.config.callers and is_reply and not command:
            async with _looking_up():
                answered = await replying.take_reply(self._dispatcher, key, place, request, audience)
            if answered:
                return answered
        async with self._arriving.setdefault(key, asyncio.Lock()):  # a mention comes as two events
            try:
                return await self._store_message(key, place, request, audience, contents)
            except Stale:  # another replica has made its thread meanwhile
                return await self._store_message(key, place, request, audience, contents)

    async def _store_message(
        self, key: str, place: Place, request: Request, audience: Audience, contents: Sequence[bytes]
    ) -> Run | None:
        async with self._dispatcher.unit_of_work() as unit:
            try:
                run = await messages.receive(unit, key, place, request, audience)
            except listening.Hint as raised:  # which does not undo the note of who has spoken
                hint = raised
            else:
                if run and contents:
                    for file, content in zip(request.files, contents, strict=True):
                        unit.save_file(run, file.id, content)
                return run
        raise hint

    async def conversation(self, place: Place, user: str) -> Conversation:
        async with self._dispatcher.unit_of_work() as unit:
            return await unit.lock_conversation(place, user)

    async def note_company(self, place: Place, company: Company) -> None:
        """Notes who talks in a thread, as its console has found. Once others do, that stays."""
        async with self._dispatcher.unit_of_work() as unit:
            thread = (await unit.lock_conversation(place, "")).thread
            if thread and thread.company != "others":
                unit.update(thread, company=company)

    async def withdraw(self, key: str, place: Place, *, with_thread: bool) -> None:
        """Takes the deletion of a message, which may have taken its thread along."""
        async with self._dispatcher.unit_of_work() as unit:
            await withdrawing.withdraw(unit, key, place, with_thread=with_thread)

    async def claim_input(self, key: str) -> bool:
        """Stores the key of an input that changes nothing. False for a redelivery."""
        async with self._dispatcher.unit_of_work() as unit:
            return await unit.claim_input(key)

    async def note_refusal(self, refusal: Refusal, notice: OwedNotice) -> bool:
        """Stores a refused message's key, so that a redelivery cannot overturn it. Says whether the notice is owed."""
        key = notice.key
        if isinstance(refusal, listening.Hint):  # the message's own key stays free, for an edit that adds a mention
            key = f"{refusal.once}:{notice.person}"
        async with self._dispatcher.unit_of_work() as unit:
            is_owed = await unit.claim_input(key) and await limits.may_tell(unit, notice.person, refusal)
            if is_owed:
                unit.owe_notice(notice)
            return is_owed

    async def claim_owed_notices(self, before: float) -> list[OwedNotice]:
        async with self._dispatcher.unit_of_work() as unit:
            return await unit.claim_owed_notices(before)

    async def forget_notice(self, notice: OwedNotice) -> None:
        async with self._dispatcher.unit_of_work() as unit:
            unit.forget_notice(notice)

    async def may_start(self, user: str, agent: str, channel: str) -> None:
        await access.check_may_start(self.directory, self.config.policy(agent, channel), user, agent)

    # Runs

    async def vote(self, run_id: str, user: str, *, helpful: bool) -> None:
        """Takes a person's opinion of a run's result."""
        await feedback.vote(self._dispatcher, await self._find_run(run_id), user, helpful=helpful)

    # With the `key` of the input that asked for it, each of these returns False for a redelivery.

    async def stop(self, run_id: str, user: str, key: str | None = None) -> bool:
        run = await self._find_run(run_id)
        async with self._dispatcher.unit_of_work() as unit:
            run = await unit.lock_run(run)
            if key and not await unit.claim_input(key):
                return False
            await lifecycle.stop(unit, run, user)
        return True

    async def reopen(self, run: Run, user: str, key: str) -> bool:
        """Presses whichever Retry or Reopen the run offers."""
        trouble = await self.queries.standing_trouble(run.thread_id, run.id)
        if trouble is None or run.state not in commands.RETRYABLE:
            raise Refusal("listening.nothing_to_reopen")
        return await self.retry(run.id, trouble.seq, user, key)

    async def retry(self, run_id: str, trouble: int, user: str, key: str | None = None) -> bool:
        """Presses the Retry or Reopen of the timeline row `trouble`."""
        run = await self._find_run(run_id)
        if run.state == "expired" and user != run.requester:
            _, prompt = await self._find_prompt(run.prompt_id or "")
            async with _looking_up():
                await access.check_may_decide(self.directory, self.queries.policy(run), run, prompt, user)
        async with self._dispatcher.unit_of_work() as unit:
            run = await unit.lock_run(run)
            if key and not await unit.claim_input(key):
                return False
            await retrying.retry(unit, run, trouble, user)
        return True

    async def _reopen_in(self, conversation: Conversation, user: str, key: str) -> Run | None:
        """Reopens the person's latest run in a thread. Who has none may be an approver of the thread's latest."""
        run = conversation.run
        if run is None and conversation.thread:
            run = max(await self.queries.runs_in(conversation.thread.id), key=lambda each: each.created, default=None)
        if run is None:
            raise Refusal("listening.no_request_to_reopen")
        if not await self.reopen(run, user, key):
            return None
        return await self.queries.latest_run(run.thread_id, run.requester)

    # Prompts. `seen` is the hash that came with the card, which binds the act to what the person had before them.

    async def decidable(self, prompt_id: str, user: str) -> Prompt:
        """The prompt, if this person may decide it now."""
        _, prompt, _ = await self._decidable(prompt_id, user)
        return prompt

    async def decide(self, prompt_id: str, seen: str, user: str, answer: Answer) -> None:
        is_shared = self._engine.store.is_shared
        async with self._deciding(prompt_id, user, may_sign=bool(answer.approved)) as (unit, run, prompt):
            holds_secret = await secret_answers.decide(unit, run, prompt, user, answer, seen)
            if holds_secret and is_shared:  # the run's job may be on a replica that does not hold the secret
                unit.follow_ups.runs_to_drive.clear()
        if holds_secret and is_shared:
            await self._engine.handovers.start(run.id)

    async def submit_form(
        self, prompt_id: str, seen: str, user: str, form: str, entries: Entries, language: Language | None = None
    ) -> None:
        """Decides an approval by one of its card's forms, which was shown in `language`, or else in the run's."""
        async with self._deciding(prompt_id, user, may_sign=form not in call_forms.REJECTING) as (unit, run, prompt):
            decisions.check_open(prompt, unit.now)
            answer = call_forms.read_form(prompt, form, entries, language or run.language)
            await decisions.decide(unit, run, prompt, user, answer, seen=seen)

    async def use_early_words(self, prompt_id: str, seen: str, user: str) -> None:
        """Answers a question with what was typed before it was shown, now that the person says so."""
        async with self._deciding(prompt_id, user) as (unit, run, prompt):
            await replies.use_early_words(unit, run, prompt, seen)

    async def provide_secret(self, prompt_id: str, seen: str, user: str, secret: str) -> None:
        """Answers with a secret, which stays in this process's memory, and only until the run ends."""
        is_shared = self._engine.store.is_shared
        async with self._deciding(prompt_id, user) as (unit, run, prompt):
            if prompt.content.kind != "secret" and not prompt.content.takes_secret:
                raise Refusal("content_changed")
            await decisions.decide(unit, run, prompt, user, Answer(approved=True), seen=seen)
            unit.update(run, masks=unit.secrets.hold(run, prompt.id, secret))
            if is_shared:  # the run's job may be on a replica that does not hold the secret
                unit.follow_ups.runs_to_drive.clear()
        if is_shared:
            await self._engine.handovers.start(run.id)

    # Queries that need more than the store

    async def inbox_of(self, user: str, most: int) -> inbox.Inbox:
        """The prompts that a person may decide, and whether there may be more that could not be checked."""
        return await inbox.inbox_of(self.queries, self.directory, user, most)

    async def spent_today(self, user: str) -> dict[str, float]:
        return await self.queries.spent(today(), "person", user)

    async def agent_cards(self, channel: str) -> dict[str, AgentCard | None]:
        """The channel's agents, the default first. One that does not answer soon has no card."""
        names = self.config.agents_in(channel)
        cards = await asyncio.gather(*map(self._agent_card, names))
        return dict(zip(names, cards, strict=True))

    async def linked_file(self, token: str) -> File | None:
        """The attachment behind a link that an agent was given."""
        link = await self.queries.linked_attachment(attachments.link_digest(token), time.time())
        if link is None:
            return None
        console, attachment = link
        fetch_file = self._dispatcher.consoles[console].fetch_file
        if fetch_file is None:
            return None
        try:
            file = await fetch_file(attachment, self.config.files.uri_bytes)
        except (FileLeftOut, TooLarge):
            return None
        if attachment.sha256 and attachment.sha256 != file.sha256:
            return None  # it is no longer what was signed
        return file

    async def _agent_card(self, name: str) -> AgentCard | None:
        with suppress(PeerError, TimeoutError):
            return await asyncio.wait_for(self._engine.peers[name].card(), CARD_SECONDS)
        return None

    async def _find_run(self, run_id: str) -> Run:
        run = await self.queries.find_run(run_id)
        if run is None:
            raise Refusal("already_ended")
        return run

    async def _find_prompt(self, prompt_id: str) -> tuple[Run, Prompt]:
        found = await self.queries.prompt_with_run(prompt_id)
        if found is None:
            raise Refusal("already_ended")
        return found

    async def _decidable(self, prompt_id: str, user: str, *, may_sign: bool = False) -> tuple[Run, Prompt, list[str]]:
        """Checks the person. With `may_sign`, it also finds the earlier signers who could not sign now."""
        run, prompt = await self._find_prompt(prompt_id)
        decisions.check_open(prompt, time.time())
        policy = self.queries.policy(run)
        async with _looking_up():
            await access.check_may_decide(self.directory, policy, run, prompt, user)
            lapsed = await access.lapsed_signers(self.directory, policy, run, prompt) if may_sign else []
        return run, prompt, lapsed

    @asynccontextmanager
    async def _deciding(
        self, prompt_id: str, user: str, *, may_sign: bool = False
    ) -> AsyncIterator[tuple[UnitOfWork, Run, Prompt]]:
        """A step on a prompt. People are checked before it begins, since that may ask their console."""
        run, prompt, lapsed = await self._decidable(prompt_id, user, may_sign=may_sign)
        if may_sign:
            await signatures.apply_policy(self._dispatcher, run, prompt, lapsed)
        async with self._dispatcher.unit_of_work() as unit:
            run, prompt = await unit.lock_prompt(run, prompt)
            yield unit, run, prompt


@asynccontextmanager
async def _looking_up() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(LOOKUP_SECONDS):
            yield
    except TimeoutError:
        raise LookupFailed("no answer in time") from None
