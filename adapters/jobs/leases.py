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
CLAIM = (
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
_DELETE = "DELETE FROM leases WHERE name = ANY(ARRAY(SELECT name FROM leases WHERE {} FOR UPDATE SKIP LOCKED))"


@dataclass(frozen=True, slots=True)
class Lease:
    name: str  # the kind of job, a colon, and its key
    replica: str
    number: int  # tells it from its replica's other leases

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


def drop_forgotten(replica: str, held: list[int], below: int) -> Query:
    """Deletes a replica's leases that it does not know of, as after a commit whose answer was lost."""
    where = "replica = ? AND number < ? AND number NOT IN (SELECT unnest(?::bigint[]))"
    return Query(f"{_DELETE.format(where)} RETURNING name", (replica, below, held))


def drop_orphans() -> Query:
    """Deletes the leases of replicas that are gone."""
    return Query(f"{_DELETE.format('replica NOT IN (SELECT id FROM replicas)')} RETURNING name")


def names_among(names: list[str]) -> Query:
    return Query("SELECT name FROM leases WHERE name = ANY(?::text[])", (names,))
