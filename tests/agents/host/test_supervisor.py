import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager, suppress

import psutil
import pytest

from tests.agents.host.graphs import results, script
from tests.agents.host.serving import ROOT, calling, settled, until, write_config
from threadesk.adapters.runtime.process import bind
from threadesk.bot.cli.supervisor import supervise
from threadesk.config.files import ConfigError
from threadesk.config.peers import PeerConfig

UP = """
import os, sys
from threadesk.adapters.runtime.process import run
from threadesk.bot.cli.supervisor import supervise
from threadesk.config.peers import PeerConfig
delegates = [PeerConfig(name=sys.argv[1], url="http://127.0.0.1:1", token_env=sys.argv[3] or None)]
run(supervise(delegates, bot_command=[sys.executable, "-c", sys.argv[2]], env=os.environ))
"""
BOT = """
import asyncio, os
from threadesk.adapters.runtime.process import run
async def main():
    try:
        print(*(name for name in sorted(os.environ) if name.startswith(("SLACK", "OUT", "THREADESK_T"))), flush=True)
        await asyncio.Event().wait()
    finally:
        print("cleaned up")
run(main())
"""
MISCONFIGURED_BOT = """
from threadesk.adapters.runtime.process import run
from threadesk.config.files import ConfigError
async def main():
    raise ConfigError("Set SLACK_BOT_TOKEN.")
run(main())
"""


@asynccontextmanager
async def up(folder, delegate, bot, token_env=""):
    env = {"THREADESK_HOME": str(folder), "THREADESK_CONFIG": str(folder), "PYTHONPATH": str(ROOT)}
    secrets = {"SLACK_BOT_TOKEN": "x", "OUTSIDE_KEY": "y", "OPENAI_API_KEY": "z", "THREADESK_TOKEN_FROM_BOT": "bot>top"}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", UP, delegate, bot, token_env),
        env=env | secrets,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(90):
            yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


def _gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


async def test_each_child_gets_only_its_edges_is_restarted_and_ends_with_the_supervisor(journal, tmp_path):
    with bind(0) as taken:
        port = taken.getsockname()[1]
        outside = PeerConfig(name="outside", url="http://127.0.0.1:1", token_env="OUTSIDE_KEY")
        write_config(journal.agent("top", delegates={"low": "unused"}).model_copy(update={"port": port}), tmp_path)
        write_config(
            journal.agent("low", accepts_from=["top"], model={}).model_copy(update={"delegates": (outside,)}), tmp_path
        )
        async with up(tmp_path, "top", BOT) as supervisor:
            top_line, low_line, bot_line = [(await supervisor.stdout.readline()).decode().split() for _ in range(3)]
            assert " ".join(top_line[2:]) == "accepts from: bot delegates: low"
            assert not top_line[1].endswith(f":{port}")
            assert bot_line == ["SLACK_BOT_TOKEN", "THREADESK_TOKEN_TO_TOP"]
            async with calling("top", top_line[1]) as top:
                look = script(["environment"], ["delegate", "low", [["environment"], ["pid"]]])
                top_env, (low_env, low_pid) = results(await settled(top.send(look)))
                shared = {"THREADESK_HOME", "THREADESK_CONFIG"}
                assert top_env.keys() - shared == {
                    "THREADESK_TOKEN_FROM_BOT",
                    "THREADESK_TOKEN_TO_LOW",
                    "THREADESK_URL_OF_LOW",
                }
                assert low_env.keys() - shared == {"THREADESK_TOKEN_FROM_TOP", "OUTSIDE_KEY", "OPENAI_API_KEY"}
                assert top_env["THREADESK_URL_OF_LOW"] == low_line[1]

                work = script(["delegate", "low", [["note", "began"], ["wait", str(tmp_path / "gate")], ["pid"]]])
                running = asyncio.create_task(settled(top.send(work)))
                await until(lambda: journal.count("low waiting"))
                os.kill(low_pid, signal.SIGKILL)
                await until(lambda: journal.count("low waiting") == 2)
                (tmp_path / "gate").touch()
                assert results(await running)[0][2] != low_pid
                assert journal.count("low began") == 1

            children = psutil.Process(supervisor.pid).children()
            assert len(children) == 3
            supervisor.kill()
            await until(lambda: all(map(_gone, children)))


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_lets_the_children_clean_up(tmp_path, stop):
    async with up(tmp_path, "outside", BOT, "OUTSIDE_KEY") as supervisor:
        assert await supervisor.stdout.readline() == b"OUTSIDE_KEY SLACK_BOT_TOKEN\n"
        supervisor.send_signal(stop)
        assert await supervisor.communicate() == (b"cleaned up\n", b"")
        assert supervisor.returncode == 0


async def test_a_misconfigured_child_stops_everything(journal, tmp_path):
    write_config(journal.agent("top"), tmp_path)
    async with up(tmp_path, "top", MISCONFIGURED_BOT) as supervisor:
        _, errors = await supervisor.communicate()  # returns once every child has let go of the pipes
        assert (supervisor.returncode, errors) == (2, b"Set SLACK_BOT_TOKEN.\n")


async def test_an_edge_that_the_callee_refuses_is_reported_at_once(journal, tmp_path, monkeypatch):
    monkeypatch.setenv("THREADESK_CONFIG", str(tmp_path))
    write_config(journal.agent("low", accepts_from=["top"]), tmp_path)
    with pytest.raises(ConfigError, match="accepts_from: lacks bot"):
        await supervise([PeerConfig(name="low", url="unused")], bot_command=None, env={})


async def test_the_agents_still_work_while_the_bot_drains(journal, tmp_path):
    write_config(journal.agent("top"), tmp_path)
    gate = tmp_path / "drained"
    draining = f"""print("draining", flush=True)
        while not os.path.exists({str(gate)!r}): await asyncio.sleep(0.01)"""
    async with up(tmp_path, "top", BOT.replace('print("cleaned up")', draining)) as supervisor:
        top_line, _ = [(await supervisor.stdout.readline()).decode().split() for _ in range(2)]
        async with calling("top", top_line[1]) as top:
            before = results(await settled(top.send(script(["pid"]))))
            supervisor.terminate()
            assert await supervisor.stdout.readline() == b"draining\n"
            assert results(await settled(top.send(script(["pid"])))) == before
        gate.touch()
        assert await supervisor.wait() == 0
