"""The graph and the call that docs/writing-agents.md shows, run as they stand."""

import asyncio
import json
import os
import re

import pytest

from tests.agents.host.serving import ROOT, agent_config, answer, calling, in_process, request, settled

MANAGER_URL = "http://127.0.0.1:8001/"


def block(language):
    page = (ROOT / "docs/writing-agents.md").read_text()
    [code] = re.findall(f"```{language}\n(.*?)```", page, re.DOTALL)
    return code


@pytest.mark.parametrize(
    ("approved", "state", "text"), [(True, "completed", "HELLO"), (False, "rejected", "Kept quiet.")]
)
async def test_the_graph_asks_before_it_shouts(tmp_path, approved, state, text):
    graph = tmp_path / f"shout_{state}.py"
    graph.write_text(block("python"))
    async with in_process(agent_config("shout", str(graph)), tmp_path) as url, calling("shout", url) as peer:
        paused = await settled(peer.send(request("hello")))
        assert paused.message.text.startswith("Shout 'hello'?")
        ended = await settled(peer.send(answer(paused, approved=approved)))
    assert ended.state == state
    parts = ended.artifacts["result"].parts if approved else ended.message.parts
    assert parts[0].text == text


async def test_the_curl_command_gets_an_answer(tmp_path):
    config = agent_config("wordcount", str(ROOT / "docs/examples/wordcount.py"), accepts_from=("ci",))
    assert MANAGER_URL in block("sh")
    async with in_process(config, tmp_path) as url:
        curl = await asyncio.create_subprocess_shell(
            block("sh").replace(MANAGER_URL, url),
            env={"PATH": os.environ["PATH"], "THREADESK_TOKEN_FROM_CI": "ci>wordcount"},
            stdout=asyncio.subprocess.PIPE,
        )
        printed, _ = await curl.communicate()
    [artifact] = json.loads(printed)["result"]["task"]["artifacts"]
    assert artifact["parts"][0]["text"] == "Words: 4"
