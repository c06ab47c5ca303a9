import asyncio
import logging
import os
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest
from aiohttp import web

from tests.agents.host.graphs import results, script
from tests.agents.host.serving import answer, calling, in_process, settled
from tests.support.databases import everything_stored
from threadesk.adapters.a2a.reading import last_words
from threadesk.config.files import ConfigError

ASK = ["complete", "hi"]
SCHEMA = {"type": "object", "properties": {"n": {"type": "integer"}}}


@pytest.fixture
def thinker(journal, tmp_path, model, monkeypatch):
    monkeypatch.setattr("threadesk.agents.host.runtime.model_calls.FIRST_WAIT", 0)

    @asynccontextmanager
    async def serving(env=(), **settings):
        with patch.dict(os.environ, env):
            async with in_process(journal.agent("solo", model=settings), tmp_path) as url, calling("solo", url) as peer:
                yield peer

    return serving


async def test_a_replayed_node_neither_calls_nor_pays_again(thinker, model):
    async with thinker() as peer:
        task = await settled(peer.send(script(["together", ASK, ["question", "?"], ["usage"], ["job", "brain"]])))
        task = await settled(peer.send(answer(task, "a")))
    usage = {"calls": 1, "tokens": 120, "cost": pytest.approx(0.00002), "currency": "USD"}
    assert results(task) == [[{"text": "ok", "truncated": False, "refused": False}, "a", usage, "openai"]]
    assert [said.mark for said in task.history.values() if said.mark] == [{"kind": "usage", "by": "solo", **usage}]
    [sent] = model.requests
    assert sent.keys() == {"model", "messages", "max_completion_tokens", "reasoning_effort"}


async def test_a_plain_server_without_schemas_or_figures(thinker, model):
    model.respond = lambda asked: 400 if "response_format" in asked else {"content": "{}", "usage": None}
    async with thinker({"OPENAI_MODEL": "local"}) as peer:
        first, second, usage = results(await settled(peer.send(script([*ASK, SCHEMA], [*ASK, SCHEMA], ["usage"]))))
    assert first["text"] == second["text"] == "{}"
    assert (usage["calls"], usage["tokens"]) == (3, 60)
    assert model.requests[-1].keys() == {"model", "messages", "max_completion_tokens", "reasoning_effort"}
    assert '"integer"' in model.requests[-1]["messages"][0]["content"]


async def test_truncated_and_refused_replies_are_told_apart(thinker, model):
    replies = iter([503, {"finish_reason": "length"}, {"refusal": "No."}])
    model.respond = lambda _: next(replies)
    async with thinker() as peer:
        assert results(await settled(peer.send(script(ASK, ASK)))) == [
            {"text": "", "truncated": True, "refused": False},
            {"text": "No.", "truncated": False, "refused": True},
        ]


async def test_failures_name_their_cause_and_never_the_key(thinker, model, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    cases = [
        (lambda _: 401, "OPENAI_API_KEY", 1),
        (lambda _: 404, "gpt-6-luna", 1),
        (lambda _: 500, "HTTP 500", 3),
        (lambda _: web.Response(text="<html>"), "not a chat completion", 3),
        (lambda _: web.json_response({"error": {"code": "insufficient_quota"}}, status=429), "credit", 1),
    ]
    async with thinker({"OPENAI_API_KEY": "sk-canary\n"}) as peer:
        for model.respond, words, calls in cases:
            task = await settled(peer.send(script(ASK)))
            assert task.state == "failed"
            assert words in last_words(task)
            assert sum(said.mark.get("calls", 0) for said in task.history.values()) == calls
    assert "canary" not in caplog.text
    assert b"canary" not in everything_stored(tmp_path, "solo")


async def test_a_silent_model_times_out(thinker, model):
    model.respond = lambda _: asyncio.Event().wait()
    async with thinker(timeout_seconds=0.05, retries=0) as peer:
        assert "more than 0.05 seconds" in last_words(await settled(peer.send(script(ASK))))


async def test_the_brain_falls_back_only_without_key_and_address(thinker):
    async with thinker({"OPENAI_BASE_URL": ""}) as peer:
        assert results(await settled(peer.send(script(["job", "brain"], ["job", "brain_fell_back"])))) == ["rule", True]
    with pytest.raises(ConfigError, match="rule or openai"):
        async with thinker({"BRAIN": "gpt"}):
            pass
