"""Which delegate gets a piece of work: one that has the skill, is alive, and is the least busy."""

import asyncio
import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import aiohttp

from threadesk.adapters.a2a.errors import PeerError
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.wire.card import Skill, fetch_card
from threadesk.config.peers import PeerConfig

log = logging.getLogger(__name__)

CARD_SECONDS = 3.0  # for a card to arrive; an agent that is starting needs most of them
GLANCE = 0.2  # seconds for an unknown card, when the work can go on without it
PULSE = 0.5  # seconds for a delegate to show that it is alive, when another could take the work
SHUNNED = 10.0  # seconds for which one that did not is passed over


class NobodyOffers(Exception):
    """`silent` holds the delegates that could not be asked, with the reason."""

    def __init__(self, silent: list[tuple[str, PeerError]]) -> None:
        self.silent = silent


class _Member:
    def __init__(self, config: PeerConfig, session: aiohttp.ClientSession) -> None:
        self.peer = Peer(config, session)
        self._session, self._url, self._credentials = session, config.address(), config.credentials()
        self.skills: tuple[Skill, ...] | None = None
        self.reading: asyncio.Task[bool] | None = None
        self.busy, self.chosen_at, self.shunned_until = 0, 0.0, 0.0

    def offers(self, skill: str) -> bool:
        return any(each.id == skill for each in self.skills or ())

    def shun(self) -> None:
        self.shunned_until = time.monotonic() + SHUNNED

    def look(self) -> asyncio.Task[bool]:
        """Reads the card afresh, in one try that all who wait for it share."""
        if not self.reading or self.reading.done():
            self.reading = asyncio.create_task(self._read())
        return self.reading

    async def _read(self) -> bool:
        try:
            async with asyncio.timeout(CARD_SECONDS):
                self.skills = (await fetch_card(self._session, self._url, self._credentials)).skills
        except (PeerError, TimeoutError) as error:
            log.warning("The card of %s could not be read: %r", self.peer.name, error)
            self.shun()
            return False
        self.shunned_until = 0
        return True


class DelegatePool:
    def __init__(self, configs: Iterable[PeerConfig], session: aiohttp.ClientSession) -> None:
        self._members = {config.name: _Member(config, session) for config in configs}

    def peer(self, name: str) -> Peer | None:
        return self._members[name].peer if name in self._members else None

    async def close(self) -> None:
        readings = [member.reading for member in self._members.values() if member.reading]
        for reading in readings:
            reading.cancel()
        await asyncio.gather(*readings, return_exceptions=True)

    async def skills(self) -> list[Skill]:
        await self._learn(CARD_SECONDS)
        return list(dict.fromkeys(skill for member in self._members.values() for skill in member.skills or ()))

    async def pick(self, skill: str) -> str:
        """Chooses before anything is sent, so that passing a delegate over can never run the work twice."""
        await self._learn(GLANCE)
        able = [member for member in self._members.values() if member.offers(skill)] or [await self._await(skill)]
        while len(able) > 1 and (awake := [each for each in able if each.shunned_until < time.monotonic()]):
            member = min(awake, key=lambda each: (each.busy, each.chosen_at))
            member.chosen_at = time.monotonic()
            answered, _ = await asyncio.wait([member.look()], timeout=PULSE)
            if answered and answered.pop().result():
                return member.peer.name
            member.shun()
            able.remove(member)
        # With no other choice, the send itself waits for a restart.
        return min(able, key=lambda each: each.shunned_until).peer.name

    @contextmanager
    def working(self, name: str) -> Iterator[None]:
        self._members[name].busy += 1
        try:
            yield
        finally:
            self._members[name].busy -= 1

    async def _learn(self, seconds: float) -> None:
        """Asks for the cards that are still unknown. A delegate that failed before gets only a glance."""
        unknown = [member for member in self._members.values() if member.skills is None]
        new = [each.look() for each in unknown if not each.shunned_until]
        again = [each.look() for each in unknown if each.shunned_until and (not each.reading or each.reading.done())]
        if new or again:
            await asyncio.wait(new + again, timeout=seconds if new else GLANCE)

    async def _await(self, skill: str) -> _Member:
        """The first delegate to turn up with the skill, giving each its full patience."""
        silent: list[tuple[str, PeerError]] = []

        async def ask(member: _Member) -> _Member:
            try:
                member.skills = (await member.peer.card()).skills
            except PeerError as error:
                silent.append((member.peer.name, error))
            return member

        asking = [asyncio.create_task(ask(member)) for member in self._members.values() if member.skills is None]
        try:
            for answer in asyncio.as_completed(asking):
                if (member := await answer).offers(skill):
                    return member
        finally:
            for each in asking:
                each.cancel()
        raise NobodyOffers(silent)
