"""What a console may ask for. Each call has stored its effect when it returns, or raises a Refusal."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from threadesk.adapters.a2a.errors import PeerError
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.prompt import Answer, Entries
from threadesk.adapters.a2a.types import File
from threadesk.adapters.a2a.wire.card import AgentCard
from threadesk.adapters.a2a.wire.http import open_session
from threadesk.adapters.database import Database, open_database
from threadesk.adapters.jobs.local import Jobs
from threadesk.adapters.jobs.periodic import HOUR, repeating
from threadesk.adapters.runtime.http import TooLarge
from threadesk.bot.core import access, call_forms, intake, prompts, replies, retention, runs, window
from threadesk.bot.core.attachments import Dropped, linked
from threadesk.bot.core.clock import Clock
from threadesk.bot.core.directory import Directory
from threadesk.bot.core.driver import Driver
from threadesk.bot.core.ledger import Console, Ledger
from threadesk.bot.core.masking import Secrets
from threadesk.bot.core.records import LOCAL, Ask, Place, Request, Run, Thread
from threadesk.bot.core.refusal import Refusal, Unchecked
from threadesk.bot.core.schedules import Schedules
from threadesk.bot.core.store import Store
from threadesk.config.bot import BotConfig
from threadesk.config.catalogue import Language

MIGRATIONS = Path(__file__).parent.parent / "migrations"
SHARED_TICK = 2  # seconds between looks at the deadlines that other replicas have set
CHECK_SECONDS = 2  # for the directory, since Slack wants a click acknowledged within three


class Orchestrator:
    def __init__(self, database: Database, config: BotConfig, peers: Mapping[str, Peer]) -> None:
        self.database, self.read, self.config, self._peers = database, Store(database, config), config, peers
        self._sweeps = Jobs("clock", self._sweep)
        self._clock = Clock(lambda: self._sweeps.start("due"))
        self.secrets = Secrets({name: peer.credentials for name, peer in peers.items()})
        self._ledger = Ledger(database, config, self.secrets, self._clock.ring_by)
        self._driver = Driver(self._ledger, peers)
        self._handovers = Jobs("hand over", self._driver.hand_over)
        self.draining = False
        self.attach(LOCAL)
        self.schedules = Schedules(self._ledger)
        self.change, self.flush_soon = self._ledger.change, self._ledger.flush_soon

    @property
    def directory(self) -> Directory:
        return self._ledger.directory

    @directory.setter
    def directory(self, directory: Directory) -> None:
        self._ledger.directory = directory

    def attach(self, name: str, console: Console | None = None) -> None:
        ledger, jobs = self._ledger, self.database.jobs
        ledger.drives[name] = jobs(f"drive-{name}", self._driver.drive, partial(self.read.busy_runs, name))
        if console:
            ledger.consoles[name] = console
            ledger.flushes[name] = jobs(f"flush-{name}", console.flush, partial(self.read.unflushed, name))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Takes up whatever was left unfinished. Attach the consoles first."""
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self._clock)
            for jobs in (*self._ledger.flushes.values(), *self._ledger.drives.values(), self._handovers, self._sweeps):
                await stack.enter_async_context(jobs)
            await self._sweeps.start("due")
            if days := self.config.retention_days:
                prune = partial(retention.prune, self.database, days)
                await stack.enter_async_context(repeating("retention", prune, HOUR))
            yield

    async def drain(self) -> None:
        """Lets quick work finish and be posted. What is left resumes at the next start, or on another replica."""
        self.draining = True
        await asyncio.gather(*(jobs.drain(3) for jobs in (*self._ledger.drives.values(), self._handovers)))
        await asyncio.gather(*(jobs.drain(1) for jobs in self._ledger.flushes.values()))

    async def hear(self, key: str, place: Place, request: Request, audience: intake.Audience = "bot") -> Run | None:
        """`key` is the message's natural key: a second delivery under it does nothing."""
        async with self._ledger.change() as change:
            return await intake.hear(change, key, place, request, audience)

    async def opened(self, thread: Thread, root: str | None) -> None:
        """The console has opened the thread that a run was held for, or has found that it cannot."""
        async with self._ledger.change() as change:
            await change.sql.lock(thread.id)
            await change.update(thread, root=root)
            for run in await change.runs_in(thread.id):
                if run.state == "held":
                    await (runs.resume(change, run) if root else runs.end(change, run, "failed"))

    async def prompt_shown(self, ask_id: str, moment: float) -> None:
        """Notes when a console first showed a prompt, by the clock that also stamps people's messages."""
        async with self._ledger.change() as change:
            run, ask = await _prompt(change, ask_id)
            if ask.shown_at is not None:
                return
            await replies.shown(change, run, ask, moment)
        console = self._ledger.consoles.get(run.console)
        if ask.private_text and console and console.show_privately:
            console.show_privately(await self.read.thread(run.thread_id), run, ask)

    async def decidable(self, ask_id: str, user: str) -> Ask:
        """The prompt, if this person may decide it now."""
        run, ask = await _prompt(self.read, ask_id)
        prompts.still_open(ask, time.time())
        await self._may_decide(run, ask, user)
        return ask

    async def _may_decide(self, run: Run, ask: Ask, user: str) -> None:
        try:
            async with asyncio.timeout(CHECK_SECONDS):
                await access.may_decide(self.directory, self.read.policy(run), run, ask, user)
        except TimeoutError:
            raise Unchecked("no answer in time") from None

    async def may_start(self, user: str, agent: str, channel: str) -> None:
        await access.may_start(self.directory, self.config.policy(agent, channel), user, agent)

    async def decide(self, ask_id: str, seen: str, user: str, answer: Answer) -> None:
        await self.decidable(ask_id, user)
        async with self._ledger.change() as change:
            await prompts.decide(change, *await _prompt(change, ask_id), user, answer, seen)

    async def submit_form(
        self, ask_id: str, seen: str, user: str, form: str, entries: Entries, language: Language | None = None
    ) -> None:
        """Decides tool calls by one of their card's forms, which was shown in `language`, or else in the run's."""
        ask = await self.decidable(ask_id, user)
        language = language or (await self.read.run(ask.run_id)).language
        await self.decide(ask_id, seen, user, call_forms.read_form(ask, form, entries, language))

    async def use_early_words(self, ask_id: str, seen: str, user: str) -> None:
        """Answers a question with what was typed before it was shown, now that the person says so."""
        await self.decidable(ask_id, user)
        async with self._ledger.change() as change:
            run, ask = await _prompt(change, ask_id)
            early = ask.typed_early
            if early is None or seen != ask.early_words_hash:
                raise Refusal("content_changed")
            await change.update(ask, typed_early=None)
            await prompts.reply(change, run, ask, early)

    async def provide(self, ask_id: str, seen: str, user: str, secret: str) -> None:
        """The secret stays in this process's memory, and only until the run ends."""
        await self.decidable(ask_id, user)
        async with self._ledger.change() as change:
            run, ask = await _prompt(change, ask_id)
            if ask.prompt.kind != "secret" and not ask.prompt.takes_secret:
                raise Refusal("content_changed")
            await prompts.decide(change, run, ask, user, Answer(approved=True), seen)
            await change.update(run, masks=self.secrets.hold(run, ask.id, secret))
            if self.database.shared:  # the run's job may be on a replica that does not hold the secret
                change.to_drive.clear()
        if self.database.shared:
            await self._handovers.start(run.id)

    async def cards(self, channel: str) -> dict[str, AgentCard | None]:
        """The channel's agents, the default first. One that does not answer soon has no card."""

        async def card(name: str) -> AgentCard | None:
            with suppress(PeerError, TimeoutError):
                return await asyncio.wait_for(self._peers[name].card(), 2)
            return None

        names = self.config.agents_in(channel)
        return dict(zip(names, await asyncio.gather(*map(card, names)), strict=True))

    async def linked_file(self, token: str) -> File | None:
        if not (link := await linked(self.database, token)):
            return None
        with suppress(Dropped, TooLarge):
            return await self._ledger.consoles[link[0]].fetch(link[1], self.config.files.uri_bytes)
        return None

    async def stop(self, run_id: str, user: str) -> None:
        async with self._ledger.change() as change:
            await runs.stop(change, await _run(change, run_id), user)

    async def retry(self, run_id: str, trouble: int, user: str) -> None:
        run = await _run(self.read, run_id)
        if run.state == "expired" and user != run.requester:
            await self._may_decide(*await _prompt(self.read, run.prompt_id or ""), user)
        async with self._ledger.change() as change:
            if retention.is_pruned(run := await _run(change, run_id)):  # it would run without its files
                raise Refusal("retention.too_old")
            await runs.retry(change, run, trouble, user)

    async def _sweep(self, _: str) -> None:
        for run_id in await self.read.due_runs(time.time()):
            async with self._ledger.change() as change:
                run = await change.run(run_id)
                if run.due is None or run.due > change.now:
                    continue
                if run.state == "waiting":
                    await window.tick(change, run)
                else:
                    await change.update(run, due=None)
                    await change.record(run, "slow")
        await self.schedules.sweep()
        if due := await self.read.next_due():
            self._clock.ring_by(due)
        if self.database.shared:  # the replica that set an alarm may be gone
            self._clock.ring_by(time.time() + SHARED_TICK)


async def _run(store: Store, run_id: str) -> Run:
    if run := await store.find_run(run_id):
        return run
    raise Refusal("already_ended")


async def _prompt(store: Store, ask_id: str) -> tuple[Run, Ask]:
    if ask := await store.ask(ask_id):
        run = await store.run(ask.run_id)  # in a change this waits for the lock, so the prompt is read again
        return run, await store.ask(ask_id) or ask
    raise Refusal("already_ended")


@asynccontextmanager
async def open_orchestrator(config: BotConfig) -> AsyncIterator[Orchestrator]:
    async with open_database("bot", MIGRATIONS) as database, open_session() as session:
        yield Orchestrator(database, config, {agent.name: Peer(agent, session) for agent in config.agents})
