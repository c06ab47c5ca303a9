"""Lets a saver's writes share commits. A step of a graph then costs one sync, and its start and its end none."""

import asyncio
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    WRITES_IDX_MAP,
    BaseCheckpointSaver,
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
)

LINGER_SECONDS = 0.02  # for which a write that nobody awaits stays open to the next
RESULT_LINGER_SECONDS = 0.003  # likewise for a node's result; with a delta channel, its checkpoint waits for it
ENDS_WITH_OUTCOME = "__ends_with_outcome"  # true in `configurable` when the task ends as soon as its graph does


@dataclass(frozen=True, slots=True)
class Write:
    """A call of one of the saver's two writing methods."""

    method: Literal["put", "put_writes"]
    arguments: tuple[Any, ...]
    is_empty_start: bool = False


@dataclass(slots=True)
class _Batch:
    writes: list[Write] = field(default_factory=list)
    is_due: asyncio.Event = field(default_factory=asyncio.Event)
    is_released: asyncio.Event = field(default_factory=asyncio.Event)  # its writers may go on
    error: BaseException | None = None

    async def wait(self) -> None:
        await self.is_released.wait()
        if self.error:
            raise self.error


def _thread_of(config: RunnableConfig) -> str:
    return str(config["configurable"]["thread_id"])


def _is_end(config: RunnableConfig, checkpoint: Checkpoint) -> bool:
    """Whether a task's own graph has its outcome, and no node left to run."""
    values = checkpoint["channel_values"]
    if config["configurable"].get("checkpoint_ns") or not config["configurable"].get(ENDS_WITH_OUTCOME):
        return False
    has_next_node = any(name.startswith(("branch:", "join:")) for name in values) or values.get("__pregel_tasks")
    return "outcome" in values and not has_next_node


class BatchingSaver(BaseCheckpointSaver[str]):
    """Stores the writes of one graph's run in order, and those that come together in one transaction."""

    _open_batches: dict[str, _Batch]  # by thread; they still take writes
    _latest: dict[str, asyncio.Task[None]]  # by thread: the storing of its newest batch
    _owed: dict[str, list[Write]]  # by thread: an empty start that failed, on which later checkpoints build
    _found_empty: set[str]  # threads that `has_begun` has just read

    def start_batching(self) -> None:
        self._open_batches = {}
        self._latest = {}
        self._owed = {}
        self._found_empty = set()

    @abstractmethod
    async def store(self, writes: Sequence[Write]) -> None:
        """Makes the writes in one transaction, and returns once that is on disk."""

    @abstractmethod
    async def load(self, config: RunnableConfig) -> CheckpointTuple | None:
        """Reads a checkpoint from what is stored."""

    async def has_begun(self, thread_id: str) -> bool:
        """Whether the thread has a checkpoint. If not, run its graph at once, which is spared the same read."""
        self._found_empty.discard(thread_id)
        if await self.aget_tuple({"configurable": {"thread_id": thread_id}}):
            return True
        self._found_empty.add(thread_id)
        return False

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        thread_id = _thread_of(config)
        if thread_id in self._found_empty:
            self._found_empty.remove(thread_id)
            return None
        await self.settle(thread_id)
        return await self.load(config)

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        # Losing the start of a graph that was given nothing changes nothing: it begins again just so.
        is_empty_start = metadata.get("step", 1) <= 0 and not any(checkpoint["channel_values"].values())
        batch = self._add(config, Write("put", (config, checkpoint, metadata, new_versions), is_empty_start))
        if _is_end(config, checkpoint):
            batch.is_released.set()  # the task's end is stored next, and that says all that this checkpoint does
        elif not is_empty_start:
            batch.is_due.set()
            await batch.wait()
        place = {key: config["configurable"].get(key, "") for key in ("thread_id", "checkpoint_ns")}
        return {"configurable": place | {"checkpoint_id": checkpoint["id"]}}

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        """A node's result is followed by a checkpoint. An interrupt or an error is not."""
        batch = self._add(config, Write("put_writes", (config, writes, task_id, task_path)))
        if any(channel in WRITES_IDX_MAP for channel, _ in writes):
            batch.is_due.set()
        timer = asyncio.get_running_loop().call_later(RESULT_LINGER_SECONDS, batch.is_due.set)
        try:
            await batch.wait()
        finally:
            timer.cancel()

    async def settle(self, thread_id: str) -> None:
        """Waits until the thread's writes so far are stored or have failed, as one must before reading it."""
        if thread_id in self._open_batches:
            self._open_batches[thread_id].is_due.set()
        await self._wait_for_batches(thread_id)

    async def settle_all(self) -> None:
        await asyncio.gather(*map(self.settle, list(self._latest)))

    async def finish_thread(self, thread_id: str) -> None:
        """Waits for the last writes of a graph that runs no more. They are not hurried, as its caller goes first."""
        await self._wait_for_batches(thread_id)
        self._owed.pop(thread_id, None)
        self._found_empty.discard(thread_id)

    async def _wait_for_batches(self, thread_id: str) -> None:
        if thread_id in self._latest:
            await asyncio.wait([self._latest[thread_id]])

    def _add(self, config: RunnableConfig, write: Write) -> _Batch:
        thread_id = _thread_of(config)
        batch = self._open_batches.get(thread_id)
        if batch is None:
            batch = _Batch()
            self._open_batches[thread_id] = batch
            storing = asyncio.create_task(self._store_when_due(thread_id, batch, self._latest.get(thread_id)))
            storing.add_done_callback(lambda _: self._release(thread_id, batch, storing))
            self._latest[thread_id] = storing
        batch.writes.append(write)
        return batch

    async def _store_when_due(self, thread_id: str, batch: _Batch, earlier: asyncio.Task[None] | None) -> None:
        timer = asyncio.get_running_loop().call_later(LINGER_SECONDS, batch.is_due.set)
        try:
            await batch.is_due.wait()
            if earlier:
                await asyncio.wait([earlier])
        finally:
            timer.cancel()
            del self._open_batches[thread_id]
        writes = self._owed.pop(thread_id, []) + batch.writes
        try:
            await self.store(writes)
        except Exception:
            start = [write for write in writes if write.is_empty_start]  # nobody hears of its failure
            if start:
                self._owed[thread_id] = start
            raise

    def _release(self, thread_id: str, batch: _Batch, storing: asyncio.Task[None]) -> None:
        if self._latest.get(thread_id) is storing:
            del self._latest[thread_id]
        batch.error = asyncio.CancelledError() if storing.cancelled() else storing.exception()
        batch.is_released.set()
