"""A sandbox that shares its processor with busy processes."""

import os
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import psutil
import pytest

from threadesk.adapters.sandbox import clock
from threadesk.adapters.sandbox.pool import Limits, Sandbox

pytestmark = pytest.mark.skipif(not Path("/proc/self/schedstat").exists(), reason="needs scheduler statistics")

PROGRAM = """
import time
def main(argument, note):
    if argument == "sleep":
        time.sleep(600)
    while argument == "spin":
        pass
    note("working")
    started = time.monotonic()
    while time.monotonic() < started + argument:
        pass
    return "done"
"""
LIMIT = 0.5
RIVALS = 7


def start_rival():
    """A busy process that ends with this one. It has a session, as a host has: Linux may share time by session."""
    script = f"import os\nwhile os.getppid() == {os.getpid()}: pass"
    return subprocess.Popen([sys.executable, "-c", script], start_new_session=True)


@asynccontextmanager
async def starved():
    """A sandbox whose host gets an eighth of one processor at most."""
    others = set(psutil.Process().children())
    async with Sandbox(PROGRAM, Limits(seconds=LIMIT, hosts=1)) as sandbox:
        await sandbox.run(0)
        rivals = [start_rival() for _ in range(RIVALS)]
        try:
            processor = {min(os.sched_getaffinity(0))}
            for child in set(psutil.Process().children()) - others:
                for thread in child.threads():
                    os.sched_setaffinity(thread.id, processor)
            yield sandbox
        finally:
            for rival in rivals:
                rival.kill()
                rival.wait()


@pytest.mark.parametrize("cutoff", [None, ("working", LIMIT)])
async def test_waiting_for_a_processor_is_not_blamed_on_the_code(cutoff):
    async with starved() as sandbox:
        assert (await sandbox.run(2 * LIMIT, cutoff)).result == "done"


@pytest.mark.parametrize("argument", ["spin", "sleep"])
async def test_a_loop_and_a_sleep_still_run_out_of_time(argument):
    async with starved() as sandbox:
        assert (await sandbox.run(argument)).stopped == "time"


async def test_a_run_that_is_kept_waiting_too_long_gets_no_verdict(monkeypatch):
    async with starved() as sandbox:
        monkeypatch.setattr(clock, "MOST_WAITING_SECONDS", 0)
        run = await sandbox.run("spin")
    assert (run.stopped, run.cause) == ("unavailable", "overloaded")
