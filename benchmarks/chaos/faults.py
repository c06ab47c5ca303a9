"""What goes wrong. The seed fixes which fault comes next; the machine's timing decides what it hits."""

import asyncio
import random
from collections import Counter

from benchmarks.fleet import Balancer, Fleet, Member
from tests.support.postgres import Server
from threadesk.adapters.playground import Playground

_COUNTED_AS = {"429": "429s", "drop": "lost responses", "500": "500s", "cut": "cuts"}


class Faults:
    def __init__(self, slack: Playground, fleet: Fleet, chance: random.Random) -> None:
        self._slack, self._fleet, self._chance = slack, fleet, chance
        self.balancers: list[Balancer] = [*fleet.balancers.values()]  # whose connections are cut
        self.count: Counter[str] = Counter()
        self._send, slack.delivery.send = slack.delivery.send, self._send_again
        self._repeats: set[asyncio.Future] = set()
        self._database_is_up = asyncio.Event()
        self._database_is_up.set()

    async def _send_again(self, kind: str, payload: dict) -> dict:
        async def again(delay: float) -> None:
            await asyncio.sleep(delay)
            await self._send(kind, payload)

        by_a_person = kind == "events_api" and "client_msg_id" in payload["event"]
        if by_a_person and self._chance.random() < 0.3:
            self.count["redelivered events"] += 1
            repeat = asyncio.gather(again(self._chance.choice((0, 0.05, 5))), return_exceptions=True)
            self._repeats.add(repeat)
            repeat.add_done_callback(self._repeats.discard)
        return await self._send(kind, payload)

    async def network(self, over: asyncio.Event) -> None:
        while not over.is_set():
            await asyncio.sleep(self._chance.uniform(0, 1))
            self._withdraw_unspent()
            kind = self._chance.choice(("429", "drop", "500", "cut"))
            if kind == "cut":
                self._chance.choice(self.balancers).cut()
            else:
                self._slack.fail(self._chance.choice(("chat.postMessage", "chat.postMessage", "chat.update")), kind)
            self.count[_COUNTED_AS[kind]] += 1

    def _withdraw_unspent(self) -> None:
        """Left to pile up, they would make Slack fail every call of the last few threads, for as long as those try."""
        for fault in self._slack.api.faults:
            self.count[_COUNTED_AS[fault.kind]] -= 1
        self._slack.api.faults.clear()

    async def kills(self, over: asyncio.Event, calm: tuple[float, float] = (0.5, 3)) -> None:
        """Each member in turn, in a random order. The next dies `calm` seconds after the last is back."""
        victims: list[Member] = []
        while True:
            await asyncio.sleep(self._chance.uniform(*calm))
            if over.is_set():
                return
            victims = victims or self._chance.sample(self._fleet.members, len(self._fleet.members))
            victim = victims.pop()
            await victim.kill()
            self.count["kill -9"] += 1
            await asyncio.sleep(self._chance.uniform(0, 1))
            await self._revive(victim)

    async def _revive(self, member: Member) -> None:
        """A process that loses its database as it starts may exit. Only then is it started again."""
        while True:
            crashes_before = self.count["database crashes"]
            await member.start()
            try:
                await member.ready()
            except RuntimeError:
                await self._database_is_up.wait()
                if self.count["database crashes"] == crashes_before:
                    raise
                self.count["starts ended by a database crash"] += 1
            else:
                return

    async def restart(self, database: Server) -> None:
        self._database_is_up.clear()
        await asyncio.to_thread(database.crash)
        await asyncio.sleep(2)
        await asyncio.to_thread(database.start)
        self.count["database crashes"] += 1
        self._database_is_up.set()
