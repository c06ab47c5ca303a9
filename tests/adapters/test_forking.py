import asyncio
import json
import os
import signal
import sys

import psutil
import pytest

from threadesk.adapters.runtime.forking import Order, fork_all

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere each process starts alone")

TEMPLATE = """
import json, os, signal, sys
from threadesk.adapters.runtime.forking import become_fork
in_template = dict(os.environ)
name = become_fork(sys.argv[1:])[-1]
os.write(int(os.environ["OUT"]), json.dumps([name, in_template, dict(os.environ)]).encode())
signal.pause()
"""


@pytest.fixture
def pipes():
    made = {name: os.pipe() for name in ("one", "two", "shared")}
    yield made
    for ends in made.values():
        for end in ends:
            os.close(end)


async def forked(program, pipes):
    orders = [
        Order(["agent", name], {"COMMON": "yes", f"KEY_{name}": name, "OUT": str(pipes[name][1])}, pipes[name][1])
        for name in ("one", "two")
    ]
    return await fork_all([sys.executable, "-c", program], orders, pipes["shared"][0], None)


async def test_each_fork_is_our_child_and_has_only_its_own_variables_and_descriptor(pipes):
    forks = await forked(TEMPLATE, pipes)
    try:
        for name in ("one", "two"):
            said, in_template, own = json.loads(await asyncio.to_thread(os.read, pipes[name][0], 4096))
            assert said == name
            assert in_template["COMMON"] == "yes"
            assert not [key for key in in_template if key.startswith(("KEY_", "OUT"))]
            assert [key for key in own if key.startswith("KEY_")] == [f"KEY_{name}"]
            [child] = [each for each in psutil.Process().children() if f"agent {name}" in " ".join(each.cmdline())]
            assert os.getsid(child.pid) == child.pid
            kept = {int(number) for number in os.listdir(f"/proc/{child.pid}/fd")}  # noqa: PTH208
            assert kept == {0, 1, 2, pipes[name][1], pipes["shared"][0]}
    finally:
        forks[0].terminate()
        forks[1].kill()
    assert [await fork.wait() for fork in forks] == [-signal.SIGTERM, -signal.SIGKILL]
    with pytest.raises(ProcessLookupError):
        forks[0].kill()


async def test_a_template_that_fails_leaves_each_to_start_alone(pipes):
    assert await forked("raise SystemExit(1)", pipes) == [None, None]
