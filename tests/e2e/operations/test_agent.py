import json
from asyncio.subprocess import PIPE

import aiohttp
import pytest

from tests.agents.host.serving import ROOT, write_config
from tests.e2e.operations.probing import becomes, get, scrape
from tests.support.ports import free_port
from tests.support.stack import launched
from threadesk.agents.host.main import main
from threadesk.bot.cli.topology import environments
from threadesk.config.files import ConfigError


async def test_an_agent_alone_names_its_address_serves_metrics_and_logs_no_refusal(journal, tmp_path):
    write_config(journal.agent("solo"), tmp_path)
    port, metrics = free_port(), free_port()
    env = {"THREADESK_CONFIG": str(tmp_path), "PYTHONPATH": str(ROOT), "THREADESK_TOKEN_FROM_BOT": "a-token"}
    options = ("--host", "localhost", "--port", str(port), "--url", "http://127.0.0.1:1/solo")
    env["THREADESK_METRICS_PORT"] = str(metrics)
    async with launched(tmp_path, "agent", "solo", *options, env=env, stderr=PIPE) as solo:
        await becomes(port, 200, "ready")
        card = json.loads((await get(port, "/.well-known/agent-card.json"))[1])
        assert {each["url"] for each in card["supportedInterfaces"]} == {"http://127.0.0.1:1/solo"}
        async with aiohttp.ClientSession(headers={"Authorization": "Bearer a-token"}) as session:
            for version, method in (("1.0", "GetTask"), ("0.3", "tasks/get"), ("1.0", "Nothing")):
                for params in ({"id": "none"}, {"id": [1]}):
                    call = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
                    async with session.post(
                        f"http://127.0.0.1:{port}", json=call, headers={"A2A-Version": version}
                    ) as reply:
                        assert "error" in await reply.json()
        figures = await scrape(metrics)
        assert (figures["jobs_running task"], figures["job_failures_total task"]) == (0, 0)
        solo.process.terminate()
        assert (await solo.process.communicate(), solo.process.returncode) == ((None, b""), 0)


@pytest.mark.parametrize(("url", "problem"), [("", "give --url"), ("worker:8002", "must be an http")])
async def test_a_card_needs_an_address_that_callers_can_use(monkeypatch, url, problem):
    monkeypatch.setenv("THREADESK_CARD_URL", url)
    with pytest.raises(ConfigError, match=problem):
        await main("worker", "0.0.0.0", None)


def test_each_process_of_up_has_its_own_metrics_port():
    own = environments({"bot": [], "manager": []}, {}, {}, {"THREADESK_METRICS_PORT": "9400"})
    assert [env["THREADESK_METRICS_PORT"] for env in own.values()] == ["9400", "9401"]
    with pytest.raises(ConfigError, match="must be a port number"):
        environments({"bot": []}, {}, {}, {"THREADESK_METRICS_PORT": "yes"})
