"""Sends one message to an agent, never twice unless that is harmless, and follows the task that it leads to."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing

from threadesk.adapters.a2a.cross_checks import SilenceWatch, mend_lost_event
from threadesk.adapters.a2a.errors import FellSilent, Refused, Unclear, Unreachable
from threadesk.adapters.a2a.quirks.base import Quirks
from threadesk.adapters.a2a.retry import Retry
from threadesk.adapters.a2a.turn import Turn
from threadesk.adapters.a2a.types import Message, Task
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.a2a.wire.bindings import Call
from threadesk.adapters.a2a.wire.card import AgentCard

type FindTask = Callable[[], Awaitable[str | None]]  # the id of the task that shows a sign of the message


class SendOperation:
    """One message on its way, until its task settles. `answering` is the pause that the message answers."""

    def __init__(
        self, message: Message, turn: Turn, card: AgentCard, quirks: Quirks, *, answering: str, find_task: FindTask
    ) -> None:
        self._message = message
        self._turn = turn
        self._task = turn.task
        self._card = card
        self._quirks = quirks
        self._link = quirks.link
        self._answering = answering
        self._find_task = find_task
        self._retry = Retry(quirks.config.patience_seconds)
        self._streams = card.streaming
        self._has_response = False
        self._has_yielded = False
        self._fell_silent = False
        self._was_found = False  # the response was lost, but the agent has the message

    async def run(self) -> AsyncGenerator[Task]:
        """Yields the task after each update, until it is settled. The first shows that the message has arrived."""
        task = self._task
        while not (self._has_response or self._was_found):
            try:
                async with aclosing(self._request()) as updates:
                    async for update in updates:
                        yield update
                        if update.settled:
                            return
            except Refused as error:
                self._handle_refusal(error)
            except (Unreachable, Unclear) as error:
                await self._handle_lost_connection(error)
        if task.settled and self._turn.is_current:
            await self._end_turn()
            yield task
            return
        if task.id and not self._has_yielded:  # it was found, or has put its answer off
            yield self._receipt()
        async with aclosing(await self._follow()) as remaining:
            async for _ in remaining:
                yield task

    async def _request(self) -> AsyncGenerator[Task]:
        """Makes the call once, and yields after each result that the caller should see."""
        turn = self._turn
        task = self._task
        quirks = self._quirks
        operation = "SendStreamingMessage" if self._streams else "SendMessage"
        call = Call(operation, quirks.params(), self._message, legacy_parts=quirks.legacy_parts)
        watch = SilenceWatch(turn, quirks.snapshot, quirks.config.patience_seconds, self._answering)
        async with aclosing(self._link.call(call)) as results:
            while event := await watch.next_event(results):
                turn.apply(*event)
                if turn.has_lost_event and not (task.id or task.settled):
                    continue
                self._has_response = True
                if task.id and quirks.defers(task):
                    turn.forget_status()
                    break
                awaits_snapshot = task.settled and quirks.ends_with_snapshot
                if not (turn.is_current or self._has_yielded):
                    self._has_yielded = True
                    yield self._receipt()
                if awaits_snapshot or not turn.is_current:
                    continue
                if task.settled:
                    await self._end_turn()
                self._has_yielded = True
                yield task
        if not self._has_response:
            raise Unclear("the stream ended with no event")
        decode.end_of_stream(task)

    def _receipt(self) -> Task:
        """The task as working, for an agent that has the message but still shows the state from before it."""
        return Task(self._task.id, self._task.context_id)

    def _handle_refusal(self, error: Refused) -> None:
        """Raises the error, unless it only rules out streaming or says that the answer will come later."""
        if self._streams and error.unsupported and not self._has_response:
            self._streams = False  # its card promised too much
        elif not (self._task.id and self._quirks.defers(error)):
            raise error

    async def _handle_lost_connection(self, error: Unreachable | Unclear) -> None:
        """Waits before another try if one is harmless, and otherwise looks for the task. Raises when it finds none."""
        if self._has_response:
            self._fell_silent = isinstance(error, FellSilent)
            return
        if isinstance(error, Unreachable) or await self._deduplicates():
            await self._retry.wait(error)
            return
        task_id = await self._find_task()
        if not task_id:
            raise error
        self._task.id = task_id
        self._turn.answering = self._answering
        self._was_found = True

    async def _deduplicates(self) -> bool:
        """Whether the agent ignores a repeated message, by its card both then and now."""
        return self._card.deduplicates and (await self._link.card()).deduplicates

    async def _end_turn(self) -> None:
        await mend_lost_event(self._turn, self._quirks.snapshot)
        await self._quirks.confirm_end(self._turn)
        self._turn.close()

    async def _follow(self) -> AsyncGenerator[Task]:
        """Opens the updates that the response did not bring."""
        if not self._task.id:
            raise Unclear("it never named the task")
        if self._streams:
            self._turn.note_gap()
        was_cut = self._has_response and self._streams and not (self._task.settled or self._fell_silent)
        return self._quirks.follow(self._turn, await self._link.card(), stream_first=was_cut)
