"""Which delegate gets a piece of work: one that has the skill, is alive, and is the least busy.

Among equals, it is the one that has waited longest. One whose card does not come within 0.5 s is passed over for 10 s,
or until the card arrives, but the last one left gets its full patience. Work that was sent never moves to another
delegate, because it may already be running. A card that has never been read holds up the first requests for at most 3
s, and later ones for 0.2 s.
"""

import asyncio
import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import aiohttp

from threadesk.adapters.a2a.errors import PeerError
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.wire.card import Skill
from threadesk.config.peers import PeerConfig

log = logging.getLogger(__name__)

CARD_SECONDS = 3.0  # for a card to arrive; an agent that is starting needs most of them
BRIEF_WAIT = 0.2  # seconds for an unknown card, when the work can go on without it
PROBE_SECONDS = 0.5  # for a delegate to show that it is alive, when another could take the work
COOLDOWN_SECONDS = 10.0  # for which one that did not is passed over


class NobodyOffers(Exception):
    """No delegate has the skill. `unreachable` names those that could not be asked, each with the reason."""

    def __init__(self, unreachable: list[tuple[str, PeerError]]) -> None:
        self.unreachable = unreachable


class _Member:
    """One delegate, with what is known of its skills, its load and its health."""

    def __init__(self, config: PeerConfig, session: aiohttp.ClientSession) -> None:
        self.peer = Peer(config, session)
        self.skills: tuple[Skill, ...] | None = None  # None until its card has been read
        self.last_probe: asyncio.Task[bool] | None = None
        self.running_tasks = 0
        self.chosen_at = 0.0
        self.cooldown_until = 0.0  # zero unless its last probe failed

    def offers(self, skill: str) -> bool:
        return any(each.id == skill for each in self.skills or ())

    def cool_down(self) -> None:
        self.cooldown_until = time.monotonic() + COOLDOWN_SECONDS

    def is_being_probed(self) -> bool:
        return self.last_probe is not None and not self.last_probe.done()

    def probe(self) -> asyncio.Task[bool]:
        """Reads the card afresh, in one try that all who wait for it share."""
        if self.last_probe is None or self.last_probe.done():
            self.last_probe = asyncio.create_task(self._read_card())
        return self.last_probe

    async def is_alive(self) -> bool:
        probe = self.probe()
        finished, _ = await asyncio.wait([probe], timeout=PROBE_SECONDS)
        return bool(finished) and probe.result()

    async def _read_card(self) -> bool:
        try:
            async with asyncio.timeout(CARD_SECONDS):
                card = await self.peer.read_card()
        except (PeerError, TimeoutError) as error:
            log.warning("The card of %s could not be read: %r", self.peer.name, error)
            self.cool_down()
            return False
        self.skills = card.skills
        self.cooldown_until = 0
        return True


class DelegatePool:
    """An agent's delegates, by name and by skill."""

    def __init__(self, configs: Iterable[PeerConfig], session: aiohttp.ClientSession) -> None:
        self._members = {config.name: _Member(config, session) for config in configs}

    def peer(self, name: str) -> Peer | None:
        member = self._members.get(name)
        return member.peer if member else None

    async def close(self) -> None:
        probes = [member.last_probe for member in self._members.values() if member.last_probe]
        for probe in probes:
            probe.cancel()
        await asyncio.gather(*probes, return_exceptions=True)

    async def skills(self) -> list[Skill]:
        """What the delegates that can be reached offer, without repeats."""
        await self._read_unknown_cards(CARD_SECONDS)
        offered = [skill for member in self._members.values() for skill in member.skills or ()]
        return list(dict.fromkeys(offered))

    async def pick(self, skill: str) -> str:
        """Names the delegate for a task. Nothing is sent yet, so passing one over can never run the work twice."""
        await self._read_unknown_cards(BRIEF_WAIT)
        candidates = [member for member in self._members.values() if member.offers(skill)]
        if not candidates:
            candidates = [await self._wait_for_skill(skill)]
        while len(candidates) > 1:
            available = [member for member in candidates if member.cooldown_until < time.monotonic()]
            if not available:
                break
            least_busy = min(available, key=lambda member: (member.running_tasks, member.chosen_at))
            least_busy.chosen_at = time.monotonic()
            if await least_busy.is_alive():
                return least_busy.peer.name
            least_busy.cool_down()
            candidates.remove(least_busy)
        # With no other choice, the send itself waits for a restart.
        return min(candidates, key=lambda member: member.cooldown_until).peer.name

    @contextmanager
    def working(self, name: str) -> Iterator[None]:
        """Counts one more task toward the delegate's load while the block lasts."""
        member = self._members[name]
        member.running_tasks += 1
        try:
            yield
        finally:
            member.running_tasks -= 1

    def _without_card(self) -> list[_Member]:
        return [member for member in self._members.values() if member.skills is None]

    async def _read_unknown_cards(self, seconds: float) -> None:
        """Asks for the cards that are still unknown. Delegates that failed before get only a brief wait."""
        first_tries = []
        retries = []
        for member in self._without_card():
            if not member.cooldown_until:
                first_tries.append(member.probe())
            elif not member.is_being_probed():
                retries.append(member.probe())
        if first_tries:
            await asyncio.wait(first_tries + retries, timeout=seconds)
        elif retries:
            await asyncio.wait(retries, timeout=BRIEF_WAIT)

    async def _wait_for_skill(self, skill: str) -> _Member:
        """The first delegate to turn up with the skill. Each is waited for as long as its settings allow."""
        unreachable: list[tuple[str, PeerError]] = []

        async def read_card(member: _Member) -> _Member:
            try:
                card = await member.peer.card()
                member.skills = card.skills
            except PeerError as error:
                unreachable.append((member.peer.name, error))
            return member

        readings = [asyncio.create_task(read_card(member)) for member in self._without_card()]
        try:
            for finished in asyncio.as_completed(readings):
                member = await finished
                if member.offers(skill):
                    return member
        finally:
            for reading in readings:
                reading.cancel()
        raise NobodyOffers(unreachable)
