"""Writes that go on while their maker reads what comes next. Those that come together share a transaction."""

import asyncio
from collections.abc import Callable
from typing import Self

from threadesk.adapters.database import Database, Transaction

type Write = Callable[[Transaction], None]


class WriteQueue:
    """Makes writes in order, and none after one that failed. Leaving its block waits until all are on disk."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._waiting: list[Write] = []
        self._writer: asyncio.Task[None] | None = None

    def add(self, write: Write) -> None:
        self.raise_failure()
        self._waiting.append(write)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_waiting())

    def raise_failure(self) -> None:
        """Raises the error of a write that has failed."""
        if self._writer and self._writer.done():
            self._writer.result()

    async def _write_waiting(self) -> None:
        while self._waiting:
            async with self._db.transaction() as tx:
                writes = self._waiting
                self._waiting = []
                for write in writes:
                    write(tx)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if self._writer is None:
            return
        if isinstance(error, asyncio.CancelledError):
            self._writer.cancel()
            await asyncio.gather(self._writer, return_exceptions=True)
        else:
            await self._writer
