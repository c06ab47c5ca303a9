"""The leases that this replica holds."""

from collections.abc import Callable

from threadesk.adapters.jobs import leases
from threadesk.adapters.jobs.leases import Lease
from threadesk.adapters.jobs.sending import Send, send_lightly
from threadesk.adapters.query import Query


class Holder:
    """Keeps account of a replica's leases. It lets go of them a moment late, many in one statement."""

    def __init__(self, replica: str, send: Send, settle_soon: Callable[[], None]) -> None:
        self.held: dict[str, Lease] = {}  # by name
        self.last_number = 0
        self._replica = replica
        self._send = send
        self._settle_soon = settle_soon
        self._finished: set[str] = set()  # names of leases that are still held
        self._releasing: list[Lease] = []
        self._giving_up: list[Lease] = []

    @property
    def is_giving_up(self) -> bool:
        return bool(self._giving_up)

    def new_lease(self, name: str) -> Lease:
        self.last_number += 1
        return Lease(name, self._replica, self.last_number)

    async def claim(self, names: list[str]) -> None:
        """Claims leases in a transaction of their own, in the order that every other transaction claims them in."""
        wanted = [self.new_lease(name) for name in sorted(names)]
        claims = [lease.claim() for lease in wanted]
        await send_lightly(self._send, *claims)
        for lease, claim in zip(wanted, claims, strict=True):
            self.note_claim(lease, claim)

    def note_claim(self, lease: Lease, claim: Query) -> None:
        """Notes how a committed claim went."""
        if lease.was_won_by(claim):
            self.held[lease.name] = lease

    def keep(self, name: str) -> None:
        """The job runs again, so a release that has not been sent is called off."""
        self._finished.discard(name)

    def release_soon(self, name: str) -> None:
        """The job is done."""
        self._finished.add(name)
        self._settle_soon()

    def give_up_soon(self, name: str) -> None:
        """The job is not done, and is for another replica."""
        if name in self.held:
            self._finished.discard(name)
            self._giving_up.append(self.held.pop(name))
            self._settle_soon()

    def note_lost(self, lease: Lease) -> None:
        """Another replica has taken the job over. A later lease of the same name stays."""
        if self.held.get(lease.name) == lease:
            del self.held[lease.name]

    async def settle(self, *notifications: Query) -> list[str]:
        """Releases and gives up what is due. Returns the names of released jobs that were called for meanwhile."""
        self._releasing += [self.held.pop(name) for name in self._finished if name in self.held]
        self._finished.clear()
        given_up = list(self._giving_up)
        release = leases.release(self._replica, self._releasing)
        queries = [release] if self._releasing else []
        if given_up:
            queries.append(leases.give_up(self._replica, given_up))
        await send_lightly(self._send, *queries, *notifications)
        del self._giving_up[: len(given_up)]  # one that was locked counts as forgotten
        locked = [row for row in release.rows if row["wanted"] is None]
        self._releasing = [Lease(row["name"], self._replica, row["number"]) for row in locked]
        if self._releasing:
            self._settle_soon()
        return [row["name"] for row in release.rows if row["wanted"]]

    async def drop_forgotten(self, below: int) -> list[str]:
        """Deletes the leases numbered below this that were committed but never noted. Returns their names."""
        known = [lease.number for lease in (*self.held.values(), *self._releasing, *self._giving_up)]
        forgotten = leases.drop_forgotten(self._replica, known, below)
        await send_lightly(self._send, forgotten)
        return [row["name"] for row in forgotten.rows]
