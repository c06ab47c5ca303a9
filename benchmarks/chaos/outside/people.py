"""The people: each has one job paid, in a channel of their own, and acts only on what Slack shows."""

import asyncio
import copy
import random
import time
from collections.abc import Callable

from benchmarks.chaos.outside.agents import OutsideAgent
from benchmarks.chaos.outside.approver import Approver, pick, read_cards
from benchmarks.chaos.outside.journal import SLOW_SECONDS
from benchmarks.chaos.outside.tally import Witness
from threadesk.adapters.playground import Playground, buttons, shown

REVISED_PLANS = {"reword": 1, "swap_file": 1, "swap_artifact": 1}
PLANS = {"once": 4, "twice": 3} | REVISED_PLANS
# Whether a request reached an agent that lists nothing cannot be found out, so there it must be harmless by itself.
PLANS_IF_LISTING = PLANS | {"direct": 3}
PACES = {"quick": 2, "slow": 1}
RETRY_AFTER = SLOW_SECONDS + 2  # seconds for which Retry stands before it is pressed


class Person:
    def __init__(self, slack: Playground, number: int, chance: random.Random, agents: list[OutsideAgent]) -> None:
        self._slack = slack
        self._approver = Approver(slack, chance)
        self.job = f"job-{number:05}"
        self.agent = chance.choice(agents)
        self.channel = slack.add_channel()
        self._plan = pick(chance, PLANS_IF_LISTING if self.agent.lists else PLANS)
        self._request = f"{self.job} {self._plan} {pick(chance, PACES)}"
        self._root = ""
        self._cards_seen: set[str] = set()
        self._offered_at: dict[str, float] = {}  # when each post with Retry was first seen
        self._retried: set[str] = set()
        self._is_finished = False

    @property
    def _posts(self) -> list[dict]:
        return self._slack.replies(self.channel, self._root) if self._root else []

    async def live(self, is_over: Callable[[str, float], bool]) -> None:
        """Asks, and attends to the thread. `is_over` says whether a channel was found at rest after a given time."""
        message = await self._slack.say(self.channel, f"@threadesk {self.agent.name}: {self._request}")
        self._root = message["ts"]
        acted_at = time.time()
        while True:
            posts = self._posts
            card = next(filter(self._is_new_card, posts), None)
            offer = next(filter(self._offers_retry, posts), None)
            if card:
                await self._decide(copy.deepcopy(card))
            elif offer:
                await self._consider_retry(copy.deepcopy(offer))
            elif is_over(self.channel, acted_at):
                self._is_finished = True
                return
            if card or offer:
                acted_at = time.time()
            await asyncio.sleep(0.5)

    def witness(self) -> Witness:
        texts = [shown(post) for post in self._posts]
        return Witness(
            request=self._request,
            needs_approval=self._plan != "direct",
            texts=texts,
            cards=read_cards(texts),
            clicks=self._approver.clicks,
            retries_offered=len(self._offered_at),
            retries=len(self._retried),
            is_finished=self._is_finished,
        )

    def _is_new_card(self, post: dict) -> bool:
        return post["ts"] not in self._cards_seen and "Approve" in buttons(post)

    def _offers_retry(self, post: dict) -> bool:
        return post["ts"] not in self._retried and "Retry" in buttons(post)

    async def _decide(self, screen: dict) -> None:
        is_first = not self._cards_seen
        self._cards_seen.add(screen["ts"])
        if is_first and self._plan in REVISED_PLANS:
            await self.agent.revise(self.job)
        await self._approver.react(screen)

    async def _consider_retry(self, screen: dict) -> None:
        offered_at = self._offered_at.setdefault(screen["ts"], time.time())
        if time.time() > offered_at + RETRY_AFTER:
            self._retried.add(screen["ts"])
            await self._approver.press(screen, "Retry")
