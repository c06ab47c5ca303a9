"""Jobs that replicas share. Each runs where it was called for, unless another replica has its key."""

import logging
from contextlib import suppress
from functools import partial
from typing import Protocol, Self

import psycopg

from threadesk.adapters.jobs import leases
from threadesk.adapters.jobs.leases import Lease
from threadesk.adapters.jobs.local import Job, Jobs, Pending, Step, Superseded
from threadesk.adapters.query import Query

log = logging.getLogger(__name__)


class Holder(Protocol):
    """This replica, as the keeper of its leases."""

    held: dict[str, Lease]  # by name
    kinds: dict[str, "SharedJobs"]  # that it runs now

    def new_lease(self, name: str) -> Lease: ...

    def take(self, lease: Lease, claim: Query) -> bool: ...

    def release_soon(self, name: str) -> None: ...

    def sweep_soon(self) -> None: ...

    async def send_lightly(self, *queries: Query) -> None: ...


class SharedJobs(Jobs):
    """Runs one kind of job, at most one at a time for each key among all replicas."""

    def __init__(self, holder: Holder, name: str, job: Job, pending: Pending) -> None:
        super().__init__(name, job, pending)
        self._holder = holder

    def is_running(self, key: str) -> bool:
        return key in self._running

    async def unfinished(self) -> list[str]:
        """The names of the leases that the records call for, and that this replica does not hold."""
        names = map(self._lease_name, await self._pending_keys())
        return [name for name in names if name not in self._holder.held]

    async def start(self, key: str) -> None:
        if self._lease_name(key) in self._holder.held:
            await super().start(key)
            return
        lease = self._holder.new_lease(self._lease_name(key))
        claim = Query(leases.CLAIM, (lease.name, lease.replica, lease.number))
        with suppress(psycopg.Error):  # the sweep makes up for a failure
            await self._holder.send_lightly(claim)
            await self._start_if_held(key, lease, claim)

    def start_after(self, step: Step, key: str) -> None:
        if self._lease_name(key) in self._holder.held:
            super().start_after(step, key)
            return
        lease = self._holder.new_lease(self._lease_name(key))
        claim = step.defer(leases.CLAIM, lease.name, lease.replica, lease.number)
        step.after_commit(partial(self._start_if_held, key, lease, claim))

    async def _start_if_held(self, key: str, lease: Lease, claim: Query) -> None:
        """If another replica has the lease, the claim has asked it to run the job again."""
        if self._holder.take(lease, claim):
            await super().start(key)

    async def _run_while_wanted(self, key: str) -> None:
        name = self._lease_name(key)
        leases.run_under(self._holder.held[name])
        try:
            await super()._run_while_wanted(key)
        except Superseded:
            log.warning("%s %s was taken over by another replica", self._name, key)
            self._wanted.discard(key)
            del self._holder.held[name]
            await self.start(key)  # its successor may not know of all that this one was started for
        else:
            self._holder.release_soon(name)

    def _lease_name(self, key: str) -> str:
        return f"{self._name}:{key}"

    async def __aenter__(self) -> Self:
        self._holder.kinds[self._name] = self
        self._holder.sweep_soon()
        return self

    async def __aexit__(self, *_: object) -> None:
        """The leases of unfinished jobs stay until the replica leaves, and are then taken over like a dead one's."""
        del self._holder.kinds[self._name]
        await super().__aexit__()
