"""A model of a prompt's states, played against the real desk and its database. Only the time is made up."""

import asyncio
import itertools
import os
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support.databases import database_env
from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.bot.core.approvals import prompts
from threadesk.bot.core.directory import Directory, Person
from threadesk.bot.core.runs import lifecycle
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.requests import Place, Request
from threadesk.bot.service import open_bot
from threadesk.config.bot import BotConfig

WINDOW = 100
OWNER, ANN, BEN, GUEST, OTHER = PEOPLE = ("UOWNER", "UANN", "UBEN", "UGUEST", "UOTHER")
CHANNELS = {  # its policy, who may therefore approve, and how many must
    "own": ({}, {OWNER}, 1),
    "named": ({"approvers": [ANN, GUEST]}, {ANN}, 1),
    "two": ({"approvers": ["STEAM"], "approvals": 2, "self_approval": False}, {ANN, BEN}, 2),
}
CONFIG = BotConfig(
    agents=[{"name": "helper", "url": "http://127.0.0.1:1"}],
    windows={"approval_seconds": WINDOW, "question_seconds": WINDOW},
    policies=[{"channels": [channel], **policy} for channel, (policy, *_) in CHANNELS.items()],
)
ROOTS = itertools.count()


class World(Directory):
    """The time, and a directory during whose answer `lag` seconds pass."""

    now, lag = 2e9, 0

    def time(self):
        return self.now

    def recognises(self, member_id):
        return True

    async def person(self, user):
        self.now, self.lag = self.now + self.lag, 0
        return Person(guest=user == GUEST)

    async def members(self, group):
        return frozenset({OWNER, ANN, BEN, GUEST})


@dataclass
class Expected:
    id: str
    hash: str
    kind: str
    deadline: float
    allowed: set
    needed: int
    state: str = "open"
    decisions: list = field(default_factory=list)  # user, approved, final

    def takes(self, user, yes, now):
        repeats = yes and user in [who for who, *_ in self.decisions]
        return self.state == "open" and now < self.deadline and user in self.allowed and not repeats

    def take(self, user, yes):
        final = not yes or len(self.decisions) + 1 == self.needed
        self.decisions.append((user, yes if self.kind == "approval" else None, final))
        self.state = "decided" if final else "open"


class PromptStates(RuleBasedStateMachine):
    def __init__(self, bot, world, wait):
        super().__init__()
        self.desk, self.engine, self.wait, self.world = bot.desk, bot.engine, wait, world
        self.asked, self.ended = [], None

    @initialize(channel=st.sampled_from(["two", *CHANNELS]))
    def request(self, channel):
        self.channel, root = channel, str(next(ROOTS))
        # No such console is attached, so nothing drives the run but the rules below.
        self.run = self.wait(self.desk.receive(root, Place("model", channel, root), Request(user=OWNER, text="go")))
        self.agent_asks("approval")

    @precondition(lambda self: not self.ended and self.asked[-1].state == "decided")
    @rule(kind=st.sampled_from(["approval", "question"]))
    def agent_asks(self, kind):
        async def put():
            async with self.engine.dispatcher.unit_of_work() as unit:
                run = await unit.lock_run(self.run)
                await lifecycle.settle_decision(unit, run, "taken")
                await prompts.put(unit, run, PromptContent(dialect="plain", kind=kind, text=str(len(self.asked))), "")
                return await unit.prompt(run.prompt_id)

        ask = self.wait(put())
        if self.asked:
            self.asked[-1].state = "taken"
        who = CHANNELS[self.channel][1:] if kind == "approval" else ({OWNER}, 1)
        self.asked.append(Expected(ask.id, ask.hash, kind, self.world.now + WINDOW, *who))

    async def _accepted(self, ask, user, yes, seen):
        answer = Answer(approved=yes) if ask.kind == "approval" else Answer(text="because")
        try:
            await self.desk.decide(ask.id, seen, user, answer)
        except Refusal:
            return False
        return True

    @rule(data=st.data(), yes=st.booleans(), stale=st.booleans(), lag=st.sampled_from([0, 0, 0, WINDOW]))
    def anyone_clicks_any_card(self, data, yes, stale, lag):
        ask, user = data.draw(st.sampled_from(self.asked[::-1])), data.draw(st.sampled_from(PEOPLE))
        self.world.lag = lag
        accepted = self.wait(self._accepted(ask, user, yes, "0" * 64 if stale else ask.hash))
        self.world.lag = 0
        assert accepted == (not stale and ask.takes(user, yes, self.world.now))
        if accepted:
            ask.take(user, yes)

    @rule(data=st.data(), answers=st.lists(st.sampled_from([True, True, False]), min_size=1, max_size=3))
    def those_allowed_click_at_once(self, data, answers):
        ask = self.asked[-1]
        clicks = [(data.draw(st.sampled_from(sorted(ask.allowed))), yes) for yes in answers]

        async def race():
            return await asyncio.gather(*(self._accepted(ask, *click, ask.hash) for click in clicks))

        outcomes, known = self.wait(race()), len(ask.decisions)
        won = self._decisions(ask)[known:]  # any order is right, so the model follows the one that was taken
        assert len(won) == sum(outcomes)
        for user, approved, _ in won:
            assert ask.takes(user, approved, self.world.now)
            assert approved is None or (user, approved) in itertools.compress(clicks, outcomes)
            ask.take(user, approved)
        assert not [click for click in clicks if ask.takes(*click, self.world.now)]

    @rule(seconds=st.sampled_from([1, WINDOW / 2, WINDOW - 1, WINDOW]))
    def time_passes(self, seconds):
        self.world.now += seconds

    @rule()
    def the_clock_rings(self):
        self.wait(self.engine._sweep("due"))
        if (ask := self.asked[-1]).state == "open" and self.world.now >= ask.deadline:
            ask.state = self.ended = "expired"

    @rule(user=st.sampled_from([ANN, OTHER, OWNER]))
    def someone_stops(self, user):
        try:
            self.wait(self.desk.stop(self.run.id, user))
        except Refusal:
            assert user != OWNER or self.ended
        else:
            assert user == OWNER and not self.ended
            self.asked[-1].state, self.ended = "void", "canceled"

    def _rows(self, ask, kind):
        entries = self.wait(self.desk.queries.entries(self.run.thread_id))
        return [entry for entry in entries if entry.event.kind == kind and entry.event.prompt == ask.id]

    def _decisions(self, ask):
        return [(row.event.user, row.event.approved, row.event.final) for row in self._rows(ask, "decision")]

    @invariant()
    def the_records_agree_with_the_model(self):
        for ask in self.asked:
            assert self.wait(self.desk.queries.prompt(ask.id)).state == ask.state
            assert self._decisions(ask) == ask.decisions
        state = self.ended or ("waiting" if self.asked[-1].state == "open" else "working")
        assert self.wait(self.desk.queries.run(self.run.id)).state == state

    @invariant()
    def a_decision_is_single_timely_and_by_the_right_people(self):
        for ask in self.asked:
            rows, stored = self._rows(ask, "decision"), self.wait(self.desk.queries.prompt(ask.id))
            assert not [row for row in rows[:-1] if row.event.final]
            assert len(self._rows(ask, "closed")) <= 1
            assert all(row.at < ask.deadline and row.event.user in ask.allowed for row in rows)
            if stored.state in ("decided", "taken") and stored.answer.approved:  # so silence never approves
                assert len({row.event.user for row in rows if row.event.approved}) == ask.needed


def test_a_prompt_is_decided_once_in_time_and_by_those_allowed(tmp_path):
    world, stack, loop = World(), AsyncExitStack(), asyncio.new_event_loop()
    with (
        patch.dict(os.environ, {"THREADESK_HOME": str(tmp_path)} | database_env(tmp_path)),
        patch("threadesk.bot.store.unit_of_work.time", world),
        patch("threadesk.bot.core.desk.time", world),
        patch("threadesk.bot.core.engine.time", world),
    ):
        wait = loop.run_until_complete
        try:
            bot = wait(stack.enter_async_context(open_bot(CONFIG)))
            bot.desk.directory.parts.append(world)
            quick = settings(max_examples=80, stateful_step_count=12)
            run_state_machine_as_test(lambda: PromptStates(bot, world, wait), settings=quick)
        finally:
            wait(stack.aclose())
            lingering = asyncio.all_tasks(loop)
            for task in lingering:
                task.cancel()
            if lingering:
                wait(asyncio.wait(lingering))
            loop.close()
