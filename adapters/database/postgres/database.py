"""Transactions and reads, in as few round trips as their order allows."""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Self

import psycopg

from threadesk.adapters.database.core import Database, Stale, Transaction
from threadesk.adapters.database.postgres.batches import Batches, lock_query
from threadesk.adapters.database.postgres.pipeline import Connection, Pipeline
from threadesk.adapters.database.postgres.pool import Pool
from threadesk.adapters.jobs.leases import LOST_LEASE, current_lease
from threadesk.adapters.jobs.local import Job, Jobs, Pending, Superseded
from threadesk.adapters.jobs.replica import Replica
from threadesk.adapters.query import Query, Row

_STREAM_ROWS = 1000
_STALE = "changed meanwhile"
# The cast fails, and with it all that was sent along.
_REQUIRE = f"SELECT ('{_STALE}: ' || count(*))::integer FROM ({{}}) AS required HAVING count(*) = 0"


def _raise_if_overtaken(error: BaseException | None) -> None:
    if isinstance(error, LOST_LEASE):
        raise Superseded from None
    if isinstance(error, psycopg.errors.InvalidTextRepresentation) and _STALE in str(error):
        raise Stale from None


class PostgresTransaction(Transaction):
    """Holds its statements back until a result is needed. One that needs none is a single round trip."""

    def __init__(self, database: "Postgres") -> None:
        super().__init__()
        self._database = database
        self._pool = database.pool
        self._lease = current_lease()
        self._pipeline: Pipeline | None = None  # from the first round trip on
        self._unsent: list[Query] = [self._lease.check()] if self._lease else []
        self._locks: dict[str, Query] = {}
        self._has_peeked = False

    def defer(self, sql: str, *args: object) -> Query:
        query = Query(sql, args)
        self._unsent.append(query)
        return query

    async def lock(self, key: str) -> bool:
        if key in self._locks:
            return False
        self._locks[key] = lock_query(self._pool, key)
        self._unsent.append(self._locks[key])
        return True

    async def peek(self, queries: Sequence[Query]) -> None:
        self._has_peeked = True
        await self._database.urgent_reads.send(queries)

    def require(self, sql: str, *args: object) -> None:
        self.defer(_REQUIRE.format(sql), *args)

    async def send(self) -> None:
        if self._pipeline is None:
            self._pipeline = await self._pool.acquire(is_urgent=self._lease is None)
            self._unsent[:0] = [Query("BEGIN"), *self._pool.opening()]
        unsent = self._unsent
        self._unsent = []
        if unsent:
            await self._pipeline.send(unsent)

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Connection]:
        """psycopg's connection, inside this transaction, for a library that brings its own SQL."""
        await self.send()
        assert self._pipeline
        with self._pipeline.lent() as connection:
            yield connection

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        try:
            if error is None:
                await self._commit()
        except psycopg.Error as failure:
            _raise_if_overtaken(failure)
            raise
        finally:
            await self._release()
        _raise_if_overtaken(error)
        if error is None:
            self._database.announce(self.topics)
            await self._database.after_commit(self)

    async def _commit(self) -> None:
        if self._pipeline:
            self.defer("COMMIT")
            await self.send()
        elif self._lease or (self._has_peeked and self._unsent):
            batches = self._database.writes if self._lease else self._database.urgent_writes
            locks = set(map(id, self._locks.values()))
            await batches.send([each for each in self._unsent if id(each) not in locks], [*self._locks])
        elif self._unsent:
            await self._pool.send(self._unsent)

    async def _release(self) -> None:
        pipeline = self._pipeline
        if pipeline is None:
            return
        try:
            if not pipeline.is_idle:
                with suppress(psycopg.Error):
                    await pipeline.send([Query("ROLLBACK")])
        finally:
            self._pool.release(pipeline)


class Postgres(Database):
    """One process's schema. Jobs share their round trips. All else may be a person who waits, and goes first."""

    shared = True
    outages = (psycopg.Error, Superseded)

    def __init__(self, pool: Pool) -> None:
        super().__init__()
        self.pool = pool
        self.schema = pool.schema
        self.writes = Batches(pool, is_urgent=False)
        self.reads = Batches(pool, is_urgent=False)  # apart, so that none waits for a lock or a sync
        self.urgent_writes = Batches(pool, is_urgent=True)
        self.urgent_reads = Batches(pool, is_urgent=True)
        self.replica = Replica(pool.send, self.transaction, pool.schema)

    def transaction(self) -> PostgresTransaction:
        return PostgresTransaction(self)

    async def read(self, queries: Sequence[Query]) -> None:
        if current_lease():
            await self.reads.send(queries)
        else:
            await self.pool.send(queries)

    async def stream(self, sql: str, *args: object) -> AsyncGenerator[Row]:
        async with self.transaction() as transaction:
            transaction.defer("SET LOCAL idle_in_transaction_session_timeout = 0")  # the reader may be a pager
            transaction.defer(f"DECLARE streamed NO SCROLL CURSOR FOR {sql}", *args)
            while rows := await transaction.all(f"FETCH {_STREAM_ROWS} FROM streamed"):
                for row in rows:
                    yield row

    def jobs(self, name: str, job: Job, pending: Pending) -> Jobs:
        return self.replica.jobs(name, job, pending)

    def announce(self, topics: set[str]) -> None:
        """Tells the other replicas of what was committed here."""
        if topics:
            self.replica.announce(topics)

    async def aclose(self) -> None:
        for batches in (self.writes, self.reads, self.urgent_writes, self.urgent_reads):
            await batches.close()
        self.pool.close()
