"""The job that drives a run: deliver what is owed to the agent, then follow the task until it settles."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable, Coroutine, Mapping
from contextlib import aclosing, nullcontext, suppress

from threadesk.adapters.a2a import reading
from threadesk.adapters.a2a.dialects import read_prompt
from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, PeerError, Refused, Unclear
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.types import Task
from threadesk.bot.core import admission, artifacts, contexts, news, runs
from threadesk.bot.core.delivery import Delivery
from threadesk.bot.core.ledger import Ledger
from threadesk.bot.core.progress import Unseen
from threadesk.bot.core.records import PAUSED, Run

log = logging.getLogger(__name__)


async def _until_first(*steps: Coroutine[None, None, None]) -> None:
    """Runs the steps side by side until one ends, and raises what that one raised."""
    tasks = [asyncio.create_task(step) for step in steps]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


class Driver:
    def __init__(self, ledger: Ledger, peers: Mapping[str, Peer]) -> None:
        self._ledger, self._peers = ledger, peers

    async def drive(self, run_id: str) -> None:
        run = await self._ledger.read.run(run_id)
        if run.cancel_owed:
            await self._cancel(run)
        elif run.awaits_sign_in:
            await self._watch_sign_in(run)
        elif run.state == "waiting":
            await admission.report_impossible(self._ledger, run)
        elif run.state == "working":
            try:
                console = self._ledger.consoles.get(run.console)
                with console.watch(run) if console and console.watch else nullcontext(lambda _: None) as show:
                    await self._advance(run, show)
            except PeerError as error:
                log.warning("run %s: %s: %s", run.id, run.agent, error)
                await self._report(run.id, error)
        if run.id in self._ledger.secrets.held and (await self._ledger.read.run(run.id)).ended:
            del self._ledger.secrets.held[run.id]

    async def hand_over(self, run_id: str) -> None:
        """Sends a secret from the one process that holds it, which the run's job may not be in."""
        run = await self._ledger.read.run(run_id)
        try:
            updates = await Delivery(self._ledger, self._peer(run), run, handing_over=True).attach()
            if updates and (await self._ledger.read.run(run_id)).delivery != "done":
                async with aclosing(updates):  # a message goes out only when its first news is asked for
                    await self._absorb(run, await anext(updates), Unseen(), first=True)
        except PeerError as error:
            await self._report(run.id, error)
        await self._ledger.drive(run.console, run.id)

    def _peer(self, run: Run) -> Peer:
        if run.agent not in self._peers:
            raise Refused("it is no longer configured")
        return self._peers[run.agent]

    async def _advance(self, run: Run, show: Callable[[Task], None]) -> None:
        if not run.task_id and run.delivery == "owed":
            if not (admitted := await admission.admit(self._ledger, run)):
                return
            run = admitted
        if not (attached := await Delivery(self._ledger, self._peer(run), run).attach()):
            return
        unseen = Unseen()
        async with aclosing(attached) as updates:
            # A stop waits for the first news of a new task, which brings the id to cancel it by.
            if not run.task_id and not await self._absorb(run, await anext(updates), unseen, first=True):
                return
            await _until_first(self._follow(run, updates, unseen, show), self._stopped(run.id))

    async def _watch_sign_in(self, run: Run) -> None:
        """Resumes the run when its agent goes on by itself, as it may once the person has signed in."""
        ask = await self._ledger.read.ask(run.prompt_id)
        if ask is None or run.task_id is None or run.agent not in self._peers:
            return
        await _until_first(self._peer(run).wait_for_change(run.task_id, ask.pause), self._sign_in_over(run.id))
        async with self._ledger.change() as change:
            run = await change.run(run.id)
            if run.awaits_sign_in and run.prompt_id == ask.id:
                await runs.close(change, run, ask, "taken")
                await runs.resume(change, run)

    async def _sign_in_over(self, run_id: str) -> None:
        with self._ledger.database.watch(run_id) as changed:
            while (await self._ledger.read.run(run_id)).awaits_sign_in:
                await changed.wait()
                changed.clear()

    async def _follow(
        self, run: Run, updates: AsyncGenerator[Task], unseen: Unseen, show: Callable[[Task], None]
    ) -> None:
        first = bool(run.task_id)
        async for task in updates:
            if not await self._absorb(run, task, unseen, first=first):
                return
            first = False
            if not run.masks:  # text shown live could not be masked
                show(task)

    async def _absorb(self, run: Run, task: Task, unseen: Unseen, *, first: bool) -> bool:
        """Returns whether there is more to wait for."""
        fresh = unseen.of(task)
        if not (first or fresh or task.settled):
            return True
        files = await artifacts.gather(self._peer(run), task, self._ledger.config.files) if task.settled else []
        async with self._ledger.change() as change:
            run = await change.run(run.id)
            await news.absorb(change, run, task, fresh, files)
        return not task.settled and run.state == "working"

    async def _stopped(self, run_id: str) -> None:
        with self._ledger.database.watch(run_id) as changed:
            while not (await self._ledger.read.run(run_id)).cancel_owed:
                await changed.wait()
                changed.clear()

    async def _report(self, run_id: str, error: PeerError) -> None:
        async with self._ledger.change() as change:
            run = await change.run(run_id)
            if run.state != "working":
                return
            if isinstance(error, Refused) and error.code == TASK_NOT_FOUND:
                await news.fail(change, run, "agent_forgot")
                return
            if run.delivery == "unsure" and not isinstance(error, Unclear):
                await change.update(run, delivery="owed")
            if isinstance(error, Refused):
                await runs.stall(
                    change, run, f"refused_{error.advice}" if error.advice else "agent_refused", str(error)
                )
            else:
                await runs.stall(change, run, "unclear" if isinstance(error, Unclear) else "unreachable", str(error))

    async def _cancel(self, run: Run) -> None:
        """An agent that cannot be reached raises, and the job is tried again until it can."""
        try:
            task = await self._cancel_task(run)
        except Refused as error:
            log.warning("run %s: %s did not cancel: %s", run.id, run.agent, error)
            task = None if error.code == TASK_NOT_FOUND else Task()
        except PeerError:
            async with self._ledger.change() as change:
                await change.notice(run, "cancel_pending", once="cancel_pending", agent=run.agent)
            raise
        async with self._ledger.change() as change:
            run = await change.run(run.id)
            await change.update(run, cancel_owed=0)
            if task and task.id:
                await news.absorb(change, run, task, Unseen().of(task), [])  # what it spent still counts
            await runs.settle_decision(change, run, taken=False)
            if task and task.state == "completed":
                await change.notice(run, "finished_anyway", agent=run.agent, text=reading.result(task))
            elif task and not task.settled:
                await change.notice(run, "cancel_refused", agent=run.agent)

    async def _cancel_task(self, run: Run) -> Task | None:
        task_id = run.task_id
        if not task_id and run.delivery == "unsure":
            task_id = await self._peer(run).withdraw(run.id)
        if not task_id:
            return None
        peer = self._peer(run)
        may_have_paused = run.context_id and not (await peer.card()).deduplicates
        if may_have_paused:  # unseen, since the stop; a cancelled task no longer shows that
            with suppress(Refused):
                await self._abandon_if_paused(run, await peer.get(task_id))
        await peer.cancel(task_id)
        task = await peer.get(task_id)
        await self._abandon_if_paused(run, task)
        return task

    async def _abandon_if_paused(self, run: Run, task: Task) -> None:
        if task.state in PAUSED and read_prompt(task, self._peer(run).interrupts).blocks_context:
            async with self._ledger.change() as change:
                await contexts.abandon(change, await change.run(run.id))
