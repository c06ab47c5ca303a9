import os

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from threadesk.bot.cli.setup.models import check_model
from threadesk.config.agent import load_agent
from threadesk.config.model import ModelConfig

LISTED = [
    {"id": "babbage-002", "created": 1},
    {"id": "dall-e-3", "created": 2},
    {"id": "gpt-4.1", "created": 3, "shutdown_date": None},
    {"id": "gpt-5.4-nano", "created": 4, "shutdown_date": "2027-04-01"},
    {"id": "gpt-6-luna", "created": 5},
    {"id": "gpt-6-sol", "created": 6},
    {"id": "gpt-6-sol-2026-09-22", "created": 6},
    {"id": "text-embedding-3-small", "created": 7},
]


async def examined(config, listed=LISTED, status=200):
    async def models(_):
        return web.json_response({"data": listed}, status=status)

    app = web.Application()
    app.router.add_get("/v1/models", models)
    async with Server(app) as server:
        os.environ.update(BRAIN="openai", OPENAI_BASE_URL=str(server.make_url("/v1")))
        return [finding async for finding in check_model([config])]


@pytest.mark.parametrize(
    ("name", "state", "words"),
    [
        ("gpt-4.1", "ok", "offers gpt-4.1"),
        ("gpt-5.4-nano", "warn", "shutdown date of gpt-5.4-nano is 2027-04-01"),
        ("unheard-of", "FAIL", "such as gpt-6-luna, gpt-6-sol, gpt-4.1, and model.prices"),
        ("gpt-6-soll", "FAIL", "such as gpt-6-sol, gpt-6-luna,"),
    ],
)
async def test_a_model_is_judged_by_the_servers_list(name, state, words):
    [finding] = await examined(ModelConfig(name=name))
    assert finding.state == state
    assert words in finding.text


@pytest.mark.parametrize(
    ("listed", "status", "state"), [(LISTED, 200, "FAIL"), ([{"id": "gpt-5-nano"}], 200, "warn"), ([], 403, "warn")]
)
async def test_a_file_with_the_retired_default_is_told_the_fix(write, listed, status, state):
    write("worker.yaml", "model:\n  name: gpt-5-nano\n  prices: {input: 0.05, output: 0.40}\n")
    findings = await examined(load_agent("worker").model, listed, status)
    assert findings[-1].state == state
    assert "`name: gpt-6-luna` and `prices: {input: 0.10, output: 0.50}`" in findings[-1].text


@pytest.mark.parametrize("agent", ["manager", "worker"])
def test_the_packaged_files_agree_with_the_defaults(agent):
    assert load_agent(agent).model == ModelConfig()
