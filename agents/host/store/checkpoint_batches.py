"""Lets a saver's writes share commits. A step of a graph then costs one sync, and a graph's start none."""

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
)

LINGER_SECONDS = 0.02  # for which a write waits for the one that usually follows it


@dataclass(frozen=True, slots=True)
class Write:
    """A call of one of the saver's two writing methods."""

    method: Literal["put", "put_writes"]
    arguments: tuple[Any, ...]


@dataclass(slots=True)
class _Batch:
    writes: list[Write] = field(default_factory=list)
    is_due: asyncio.Event = field(default_factory=asyncio.Event)
    storing: asyncio.Task[None] | None = None


class BatchingSaver(BaseCheckpointSaver[str]):
    """Stores the writes of one graph's run in order, and those that come together in one transaction."""

    _open_batches: dict[str, _Batch]  # by thread; they still take writes
    _latest: dict[str, asyncio.Task[None]]  # by thread: the storing of its newest batch

    def start_batching(self) -> None:
        self._open_batches = {}
        self._latest = {}

    @abstractmethod
    async def store(self, writes: Sequence[Write]) -> None:
        """Makes the writes in one transaction, and returns once that is on disk."""

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        # Losing the start of a graph that was given nothing changes nothing: it begins again just so.
        is_empty_start = metadata.get("step", 1) <= 0 and not any(checkpoint["channel_values"].values())
        write = Write("put", (config, checkpoint, metadata, new_versions))
        storing = self._add(config, write, can_wait=is_empty_start)
        if not is_empty_start:
            await asyncio.shield(storing)
        place = {key: config["configurable"].get(key, "") for key in ("thread_id", "checkpoint_ns")}
        return {"configurable": place | {"checkpoint_id": checkpoint["id"]}}

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        """A node's result is followed by a checkpoint. An interrupt or an error is not."""
        is_result = not any(channel in WRITES_IDX_MAP for channel, _ in writes)
        write = Write("put_writes", (config, writes, task_id, task_path))
        await asyncio.shield(self._add(config, write, can_wait=is_result))

    async def settle(self, thread_id: str) -> None:
        """Waits until the thread's writes so far are stored or have failed, as one must before reading it."""
        if thread_id in self._open_batches:
            self._open_batches[thread_id].is_due.set()
        if thread_id in self._latest:
            await asyncio.wait([self._latest[thread_id]])

    async def settle_all(self) -> None:
        await asyncio.gather(*map(self.settle, list(self._latest)))

    def _add(self, config: RunnableConfig, write: Write, *, can_wait: bool) -> asyncio.Task[None]:
        thread_id = str(config["configurable"]["thread_id"])
        batch = self._open_batches.setdefault(thread_id, _Batch())
        batch.writes.append(write)
        if not can_wait:
            batch.is_due.set()
        if batch.storing is None:
            batch.storing = asyncio.create_task(self._store_when_due(thread_id, batch, self._latest.get(thread_id)))
            batch.storing.add_done_callback(lambda storing: self._forget(thread_id, storing))
            self._latest[thread_id] = batch.storing
        return batch.storing

    async def _store_when_due(self, thread_id: str, batch: _Batch, earlier: asyncio.Task[None] | None) -> None:
        timer = asyncio.get_running_loop().call_later(LINGER_SECONDS, batch.is_due.set)
        try:
            await batch.is_due.wait()
            if earlier:
                await asyncio.wait([earlier])
        finally:
            timer.cancel()
            del self._open_batches[thread_id]
        await self.store(batch.writes)

    def _forget(self, thread_id: str, storing: asyncio.Task[None]) -> None:
        if self._latest.get(thread_id) is storing:
            del self._latest[thread_id]
        if not storing.cancelled():
            storing.exception()  # whoever must know has been told; nobody waits for an empty start
