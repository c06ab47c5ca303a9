"""The people: each makes one request in a channel of their own, and acts only on what Slack shows."""

import asyncio
import copy
import random
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from threadesk.adapters.playground import NotAcknowledged, Playground, buttons, shown

REQUESTER, STRANGER = "UREQUESTER", "UTEAMMATE"
OPENINGS = {"mention": 5, "rework": 2, "question": 2, "slash": 1}
ENDINGS = {"approve": 8, "reject": 2, "race": 6, "silence": 1, "stranger": 1, "last moment": 2}
APPROVED, REJECTED, EXPIRED = "Approved by", "Rejected by", "Expired"
LAST_WORDS = {APPROVED: "Reworks", REJECTED: "was not approved", EXPIRED: "Nobody answered in time"}


@dataclass
class Person:
    slack: Playground
    number: int
    chance: random.Random
    window: float
    channel: str = ""
    root: str = ""
    outcome: str = ""  # what the card says in the end
    retries: int = 0  # how often the thread offered Retry
    clicks: list[tuple[str, str, float]] = field(default_factory=list)  # who, which button, and when it was sent
    acknowledged: list[tuple[str, float]] = field(default_factory=list)
    finished: bool = False

    def __post_init__(self) -> None:
        [self.opening] = self.chance.choices([*OPENINGS], [*OPENINGS.values()])
        [self.ending] = self.chance.choices([*ENDINGS], [*ENDINGS.values()])

    @property
    def posts(self) -> list[dict]:
        return self.slack.replies(self.channel, self.root) if self.root else []

    async def _post(self, holds: Callable[[dict], object]) -> dict:
        while not (post := next(filter(holds, self.posts), None)):
            for trouble in [each for each in self.posts if "Retry" in buttons(each)]:
                self.retries += 1
                await self._click(trouble, "Retry")
                await asyncio.sleep(3)
            await asyncio.sleep(0.1)
        return post

    async def _click(self, card: dict, label: str, user: str = REQUESTER) -> bool:
        self.clicks.append((user, label, time.time()))
        with suppress(NotAcknowledged):
            await self.slack.click(card, label, user)
            if user == REQUESTER and label != "Retry":
                self.acknowledged.append((label, time.time()))
            return True
        return False

    async def _slash(self, text: str) -> None:
        """Slack repeats no command. One that showed an error may still run, so the next goes to a new channel."""
        while True:
            with suppress(NotAcknowledged):
                await self.slack.slash(self.channel, f"/desk {text}")
                break
            self.channel = self.slack.add_channel()
            await asyncio.sleep(1)
        while not (messages := self.slack.messages(self.channel)):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        self.root = messages[0]["ts"]

    async def ask(self) -> None:
        name, self.channel = f"add_{self.number}", self.slack.add_channel()
        docstring = "" if self.opening == "rework" else '    """Add two numbers."""\n'
        text = f"```def {name}(a, b):\n{docstring}    return a + b```\n{name}(2, 3) == 5"
        if self.opening == "slash":
            await self._slash(text)
        else:
            first = "can you help me with something" if self.opening == "question" else text
            self.root = (await self.slack.say(self.channel, f"@threadesk {first}"))["ts"]
        if self.opening == "question":
            await self._post(lambda post: "manager asks" in shown(post))
            await self.slack.say(self.channel, text, thread_ts=self.root)
        self.card = await self._post(lambda post: "asks for approval" in shown(post))

    async def decide(self) -> None:
        screen = copy.deepcopy(self.card)
        if "Approve" in buttons(screen):
            await self._act(screen)
        await self._post(lambda post: post is self.card and self._read_card())
        await self._post(lambda post: post is not self.card and LAST_WORDS[self.outcome] in shown(post))
        if "Approve" in buttons(screen):
            await self._click(screen, "Approve")  # from a stale screen, when it is all over
        self.finished = True

    def _read_card(self) -> str:
        self.outcome = next((words for words in LAST_WORDS if words in shown(self.card)), "")
        return self.outcome

    async def _act(self, screen: dict) -> None:
        async def insist(label: str, user: str = REQUESTER) -> None:
            while not await self._click(screen, label, user):  # noqa: ASYNC110
                await asyncio.sleep(0.5)

        match self.ending:
            case "approve" | "reject":
                await insist(self.ending.title())
            case "race":
                clicks = [("Approve",), ("Approve",), ("Reject",), ("Approve", STRANGER)]
                await asyncio.gather(*(insist(*click) for click in self.chance.sample(clicks, 4)))
            case "stranger":
                await insist("Approve", STRANGER)
            case "last moment":
                await asyncio.sleep(float(screen["ts"]) + self.window - time.time() + self.chance.uniform(-0.4, 0.1))
                await insist("Approve")
