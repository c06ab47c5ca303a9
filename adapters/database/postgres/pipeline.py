"""One connection, on which several statements cost one round trip.

It uses psycopg's wrapper of libpq, because psycopg's cursors cost more for each statement than the server does.
"""

import asyncio
import os
import socket
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import Context
from functools import cache, lru_cache
from itertools import count

import psycopg
from psycopg import pq
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq.abc import PGresult

from threadesk.adapters.query import Query, Row

type Connection = psycopg.AsyncConnection[Row]

_USES_BEFORE_PREPARING = 3
_MOST_PREPARED = 400
_RESET_CHECK_SECONDS = 0.25
_SYNC = pq.ExecStatus.PIPELINE_SYNC
_FAILED = pq.ExecStatus.FATAL_ERROR

type _Signature = tuple[str, tuple[int, ...] | None]  # a statement, and its parameters' types


@lru_cache(1024)
def _numbered(sql: str) -> bytes:
    """Rewrites `?` parameters as PostgreSQL writes them."""
    first, *rest = sql.split("?")
    return "".join([first, *(f"${number}{text}" for number, text in enumerate(rest, 1))]).encode()


@cache
def _formats(length: int) -> list[PyFormat]:
    return [PyFormat.AUTO] * length


def _error_of(result: PGresult) -> psycopg.Error:
    message = result.get_error_message()
    state = result.error_field(pq.DiagnosticField.SQLSTATE)
    try:
        return psycopg.errors.lookup(state.decode() if state else "")(message)
    except KeyError:
        return psycopg.OperationalError(message)


class Pipeline:
    """Sends statements together, and fills each one's result in. It serves one caller at a time.

    Statements that are sent together outside a transaction block form one transaction.
    """

    def __init__(self, connection: Connection, *, may_prepare: bool) -> None:
        self._connection = connection
        self._libpq = connection.pgconn
        self._socket = socket.socket(fileno=os.dup(connection.fileno()))  # libpq may close its own at any failure
        self._may_prepare = may_prepare
        self._loop = asyncio.get_running_loop()
        self._transformer = Transformer(connection)
        self._uses: Counter[_Signature] = Counter()
        self._prepared: dict[_Signature, bytes] = {}
        self._names = (f"threadesk_{number}".encode() for number in count())
        self._columns: dict[str, list[str]] = {}  # by statement
        self._results: list[PGresult] = []
        self._answered: asyncio.Future[None] | None = None
        self.is_closed = False
        self._is_lent = False
        self._attach()
        self._reset_check = self._loop.call_later(_RESET_CHECK_SECONDS, self._check_for_reset, context=Context())

    @property
    def is_idle(self) -> bool:
        """Whether another caller can have it."""
        return not self.is_closed and self._libpq.transaction_status == pq.TransactionStatus.IDLE

    async def send(self, queries: Sequence[Query]) -> None:
        """Raises the error of the first that fails, after which none has run. A cancel closes the connection."""
        if self.is_closed:
            raise psycopg.OperationalError("the connection is closed")
        self._answered = self._loop.create_future()
        expected: list[Query | tuple[_Signature, bytes]] = []
        try:
            for query in queries:
                self._queue(query, expected)
            self._libpq.pipeline_sync()
            if self._libpq.flush():
                self._loop.add_writer(self._socket.fileno(), self._write_rest)
            await self._answered
        except BaseException:
            self.close()
            raise
        results = self._results
        self._results = []
        for awaited, result in zip(expected, results, strict=False):
            self._take(awaited, result)

    @contextmanager
    def lent(self) -> Iterator[Connection]:
        """The connection itself, for a library that wants psycopg's cursors."""
        if self.is_closed:
            raise psycopg.OperationalError("the connection is closed")
        self._loop.remove_reader(self._socket.fileno())
        self._libpq.exit_pipeline_mode()
        self._is_lent = True
        try:
            yield self._connection
        finally:
            self._is_lent = False
            if self._libpq.transaction_status in (pq.TransactionStatus.ACTIVE, pq.TransactionStatus.UNKNOWN):
                self.close()
            else:
                self._attach()

    def close(self, error: Exception | None = None) -> None:
        if self.is_closed:
            return
        self.is_closed = True
        self._reset_check.cancel()
        self._loop.remove_reader(self._socket.fileno())
        self._loop.remove_writer(self._socket.fileno())
        self._libpq.finish()
        self._socket.close()
        if self._answered and not self._answered.done():
            self._answered.set_exception(error or psycopg.OperationalError("the connection is closed"))

    def _attach(self) -> None:
        """It is read also while idle, so that a connection which the server has closed is never handed out."""
        self._libpq.enter_pipeline_mode()
        self._loop.add_reader(self._socket.fileno(), self._read)

    def _check_for_reset(self) -> None:
        """Notices a connection that was reset or timed out. uvloop calls no reader for a socket with an error."""
        self._reset_check = self._loop.call_later(_RESET_CHECK_SECONDS, self._check_for_reset)
        self._socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)  # clears it, so that a borrower sees the end too
        if not self._is_lent:
            self._read()

    def _queue(self, query: Query, expected: list[Query | tuple[_Signature, bytes]]) -> None:
        transformer = self._transformer
        formats = _formats(len(query.parameters))
        try:
            values = transformer.dump_sequence(query.parameters, formats)
        except psycopg.DataError:  # text cannot hold NUL
            storable = [each.replace("\0", "\ufffd") if isinstance(each, str) else each for each in query.parameters]
            values = transformer.dump_sequence(storable, formats)
        signature = (query.sql, transformer.types)
        name = self._prepared.get(signature)
        if name is None and self._is_worth_preparing(signature):
            name = next(self._names)
            self._libpq.send_prepare(name, _numbered(query.sql), transformer.types)
            expected.append((signature, name))
        if name is None:
            self._libpq.send_query_params(_numbered(query.sql), values, transformer.types, transformer.formats)
        else:
            self._libpq.send_query_prepared(name, values, transformer.formats)
        expected.append(query)

    def _is_worth_preparing(self, signature: _Signature) -> bool:
        if not self._may_prepare or len(self._prepared) >= _MOST_PREPARED:
            return False
        if len(self._uses) > 10 * _MOST_PREPARED:
            self._uses.clear()
            self._columns.clear()
        self._uses[signature] += 1
        if self._uses[signature] < _USES_BEFORE_PREPARING:
            return False
        del self._uses[signature]
        return True

    def _take(self, awaited: Query | tuple[_Signature, bytes], result: PGresult) -> None:
        if result.status == _FAILED:
            error = _error_of(result)
            if isinstance(error, psycopg.errors.FeatureNotSupported):  # a migration has outdated what was prepared
                self.close()
            raise error
        if not isinstance(awaited, Query):
            signature, name = awaited
            self._prepared[signature] = name
            return
        awaited.changed = result.command_tuples or 0
        awaited.rows = self._rows(awaited.sql, result) if result.ntuples else []

    def _rows(self, sql: str, result: PGresult) -> list[Row]:
        names = self._columns.get(sql)
        if names is None or len(names) != result.nfields:
            names = [sys.intern((result.fname(column) or b"").decode()) for column in range(result.nfields)]
            self._columns[sql] = names
        self._transformer.set_pgresult(result)
        rows = self._transformer.load_rows(0, result.ntuples, tuple)
        return [dict(zip(names, values)) for values in rows]  # noqa: B905

    def _write_rest(self) -> None:
        try:
            if not self._libpq.flush():
                self._loop.remove_writer(self._socket.fileno())
        except psycopg.Error as error:
            self.close(error)
            return
        self._read()  # libpq reads while it writes, and the socket would not signal that again

    def _read(self) -> None:
        libpq = self._libpq
        answered = self._answered
        try:
            libpq.consume_input()
            while answered and not answered.done() and not libpq.is_busy():
                result = libpq.get_result()
                if result is None:  # between two statements
                    if libpq.transaction_status != pq.TransactionStatus.ACTIVE:
                        raise psycopg.OperationalError("the server ended the connection")
                elif result.status == _SYNC:
                    answered.set_result(None)
                else:
                    self._results.append(result)
        except psycopg.Error as error:
            failure = next((each for each in self._results if each.status == _FAILED), None)
            self.close(psycopg.OperationalError(failure.get_error_message()) if failure else error)
