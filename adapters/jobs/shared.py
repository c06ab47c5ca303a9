"""Jobs that replicas share. Each runs where it was called for, unless another replica has its key."""

import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import batched
from typing import Self

import psycopg

from threadesk.adapters.jobs import leases
from threadesk.adapters.jobs.errors import Unreachable
from threadesk.adapters.jobs.holder import Holder
from threadesk.adapters.jobs.leases import Lease
from threadesk.adapters.jobs.local import Job, Jobs, Pending, Step, Superseded
from threadesk.adapters.query import Query

log = logging.getLogger(__name__)

UNREACHABLE_SECONDS = 5.0  # after which a job is left to a replica that may reach what it needs
STAND_BACK_SECONDS = 10.0  # for which this replica then takes no job of that kind
_CLAIMS_PER_TRANSACTION = 100


@dataclass
class Kinds:
    """The kinds of job that a replica runs now, and what they have in common."""

    holder: Holder
    has_company: Callable[[], bool]
    recheck_soon: Callable[[], None]
    by_name: dict[str, "SharedJobs"] = field(default_factory=dict)

    def taking(self) -> list[str]:
        """The names of those that take new jobs."""
        return [name for name, jobs in self.by_name.items() if jobs.is_taking]

    async def start(self, names: Iterable[str]) -> None:
        """Starts jobs by their leases' names."""
        keys_by_kind: dict[str, list[str]] = {}
        for kind, key in map(leases.kind_and_key, names):
            keys_by_kind.setdefault(kind, []).append(key)
        for kind, keys in keys_by_kind.items():
            for some in batched(keys, _CLAIMS_PER_TRANSACTION):
                if kind in self.by_name:
                    await self.by_name[kind].start_all(some)


class SharedJobs(Jobs):
    """Runs one kind of job, at most one at a time for each key among all replicas."""

    def __init__(self, kinds: Kinds, name: str, job: Job, pending: Pending) -> None:
        super().__init__(name, job, pending)
        self._kinds = kinds
        self._holder = kinds.holder
        self._owed: set[str] = set()  # keys that are running, and that another replica is to run next
        self._first_tried: dict[str, float] = {}  # by key, until a try succeeds
        self._stands_back_until = 0.0

    @property
    def is_taking(self) -> bool:
        return not self.closed and time.monotonic() >= self._stands_back_until

    async def unfinished(self) -> list[str]:
        """The names of the leases that the records call for, and that this replica does not hold."""
        names = map(self._lease_name, await self._pending_keys())
        return [name for name in names if name not in self._holder.held]

    async def start(self, key: str) -> None:
        await self.start_all([key])

    async def start_all(self, keys: Iterable[str]) -> None:
        missing = []
        for key in keys:
            if self._lease_name(key) in self._holder.held:
                await self._start_if_held(key)
            else:
                missing.append(key)
        if not missing:
            return
        with suppress(psycopg.Error):  # the sweep makes up for a failure
            await self._holder.claim([self._lease_name(key) for key in missing])
        for key in missing:
            await self._start_if_held(key)

    def start_after(self, step: Step, key: str) -> None:
        name = self._lease_name(key)
        if name in self._holder.held:
            super().start_after(step, key)
            return
        lease = self._holder.new_lease(name)
        claim = lease.claim()
        deferred = step.defer(claim.sql, *claim.parameters)
        step.after_commit(partial(self._follow_claim, key, lease, deferred))

    async def _follow_claim(self, key: str, lease: Lease, claim: Query) -> None:
        self._holder.note_claim(lease, claim)
        await self._start_if_held(key)

    async def _start_if_held(self, key: str) -> None:
        """If another replica has the lease, the claim has asked it to run the job again."""
        name = self._lease_name(key)
        if name not in self._holder.held:
            return
        if self.is_taking:
            self._holder.keep(name)
            await super().start(key)
        elif key in self._running:
            self._owed.add(key)
        else:
            self._holder.give_up_soon(name)

    async def _run_while_wanted(self, key: str) -> None:
        lease = self._holder.held[self._lease_name(key)]
        leases.run_under(lease)
        try:
            await super()._run_while_wanted(key)
        except Superseded:
            log.warning("%s %s was taken over by another replica", self._name, key)
            self._forget(key)
            self._holder.note_lost(lease)
            await self.start(key)  # its successor may not know of all that this one was started for
            return
        if key in self._owed:
            self._holder.give_up_soon(lease.name)
        else:
            self._holder.release_soon(lease.name)
        self._forget(key)

    async def _attempt(self, key: str) -> Exception | None:
        """Ends a job that has long been cut off from what it needs, if another replica can try."""
        first_tried = self._first_tried.setdefault(key, time.monotonic())
        error = await super()._attempt(key)
        if not isinstance(error, Unreachable):
            del self._first_tried[key]
            return error
        if time.monotonic() - first_tried < UNREACHABLE_SECONDS or not self._kinds.has_company():
            return error
        log.warning("%s %s cannot reach what it needs, and is left to another replica", self._name, key)
        self._stands_back_until = time.monotonic() + STAND_BACK_SECONDS
        self._wanted.discard(key)
        self._owed.add(key)
        return None

    def _forget(self, key: str) -> None:
        self._wanted.discard(key)
        self._owed.discard(key)
        self._first_tried.pop(key, None)

    def _lease_name(self, key: str) -> str:
        return leases.name_of(self._name, key)

    async def __aenter__(self) -> Self:
        self._kinds.by_name[self._name] = self
        self._kinds.recheck_soon()
        return self

    async def __aexit__(self, *_: object) -> None:
        """Stops the jobs, and then leaves them to whoever runs this kind next."""
        unfinished = list(self._running)
        await super().__aexit__()
        del self._kinds.by_name[self._name]
        for key in unfinished:
            self._holder.give_up_soon(self._lease_name(key))
