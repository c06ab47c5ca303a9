import asyncio
from typing import get_args

import pytest

from threadesk.adapters.sandbox import pool
from threadesk.adapters.sandbox.launch import Cause
from threadesk.adapters.sandbox.packages import lent_paths
from threadesk.agents.reviewer.graph import agent
from threadesk.config.catalogue import say
from threadesk.config.files import ConfigError


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("orjson", "orjson has compiled code.*options.environment"),
        ("pydantic", "pydantic.core, which pydantic needs, has compiled code.*options.environment"),
        ("no-such-package", "no-such-package is not installed.*options.environment"),
        ("mdurl>=1", "write only mdurl"),
        ("../mdurl", "'../mdurl' is not the name of a package"),
    ],
)
async def test_a_package_that_cannot_be_lent_stops_the_start(name, problem):
    with pytest.raises(ConfigError, match=f"reviewer.yaml: options.packages: {problem}"):
        async with agent({"packages": [name]}):
            pass


def test_dependencies_are_lent_but_not_those_of_extras():
    modules = {name for name in lent_paths(["Markdown_It_Py"]) if not name.endswith(".dist-info")}
    assert modules == {"markdown_it", "mdurl"}


@pytest.mark.parametrize("cause", get_args(Cause.__value__))
def test_each_cause_has_its_sentence(cause):
    assert say(f"sandbox.{cause}", "en") != say(f"sandbox.{cause}", "ko")


async def test_a_second_host_lives_only_while_it_is_needed(monkeypatch):
    monkeypatch.setattr(pool, "_SPARE_SECONDS", 0)
    async with pool.Sandbox("def main(argument, note): return argument", pool.Limits()) as sandbox:
        await sandbox.run(0)
        await sandbox._warming
        monkeypatch.setattr(pool, "_PATIENCE_SECONDS", 600)
        await asyncio.gather(sandbox.run(1), sandbox.run(2))
        assert len(sandbox._idle) == 1
        assert not sandbox._retiring

        held = await sandbox._take()  # as by a long run
        assert (await sandbox.run(3)).result == 3
        sandbox._put_back(held)
        assert len(sandbox._idle) == 2
        await sandbox._retiring
        assert len(sandbox._idle) == 1
