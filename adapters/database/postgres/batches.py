"""Lets work that takes one round trip share it, and its commit, with whatever else is waiting."""

import asyncio
from collections.abc import Sequence
from contextvars import Context
from dataclasses import dataclass

import psycopg

from threadesk.adapters.database.postgres.pool import Pool
from threadesk.adapters.query import Query

_LARGEST_BATCH = 32
_LOCK = "SELECT pg_advisory_xact_lock(hashtextextended(?, 0))"


def lock_query(pool: Pool, key: str) -> Query:
    return Query(_LOCK, (f"{pool.schema}:{key}",))


@dataclass(slots=True)
class _Member:
    locks: Sequence[str]
    queries: Sequence[Query]
    done: asyncio.Future[None]

    def end(self, error: BaseException | None = None) -> None:
        if self.done.done():
            return
        if error:
            self.done.set_exception(error)
        else:
            self.done.set_result(None)


class Batches:
    """Sends one batch at a time, as one transaction. What arrives meanwhile goes into the next."""

    def __init__(self, pool: Pool, *, is_urgent: bool) -> None:
        self._pool = pool
        self._is_urgent = is_urgent
        self._waiting: list[_Member] = []
        self._sender: asyncio.Task[None] | None = None

    def send(self, queries: Sequence[Query], locks: Sequence[str] = ()) -> asyncio.Future[None]:
        """The queries take effect together or not at all. Another member's failure does not touch them."""
        member = _Member(locks, queries, asyncio.get_running_loop().create_future())
        self._waiting.append(member)
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_waiting(), context=Context())
        return member.done

    async def close(self) -> None:
        if self._sender:
            self._sender.cancel()
            await asyncio.wait([self._sender])

    async def _send_waiting(self) -> None:
        try:
            while self._waiting:
                batch = [member for member in self._waiting[:_LARGEST_BATCH] if not member.done.cancelled()]
                del self._waiting[:_LARGEST_BATCH]
                await self._send(batch)
        finally:
            self._sender = None

    async def _send(self, batch: list[_Member]) -> None:
        # All locks first and in one order, so that two batches cannot each hold what the other waits for.
        keys = sorted({key for member in batch for key in member.locks})
        queries = [lock_query(self._pool, key) for key in keys]
        for member in batch:
            queries += member.queries
        try:
            await self._pool.send(queries, is_urgent=self._is_urgent)
        except Exception as error:
            await self._fail(batch, error)
        else:
            for member in batch:
                member.end()

    async def _fail(self, batch: list[_Member], error: Exception) -> None:
        """Tries each member alone if the batch was surely undone, which a lost connection does not tell."""
        is_lost = type(error) is psycopg.OperationalError or isinstance(error, psycopg.errors.AdminShutdown)
        if len(batch) > 1 and not is_lost:
            for member in batch:
                await self._send([member])
            return
        for member in batch:
            member.end(error)
