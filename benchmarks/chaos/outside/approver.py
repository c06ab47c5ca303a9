"""How a simulated person reads a card, and what they do about it."""

import asyncio
import random
import time

from benchmarks.chaos.outside.tally import Card, Click
from threadesk.adapters.playground import NotAcknowledged, Playground, shown

APPROVER = "UREQUESTER"
STRANGER = "UTEAMMATE"
REACTIONS = {"approve": 10, "reject": 2, "race": 5, "silence": 1, "stranger": 1}
CARD_TITLE = "asks for approval"
OUTCOMES = {
    "Approved by": "approved",
    "Rejected by": "rejected",
    "cannot tell": "unknown",
    "Expired": "expired",
    "No decision took effect": "void",
}


def pick(chance: random.Random, weights: dict[str, int]) -> str:
    return chance.choices([*weights], [*weights.values()])[0]


def read_cards(texts: list[str]) -> list[Card]:
    return [Card(text, _outcome_in(text)) for text in texts if CARD_TITLE in text]


def _outcome_in(text: str) -> str:
    return next((outcome for words, outcome in OUTCOMES.items() if words in text), "open")


class Approver:
    def __init__(self, slack: Playground, chance: random.Random) -> None:
        self._slack = slack
        self._chance = chance
        self.clicks: list[Click] = []

    async def react(self, screen: dict) -> None:
        reaction = pick(self._chance, REACTIONS)
        match reaction:
            case "approve" | "reject":
                await self.press(screen, reaction.title())
            case "race":
                clicks = [("Approve", APPROVER), ("Approve", APPROVER), ("Reject", APPROVER), ("Approve", STRANGER)]
                self._chance.shuffle(clicks)
                await asyncio.gather(*(self.press(screen, label, user) for label, user in clicks))
            case "stranger":
                await self.press(screen, "Approve", STRANGER)

    async def press(self, screen: dict, label: str, user: str = APPROVER) -> None:
        """Presses until Slack shows no error."""
        click = Click(label, shown(screen), may_decide=user == APPROVER, at=time.time())
        self.clicks.append(click)
        pause = 0.5
        while click.acknowledged_at is None:
            try:
                await self._slack.click(screen, label, user)
                click.acknowledged_at = time.time()
            except NotAcknowledged:
                await asyncio.sleep(pause)
                pause = min(2 * pause, 8)
