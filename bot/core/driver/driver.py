"""The job that drives a run: send what is owed to the agent, then follow the task until it pauses or ends."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Mapping
from contextlib import AbstractContextManager, aclosing, nullcontext

from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, PeerError, Refused, ServerFault, Unclear
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.types import Task
from threadesk.bot.core.console import ShowAnswer
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.core.driver import admission, cancelling
from threadesk.bot.core.driver.doubt import CannotTell, Doubt
from threadesk.bot.core.driver.outages import Outages, may_pass
from threadesk.bot.core.driver.progress import TaskAnswer
from threadesk.bot.core.driver.recorder import Recorder
from threadesk.bot.core.driver.sender import Sender, Updates
from threadesk.bot.core.driver.signed import PausedWork
from threadesk.bot.core.driver.task_updates import TaskUpdate
from threadesk.bot.core.runs import lifecycle
from threadesk.bot.model.records import Run

log = logging.getLogger(__name__)


class Driver:
    def __init__(self, dispatcher: Dispatcher, peers: Mapping[str, Peer]) -> None:
        self._dispatcher = dispatcher
        self._queries = dispatcher.queries
        self._peers = peers

    async def drive(self, run_id: str) -> None:
        """Does whatever the run's record says is next."""
        run = self._dispatcher.new_runs.pop(run_id, None) or await self._queries.run(run_id)
        if run.cancel_owed:
            await cancelling.cancel_task(self._dispatcher, self._peers.get(run.agent), run)
        elif run.awaits_sign_in:
            await self._watch_sign_in(run)
        elif run.state == "waiting":
            await admission.report_too_few_approvers(self._dispatcher, run)
        elif run.state == "working" and not run.is_from_caller:  # which comes to collect its approval
            await self._work(run)
        held = self._dispatcher.secrets.held
        if run.id in held and (await self._queries.run(run.id)).ended:
            del held[run.id]

    async def hand_over(self, run_id: str) -> None:
        """Sends a secret from the one process that holds it, which the run's job may not be in."""
        with self._dispatcher.store.watch((await self._queries.run(run_id)).thread_id) as changed:
            while self._secret_awaits_signatures(run := await self._queries.run(run_id)):
                await changed.wait()
                changed.clear()
        if run.state == "working":
            try:
                await self._send_secret(run)
            except PeerError as error:
                if not may_pass(error, run):
                    await self._report(run, error)
        await self._dispatcher.drive(run.console, run.id)

    def _secret_awaits_signatures(self, run: Run) -> bool:
        return run.state == "waiting" and run.prompt_id in self._dispatcher.secrets.held.get(run.id, {})

    async def _send_secret(self, run: Run) -> None:
        updates = await Sender(self._dispatcher, self._peer(run), run, Doubt(run.created), holds_secret=True).attach()
        if updates and (await self._queries.run(run.id)).delivery != "done":
            async with aclosing(updates):  # a message goes out only when its first update is asked for
                await self._apply(Recorder(self._dispatcher, run), await anext(updates), is_first=True)

    async def _work(self, run: Run) -> None:
        """Takes the run to its next pause or its end, through any outage."""
        try:
            outages = Outages(self._dispatcher, self._peer(run), run)
            doubt = Doubt(run.created)
            while run.state == "working":
                try:
                    with self._watching(run) as show:
                        await self._advance(run, show, doubt, outages)
                    return
                except CannotTell:
                    raise
                except PeerError as error:
                    await self._outlast(await self._queries.run(run.id), error, doubt, outages)
                run = await self._queries.run(run.id)
        except PeerError as error:
            await self._report(run, error)

    async def _outlast(self, run: Run, error: PeerError, doubt: Doubt, outages: Outages) -> None:
        """Waits until another try makes sense, or raises the error if none will."""
        if not may_pass(error, run):
            raise error
        peer = self._peer(run)
        if isinstance(error, Unclear) and run.delivery == "unsure" and not (await peer.card()).deduplicates:
            doubt.reason = str(error)
            if isinstance(error, ServerFault):
                doubt.resends_left = 0
            await asyncio.sleep(peer.patience_seconds / 30)
            return  # the next try begins by looking for this one
        log.warning("run %s: %s: %s", run.id, run.agent, error)
        began = await outages.begin(str(error))
        # A request or a decision that arrives much later may no longer be wanted.
        seconds_left = None if run.delivery == "done" else began + peer.outage_seconds - time.time()
        try:
            async with asyncio.timeout(seconds_left):
                await _until_first(outages.wait(), self._wait_until(run.id, lambda latest: latest.cancel_owed))
        except TimeoutError:
            raise error from None

    def _peer(self, run: Run) -> Peer:
        if run.agent not in self._peers:
            raise Refused("it is no longer configured")
        return self._peers[run.agent]

    def _watching(self, run: Run) -> AbstractContextManager[ShowAnswer]:
        watch = self._dispatcher.consoles[run.console].watch
        return watch(run) if watch else nullcontext(lambda _answer: None)

    async def _advance(self, run: Run, show: ShowAnswer, doubt: Doubt, outages: Outages) -> None:
        if not run.task_id and run.delivery == "owed":
            admitted = await admission.admit(self._dispatcher, run)
            if admitted is None:
                return
            run = admitted
        updates = await Sender(self._dispatcher, self._peer(run), run, doubt).attach()
        if updates is None:
            return
        recorder = Recorder(self._dispatcher, run)
        async with aclosing(updates):
            # A stop waits for the first update of a new task, which brings the id to cancel it by.
            if not run.task_id:
                first = await anext(updates)
                await outages.end()
                if not await self._apply(recorder, first, is_first=True):
                    return
            stopped = self._wait_until(run.id, lambda latest: latest.cancel_owed)
            await _until_first(self._follow(run, updates, recorder, show, outages), stopped)

    async def _follow(self, run: Run, updates: Updates, recorder: Recorder, show: ShowAnswer, outages: Outages) -> None:
        is_first = bool(run.task_id)
        async for task in updates:
            await outages.end()
            if not await self._apply(recorder, task, is_first=is_first):
                return
            is_first = False
            if not run.masks:  # text shown live could not be masked
                show(TaskAnswer(task))

    async def _apply(self, recorder: Recorder, task: Task, *, is_first: bool) -> bool:
        """Stores an update, unless it holds nothing to store. Returns whether there is more to wait for."""
        run = recorder.run
        messages = recorder.new_messages.of(task)
        if not (is_first or messages or task.settled):
            return True
        peer = self._peer(run)
        update = TaskUpdate(task, peer.interrupts, messages)
        if task.settled:
            work = PausedWork(self._dispatcher, peer, run)
            update = TaskUpdate(task, peer.interrupts, messages, await work.files(task), await work.baseline(task))
        await recorder.apply(update)
        return not task.settled and recorder.run.state == "working"

    async def _watch_sign_in(self, run: Run) -> None:
        """Resumes the run when its agent goes on by itself, as it may once the person has signed in."""
        prompt = await self._queries.prompt(run.prompt_id)
        if prompt is None or run.task_id is None or run.agent not in self._peers:
            return
        over = self._wait_until(run.id, lambda latest: not latest.awaits_sign_in)
        await _until_first(self._peer(run).wait_for_change(run.task_id, prompt.pause), over)
        async with self._dispatcher.unit_of_work() as unit:
            run = await unit.lock_run(run)
            if run.awaits_sign_in and run.prompt_id == prompt.id:
                lifecycle.close_prompt(unit, run, prompt, "taken")
                lifecycle.resume(unit, run)

    async def _wait_until(self, run_id: str, holds: Callable[[Run], bool]) -> None:
        """Waits for a change to the run that interrupts it."""
        with self._dispatcher.store.watch(run_id) as interrupted:
            while not holds(await self._queries.run(run_id)):
                await interrupted.wait()
                interrupted.clear()

    async def _report(self, run: Run, error: PeerError) -> None:
        """Tells the thread why the agent could not be talked to."""
        log.warning("run %s: %s: %s", run.id, run.agent, error)
        async with self._dispatcher.unit_of_work() as unit:
            run = await unit.lock_run(run)
            if run.state != "working":
                return
            if isinstance(error, Refused) and error.code == TASK_NOT_FOUND:
                await lifecycle.fail(unit, run, "agent_forgot")
                return
            lifecycle.stall(unit, run, _sentence_for(error), str(error))


def _sentence_for(error: PeerError) -> str:
    if isinstance(error, Refused):
        return f"refused_{error.advice}" if error.advice else "agent_refused"
    return "unclear" if isinstance(error, CannotTell) else "unreachable"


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
