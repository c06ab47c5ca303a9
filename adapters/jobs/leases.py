"""Which replica runs which job.

A lease is a row. It is claimed in the transaction that calls for the job, so that the replica which took an event works
on it at once. Each transaction of the job holds that row, so a job that was taken over cannot write.
"""

from contextvars import ContextVar
from dataclasses import dataclass

import psycopg

from threadesk.adapters.database.core import Transaction
from threadesk.adapters.query import Query

LOST_LEASE = psycopg.errors.NoDataFound  # what `hold_lease` raises

_TABLES = (
    "CREATE TABLE replicas (id text PRIMARY KEY, seen timestamptz NOT NULL)",
    # `wanted` says that the job was started again meanwhile, so that its holder runs it once more.
    "CREATE TABLE leases (name text PRIMARY KEY, replica text NOT NULL, number bigint NOT NULL,"
    " wanted boolean NOT NULL DEFAULT false)",
    """
    CREATE FUNCTION hold_lease(text, text, bigint) RETURNS void LANGUAGE plpgsql AS $$
    BEGIN
        PERFORM FROM leases WHERE name = $1 AND replica = $2 AND number = $3 FOR KEY SHARE;
        IF NOT FOUND THEN
            RAISE no_data_found USING MESSAGE = 'the job was taken over';
        END IF;
    END $$
    """,
)
_CLAIM = (
    "INSERT INTO leases (name, replica, number) VALUES (?, ?, ?)"
    " ON CONFLICT (name) DO UPDATE SET wanted = true RETURNING replica, number"
)
# Each of these skips what a transaction holds, since waiting for it could deadlock.
_RELEASE = """
    WITH mine AS (SELECT name, number FROM leases WHERE name = ANY(?::text[]) AND replica = ? AND number = ANY(?)),
    gone AS (
        DELETE FROM leases WHERE name = ANY(ARRAY(
            SELECT name FROM leases WHERE name = ANY(ARRAY(SELECT name FROM mine))
                AND (name, number) IN (SELECT * FROM mine) AND replica = ? FOR UPDATE SKIP LOCKED
        )) RETURNING name, wanted
    )
    SELECT name, number, wanted FROM mine LEFT JOIN gone USING (name) WHERE wanted IS NOT false
"""
_UNLOCKED = "name = ANY(ARRAY(SELECT name FROM leases WHERE {} FOR UPDATE SKIP LOCKED))"
_IS_ORPHAN = "replica NOT IN (SELECT id FROM replicas) AND split_part(name, ':', 1) = ANY(?::text[])"


@dataclass(frozen=True, slots=True)
class Lease:
    name: str  # the kind of job, a colon, and its key
    replica: str
    number: int  # tells it from its replica's other leases

    def claim(self) -> Query:
        """Takes the lease, or else asks its holder to run the job again."""
        return Query(_CLAIM, (self.name, self.replica, self.number))

    def check(self) -> Query:
        """Keeps the job from being taken over until the transaction ends, or fails if it has been."""
        return Query("SELECT hold_lease(?, ?, ?)", (self.name, self.replica, self.number))

    def was_won_by(self, claim: Query) -> bool:
        return claim.rows == [{"replica": self.replica, "number": self.number}]


_current: ContextVar[Lease | None] = ContextVar("lease", default=None)


def current_lease() -> Lease | None:
    """That of the job which this code runs in."""
    return _current.get()


def run_under(lease: Lease) -> None:
    _current.set(lease)


async def create_tables(transaction: Transaction) -> None:
    if not await transaction.one("SELECT 1 WHERE to_regclass('leases') IS NOT NULL"):
        for statement in _TABLES:
            transaction.defer(statement)


def release(replica: str, leases: list[Lease]) -> Query:
    """Returns those that were wanted again, and with `wanted` NULL those that could not be released yet."""
    return Query(_RELEASE, ([each.name for each in leases], replica, [each.number for each in leases], replica))


def give_up(replica: str, leases: list[Lease]) -> Query:
    """Makes orphans of leases whose jobs are not done, as if their replica had died."""
    where = _UNLOCKED.format("replica = ? AND number = ANY(?::bigint[])")
    return Query(f"UPDATE leases SET replica = '' WHERE {where}", (replica, [each.number for each in leases]))


def drop_forgotten(replica: str, held: list[int], below: int) -> Query:
    """Deletes a replica's leases that it does not know of, as after a commit whose answer was lost."""
    where = _UNLOCKED.format("replica = ? AND number < ? AND number NOT IN (SELECT unnest(?::bigint[]))")
    return Query(f"DELETE FROM leases WHERE {where} RETURNING name", (replica, below, held))


def any_orphan(kinds: list[str]) -> Query:
    """Returns a row if a job of these kinds has a lease but no replica."""
    return Query(f"SELECT 1 FROM leases WHERE {_IS_ORPHAN} LIMIT 1", (kinds,))


def drop_orphans(kinds: list[str]) -> Query:
    """Deletes the leases of these kinds that have no replica."""
    return Query(f"DELETE FROM leases WHERE {_UNLOCKED.format(_IS_ORPHAN)} RETURNING name", (kinds,))


def names_among(names: list[str]) -> Query:
    return Query("SELECT name FROM leases WHERE name = ANY(?::text[])", (names,))


def name_of(kind: str, key: str) -> str:
    return f"{kind}:{key}"


def kind_and_key(name: str) -> tuple[str, str]:
    kind, _, key = name.partition(":")
    return kind, key
