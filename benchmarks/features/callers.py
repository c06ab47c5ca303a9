"""Programs that ask for approval, over HTTP or with `threadesk approve`, and the people who give it."""

import asyncio
import json
import secrets
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path

import aiohttp

from benchmarks.features.interfaces import APPROVE, PATIENCE, Ask, Slack, Terminal
from threadesk.adapters.playground import Playground, buttons
from threadesk.config.edges import token_from

APPROVERS = ("ULEAD", "UTEAMMATE", "USECOND")
_CALLERS = 40  # of each kind. Each is used once, so that no card waits for Slack's pace in its channel.


@dataclass(frozen=True)
class Caller:
    name: str
    channel: str
    token: str


class Callers:
    """Those in private channels have approvers who are not there, and who therefore get copies."""

    def __init__(self, slack: Playground) -> None:
        def new(name: str, channel: str) -> Caller:
            return Caller(name, channel, secrets.token_hex(24))

        self.public = [new(f"public{n}", slack.add_channel()) for n in range(_CALLERS)]
        self.private = [new(f"private{n}", slack.add_channel(private=True, people=[])) for n in range(_CALLERS)]

    def configure(self, folder: Path) -> dict[str, str]:
        """Writes the bot's settings, and returns the environment that goes with them."""
        callers = self.public + self.private
        settings = {
            "callers": [{"name": each.name, "channel": each.channel} for each in callers],
            "policies": [{"agents": [each.name for each in callers], "approvers": APPROVERS}],
        }
        (folder / "bot.yaml").write_text(json.dumps(settings))
        return {"THREADESK_CONFIG": str(folder)} | {token_from(each.name): each.token for each in callers}


@dataclass
class Program:
    """A request lasts until its outcome is back. A person approves the moment that the card shows."""

    callers: Callers
    people: Slack
    url: str

    async def request(self, ask: Ask, *, copied: bool = False) -> None:
        caller = (self.callers.private if copied else self.callers.public).pop()
        await asyncio.gather(self._send(ask, caller), self._approve(caller, copied))

    async def _approve(self, caller: Caller, copied: bool) -> None:
        slack = self.people.slack
        channels = [slack.dm(user) for user in APPROVERS] if copied else [caller.channel]
        cards = [await self.people.arrival(Ask("", awaits="approval"), channel) for channel in channels]
        [label] = APPROVE.intersection(buttons(cards[0]))
        await slack.click(cards[0], label, APPROVERS[0])
        if copied:
            await slack.until(lambda: not any(map(buttons, cards)), PATIENCE)

    async def _send(self, ask: Ask, caller: Caller) -> None:
        raise NotImplementedError


@dataclass
class Api(Program):
    session: aiohttp.ClientSession
    name = "Callers' API"

    async def _send(self, ask: Ask, caller: Caller) -> None:
        files = [{"name": "plan.csv", "base64": b64encode(ask.file).decode()}] if ask.file else []
        body = {"key": secrets.token_hex(8), "text": ask.text, "files": files}
        headers = {"Authorization": f"Bearer {caller.token}"}
        async with self.session.post(f"{self.url}/v1/requests?wait={PATIENCE}", json=body, headers=headers) as response:
            outcome = await response.json()
        if outcome["status"] != "approved":
            raise RuntimeError(f"The request came to {outcome}")


@dataclass
class Approve(Program):
    terminal: Terminal
    name = "`threadesk approve`"

    async def _send(self, ask: Ask, caller: Caller) -> None:
        options = []
        if ask.file:
            (self.terminal.stage.home / "plan.csv").write_bytes(ask.file)
            options = ["--file", "plan.csv"]
        env = {"THREADESK_URL": self.url, "THREADESK_TOKEN": caller.token}
        await self.terminal.run("approve", *options, "-", env=env, stdin=ask.text.encode())
