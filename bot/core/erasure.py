"""Erases a person's or a run's words and files, from the bot and from our agents. Doing it again is harmless.

For a person, their schedules go too, and their comments, entries and edits in other people's runs. Each decision's hash
stays, the audit gains an `erased` record, and agents keep the ids so that a repeated message starts nothing. Later runs
that repeat an erased one, and what an agent did with the person's answer in another's run, are out of reach.
"""

import asyncio
import re
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel

from threadesk.adapters.a2a.erasure import Erased, Gap, erase_everywhere
from threadesk.adapters.database.scrubbing import scrub
from threadesk.bot.core.engine import Engine
from threadesk.bot.core.runs import lifecycle
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.records import Run
from threadesk.bot.store.deciders import runs_decided_by
from threadesk.bot.store.erasing import ErasureStore
from threadesk.config.files import home

CANCEL_SECONDS = 15  # for the agents to confirm that the open runs have stopped


class Scope(BaseModel):
    """What an erasure covers, by the ids of runs."""

    runs: list[str]
    open_runs: list[str]  # among them, which are stopped first
    joined_runs: list[str] = []  # other people's, of which only the person's answers are erased
    schedules: int = 0


class Report(BaseModel):
    """What was erased, and what may be left."""

    scope: Scope
    agents: Erased
    unconfirmed_runs: list[str]  # whose agents may yet send something
    joined_open_runs: list[str]  # other people's, which still need the person's answers
    later_runs: list[str]  # of the same conversation, which may repeat what was erased
    channels: list[str]  # in which the console keeps copies of its own
    is_shared: bool  # the database is a server, whose files are out of reach


@dataclass
class Eraser:
    """Each method takes a person's id or the start of a run's, and "" for the other."""

    engine: Engine
    store: ErasureStore
    folder: Path = field(default_factory=home)  # of the SQLite file

    async def scope(self, person: str, run_prefix: str) -> Scope:
        return await self._scope_of(person, await self._runs(person, run_prefix), await self._joined(person))

    async def erase(self, person: str, run_prefix: str, operator: str) -> Report:
        joined = await self._joined(person)
        scope = await self._scope_of(person, await self._runs(person, run_prefix), joined)
        if person:
            await self.store.delete_schedules(person)
            await self.store.delete_owed_notices(person)
        runs = await self._stop_all(person, run_prefix)
        scope.runs = [run.id for run in runs]
        # An open run may have yet to send the answer, and must send just what was signed.
        joined_ended = [run for run in joined if run.ended]
        await self.store.record(time.time(), [run.id for run in (*runs, *joined_ended)], operator, person)
        for run in runs:
            await self.store.erase_run(run)
        for run in joined_ended:
            await self.store.erase_words_in(run, person)
        agents = await self._erase_at_agents(runs)
        if person:
            agents.add(await self._erase_at_agents(await runs_decided_by(self.store.database, person), person))
        is_shared = self.engine.store.is_shared
        if not is_shared:
            problems = await scrub([self.folder / "bot.db"])
            agents.gaps += [Gap(kind="residue", name="bot", reason=problem) for problem in problems]
        direct_consoles = self.engine.store.direct_consoles
        return Report(
            scope=scope,
            agents=agents,
            unconfirmed_runs=[run.id for run in runs if run.cancel_owed],
            joined_open_runs=[run.id for run in joined if not run.ended],
            later_runs=[] if person else [later.id for later in await self.store.runs_after(runs[0])],
            channels=sorted({run.channel for run in (*runs, *joined) if run.console not in direct_consoles}),
            is_shared=is_shared,
        )

    async def _runs(self, person: str, run_prefix: str) -> list[Run]:
        if person:
            return await self.store.runs_of(person)
        runs = await self.store.runs_with_prefix(run_prefix) if re.fullmatch("[0-9a-f]+", run_prefix) else []
        if len(runs) != 1:
            raise Refusal("retention.several_runs" if runs else "retention.no_such_run", start=run_prefix)
        return runs

    async def _joined(self, person: str) -> list[Run]:
        return await self.store.runs_joined_by(person) if person else []

    async def _scope_of(self, person: str, runs: list[Run], joined: list[Run]) -> Scope:
        return Scope(
            runs=[run.id for run in runs],
            open_runs=[run.id for run in runs if not run.ended],
            joined_runs=[run.id for run in joined],
            schedules=await self.store.count_schedules(person) if person else 0,
        )

    async def _stop_all(self, person: str, run_prefix: str) -> list[Run]:
        """Stops the open runs, and returns all as they then stand. A cancel can bring more words, so it comes first."""
        runs = await self._runs(person, run_prefix)
        for run in runs:
            if not run.ended:
                await self._stop(run)
        queries = self.engine.store.queries
        driven_here = self.engine.dispatcher.drive_jobs
        with suppress(TimeoutError):
            async with asyncio.timeout(CANCEL_SECONDS):
                for run in runs:
                    if run.console in driven_here and (run.cancel_owed or not run.ended):
                        await self._wait_for_cancel(run)
        return [await queries.run(run.id) for run in runs]

    async def _stop(self, run: Run) -> None:
        async with self.engine.dispatcher.unit_of_work() as unit:
            run = await unit.lock_run(run)
            if run.ended:
                return
            for reply in await unit.queued_replies(run.id):
                unit.dequeue(reply)
            unit.notice(run, "retention.stopped_to_erase")
            await lifecycle.cancel(unit, run, "canceled")

    async def _wait_for_cancel(self, run: Run) -> None:
        while (await self.engine.store.queries.run(run.id)).cancel_owed:  # noqa: ASYNC110 - nothing announces its end
            await asyncio.sleep(0.05)

    async def _erase_at_agents(self, runs: list[Run], only_person: str = "") -> Erased:
        message_ids: dict[str, list[str]] = defaultdict(list)
        for run in runs:
            message_ids[run.agent].append(run.id)  # which is also the id of its request's message
        peers = {name: self.engine.peers.get(name) for name in message_ids}
        return await erase_everywhere(peers, message_ids, only_person)
