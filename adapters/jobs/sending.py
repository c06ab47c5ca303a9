"""What the jobs' own bookkeeping asks of the database."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

import psycopg

from threadesk.adapters.query import Query

type Send = Callable[[Sequence[Query]], Awaitable[None]]  # as one transaction, in one round trip


class Lender(Protocol):
    """A transaction that lends its connection to a library."""

    def defer(self, sql: str, *args: object) -> Query: ...

    async def send(self) -> None: ...

    async def lock(self, key: str) -> bool: ...

    def connection(self) -> AbstractAsyncContextManager[psycopg.AsyncConnection[Any]]: ...


type Begin = Callable[[], AbstractAsyncContextManager[Lender]]


async def send_lightly(send: Send, *queries: Query) -> None:
    """For what a crash of the database may lose, so that no sync is waited for."""
    await send([Query("SELECT set_config('synchronous_commit', 'off', true)"), *queries])
