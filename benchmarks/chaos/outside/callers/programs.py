"""The programs: each wants one bill approved under one key, and has a person who looks out for its card.

The plans are:

- `alone`: posts, and then waits by the request's id.
- `twins`: two processes post at once, to different replicas where there are several. One asks again at the end.
- `withdraws`: one process waits, and another withdraws: soon, or just as the person sees the card.
- `reuses`: posts, and then posts another bill under the same key.
- `rivals`: two processes post different bills under one key at once.
- `late`: posts, and comes back only after the time to collect an approval.
- `in_run`: twins that serve a tool of an agent at work, and pass its run's id.
"""

import asyncio
import copy
import itertools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import aiohttp

from benchmarks.chaos.outside.agents import OutsideAgent
from benchmarks.chaos.outside.approver import APPROVER, Approver, pick, read_cards
from benchmarks.chaos.outside.callers.client import WAIT_SECONDS, Client, Request
from benchmarks.chaos.outside.callers.tally import Case
from benchmarks.chaos.outside.journal import Bill, receipt
from benchmarks.chaos.scene import Caller, Scene
from threadesk.adapters.playground import buttons, shown

PLANS = {"alone": 2, "twins": 4, "withdraws": 3, "reuses": 2, "rivals": 2, "late": 2, "in_run": 3}
SCRIPTS = [Caller(f"script-{letter}", APPROVER) for letter in "abcdefgh"]  # Slack's pace is by channel
HASTY = Caller("hasty", APPROVER, collect_seconds=4)
HOST = Caller("host", APPROVER)  # also an agent, in whose runs it asks
CALLERS = [*SCRIPTS, HASTY, HOST]
LOOK_SECONDS = 0.5


def cast_programs(scene: Scene, host: OutsideAgent) -> list["Program"]:
    """Each caller numbers its keys from 0, so that different callers use the same keys."""
    keys = {caller.name: itertools.count() for caller in CALLERS}
    programs = []
    for number in range(scene.options.programs):
        chance = scene.chance(f"plan {number}")
        plan = pick(chance, PLANS)
        caller = {"late": HASTY, "in_run": HOST}.get(plan) or chance.choice(SCRIPTS)
        programs.append(Program(scene, number, plan, caller, f"bill-{next(keys[caller.name])}", host))
    return programs


class Program:
    def __init__(self, scene: Scene, number: int, plan: str, caller: Caller, key: str, host: OutsideAgent) -> None:
        self._scene = scene
        self._chance = scene.chance(f"program {number}")
        self._approver = Approver(scene.slack, scene.chance(f"approver {number}"))
        self._plan = plan
        self._caller = caller
        self._host = host
        self.job = f"call-{number:05}"
        self._request = Request(caller.token, key, run_id=None, replies=[])
        self._bill = Bill(1, f"Pay the bill of {self.job} to Ada.")
        self._other_bill = Bill(1, f"Pay the bill of {self.job} to Eve.")
        if self._chance.random() < 0.3:
            self._bill = Bill(1, f"Pay the bill of {self.job} as the file says.", f"{self.job},Ada\n")
            self._other_bill = replace(self._bill, file=f"{self.job},Eve\n")
        self._callers_channel = scene.channels[caller.name]
        self._channel = scene.slack.add_channel() if plan == "in_run" else self._callers_channel
        self._card_seen = asyncio.Event()
        self._is_finished = False

    async def live(self, is_over: Callable[[str, float], bool]) -> None:
        if self._plan == "in_run":
            await self._start_run()
        timeout = aiohttp.ClientTimeout(total=2 * WAIT_SECONDS)
        async with aiohttp.ClientSession(timeout=timeout) as session, asyncio.TaskGroup() as group:
            reaction = group.create_task(self._attend())
            await self._ask(session, reaction)
            await self._finish(reaction)
        if self._plan == "in_run":
            self._host.release(self.job)
        while not is_over(self._channel, self._request.replies[-1].at):  # noqa: ASYNC110
            await asyncio.sleep(LOOK_SECONDS)
        self._is_finished = True

    def case(self, trail: list[dict]) -> Case:
        """The evidence, given the whole audit trail."""
        prompts = {row["prompt"] for row in trail if row["event"] == "prompt" and self.job in row["text"]}
        texts = self._texts(self._channel)
        is_in_run = self._plan == "in_run"
        return Case(
            job=self.job,
            plan=self._plan,
            replies=self._request.replies,
            cards=read_cards(texts),
            stray_cards=read_cards(self._texts(self._callers_channel)) if is_in_run else [],
            clicks=self._approver.clicks,
            trail=[row for row in trail if row.get("prompt") in prompts],
            lacks_receipt=is_in_run and not any(receipt(self.job) in text for text in texts),
            is_finished=self._is_finished,
        )

    async def _ask(self, session: aiohttp.ClientSession, reaction: asyncio.Task[None]) -> None:
        fleet = self._scene.fleet
        balancer = fleet.balancers["bot"].url
        replicas = [f"http://127.0.0.1:{member.port}" for member in fleet.members]

        def client(bill: Bill, *urls: str) -> Client:
            return Client(session, [*urls, balancer], self._request, bill, self._scene.faults.count)

        first = client(self._bill, replicas[0])
        match self._plan:
            case "alone":
                only = client(self._bill)
                await only.get_until_settled(await only.post())
            case "twins" | "in_run":
                twin = client(self._bill, replicas[-1])
                await asyncio.gather(first.post_until_settled(), twin.post_until_settled())
                await twin.post()
            case "rivals":
                rival = client(self._other_bill, replicas[-1])
                await asyncio.gather(first.post_until_settled(), rival.post_until_settled())
            case "reuses":
                await first.post()
                await client(self._other_bill).post()
                await first.post_until_settled()
                await client(self._other_bill).post()
            case "withdraws":
                await asyncio.gather(first.post_until_settled(), self._withdraw(client(self._bill, replicas[-1])))
            case "late":
                await first.post()
                await asyncio.wait([reaction], timeout=self._scene.options.window)
                await self._finish(reaction)
                await asyncio.sleep(self._caller.collect_seconds + 1)
                await first.post_until_settled()

    async def _finish(self, reaction: asyncio.Task[None]) -> None:
        """Lets the person end a click that they have begun, and begin no other."""
        if not self._approver.clicks:
            reaction.cancel()
        await asyncio.wait([reaction])

    async def _withdraw(self, client: Client) -> None:
        reply = await client.post()
        if self._chance.random() < 0.3:
            await asyncio.sleep(self._chance.uniform(0, 1.5))
        else:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._card_seen.wait(), self._scene.options.window)
            await asyncio.sleep(self._chance.uniform(0, 0.05))
        if reply.code == 200:
            await client.withdraw(reply)

    async def _start_run(self) -> None:
        await self._scene.slack.say(self._channel, f"@threadesk {self._host.name}: {self.job} hold quick")
        while self._request.run_id is None:
            await asyncio.sleep(LOOK_SECONDS)
            self._request.run_id = self._host.run_id(self.job)

    async def _attend(self) -> None:
        """Has the person react to the first card."""
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            # A late program must have left: a response that is lost to it would count as collected.
            if self._plan == "late" and not self._request.replies:
                continue
            for post in self._scene.slack.messages(self._channel):
                if "Approve" in buttons(post) and self.job in shown(post):
                    self._card_seen.set()
                    await self._approver.react(copy.deepcopy(post))
                    return

    def _texts(self, channel: str) -> list[str]:
        texts = map(shown, self._scene.slack.messages(channel))
        return [text for text in texts if self.job in text]
