"""Several delegates with one skill."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from aiohttp import web

from tests.agents.host.graphs import results, script
from tests.agents.host.serving import calling, in_process, settled, until
from tests.loopback import stand_in
from threadesk.adapters.runtime.process import bind
from threadesk.agents.code.request import read
from threadesk.agents.host import Skill
from threadesk.agents.host.runtime import delegate_pool
from threadesk.agents.manager.routing import named

WHO = ["job", "agent"]


class Team:
    def __init__(self, journal, home, stack):
        self._journal, self._home, self._stack = journal, home, stack
        self.urls, self.running = {}, {}

    async def hire(self, name, port=0):
        config = self._journal.agent("work", accepts_from=["top"]).model_copy(update={"name": name, "port": port})
        self.running[name] = await self._stack.enter_async_context(AsyncExitStack())
        self.urls[name] = await self.running[name].enter_async_context(in_process(config, self._home))

    async def lead(self):
        # Patient for longer than a test may take, so that waiting for a dead delegate fails it.
        config = self._journal.agent("top", delegates=self.urls, patience=600)
        url = await self._stack.enter_async_context(in_process(config, self._home))
        self._top = await self._stack.enter_async_context(calling("top", url))

    async def who(self, *steps):
        return results(await settled(self._top.send(script(["delegate", "work", [*steps, WHO]]))))[0][-1]


@pytest.fixture
async def team(journal, tmp_path):
    async with AsyncExitStack() as stack:
        team = Team(journal, tmp_path, stack)
        await team.hire("a")
        await team.hire("b")
        yield team


async def test_work_is_spread_and_avoids_a_busy_delegate(team, journal, tmp_path):
    await team.lead()
    assert sorted(await asyncio.gather(*(team.who() for _ in range(4)))) == ["a", "a", "b", "b"]
    slow = asyncio.create_task(team.who(["wait", str(tmp_path / "go")]))
    await until(lambda: journal.count("work waiting"))
    [quick] = {await team.who() for _ in range(3)}
    (tmp_path / "go").touch()
    assert {quick, await slow} == {"a", "b"}


async def test_a_delegate_that_dies_is_passed_over_until_it_returns(team, journal, monkeypatch):
    monkeypatch.setattr(delegate_pool, "COOLDOWN_SECONDS", 0)
    await team.lead()
    assert {await team.who(), await team.who()} == {"a", "b"}
    await team.running["a"].aclose()
    assert [await team.who(["note", "ran"]) for _ in range(3)] == ["b"] * 3
    assert journal.count("work ran") == 3
    await team.hire("a", int(team.urls["a"].rpartition(":")[2]))
    assert {await team.who(), await team.who()} == {"a", "b"}


async def test_a_delegate_that_hangs_stalls_no_other_and_is_remembered(team, monkeypatch):
    monkeypatch.setattr(delegate_pool, "BRIEF_WAIT", 0.05)
    heard = []

    async def answers_once(incoming):
        heard.append(incoming.method)
        if len(heard) > 1:
            await asyncio.Event().wait()
        return web.json_response({"name": "hung", "url": "/", "skills": [{"id": "work"}]})

    with bind(0) as mute:
        async with stand_in(answers_once) as hung:
            team.urls = {"mute": "http://{}:{}".format(*mute.getsockname()), "hung": hung, **team.urls}
            await team.lead()
            assert {await team.who() for _ in range(4)} == {"a", "b"}
    assert heard == ["GET", "GET"]


def test_a_request_finds_a_skill_by_its_tags():
    skills = [Skill("t9n", "Localiser", "", ("translate", "번역", "python")), Skill("sum", "Summary", "")]
    assert named(read("translate this to French: hello"), skills) == "t9n"
    assert named(read("이 문장 번역해줘"), skills) == "t9n"
    assert named(read("sort a python list"), skills) is None
