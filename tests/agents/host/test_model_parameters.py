"""What the real OpenAI client sends to servers that differ in what they take."""

import asyncio
import os
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest
from aiohttp import web
from openai.lib._pydantic import to_strict_json_schema
from pydantic import BaseModel

from threadesk.adapters.model import Model, ModelError
from threadesk.adapters.strict_schema import is_strict
from threadesk.config.model import ModelConfig

HELLO = [{"role": "user", "content": "hi"}]


class Step(BaseModel):
    tool: str
    seconds: int | None


class Plan(BaseModel):
    steps: list[Step]


def closed(**properties):
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


@asynccontextmanager
async def connected(server, **settings):
    with patch.dict(os.environ, server.env):
        client = Model(ModelConfig(**settings))
    try:
        yield client
    finally:
        await client.close()


def refusal(message, status=400, **fields):
    return web.json_response({"error": {"message": message, **fields}}, status=status)


def refusing(complaints, status=400):
    def respond(request):
        for parameter, message in complaints.items():
            if parameter in request:
                return refusal(message, status)
        return "ok"

    return respond


def sent(server):
    return [request.keys() - {"model", "messages"} for request in server.requests]


@pytest.mark.parametrize("name", ["gpt-6-luna", "openai/gpt-5.6-luna", "my-deployment", "llama3"])
async def test_the_name_chooses_no_parameter(model, name):
    async with connected(model, name=name) as client:
        await client.complete(HELLO, None, 50)
    expected = {"model": name, "messages": HELLO, "max_completion_tokens": 50, "reasoning_effort": "low"}
    assert model.requests == [expected]


async def test_the_settings_choose_them(model):
    async with connected(model, token_limit_parameter="max_tokens", reasoning_effort=None) as client:
        await client.complete(HELLO, None, 50)
    assert sent(model) == [{"max_tokens"}]


@pytest.mark.parametrize("status", [400, 422])
@pytest.mark.parametrize("complaint", ["Unknown: reasoning_effort", '"llama3" does not support thinking', "Invalid"])
async def test_refused_parameters_are_changed_and_remembered(model, caplog, status, complaint):
    complaints = {"max_completion_tokens": "Unknown: max_completion_tokens", "reasoning_effort": complaint}
    model.respond = refusing(complaints, status)
    async with connected(model) as client:
        answers = await asyncio.gather(*(client.complete(HELLO, None, 50) for _ in range(3)))
        model.requests.clear()
        await client.complete(HELLO, None, 50)
    assert [answer.reply.text for answer in answers] == ["ok"] * 3
    assert sent(model) == [{"max_tokens"}]
    assert caplog.text.count("model.token_limit_parameter") == caplog.text.count("model.reasoning_effort") == 1


async def test_the_switch_also_goes_to_the_newer_name(model):
    model.respond = refusing({"max_tokens": "'max_tokens' is not supported. Use 'max_completion_tokens' instead."})
    async with connected(model, token_limit_parameter="max_tokens") as client:
        await client.complete(HELLO, None, 50)
    assert sent(model)[-1] == {"max_completion_tokens", "reasoning_effort"}


@pytest.mark.parametrize(
    ("message", "code", "requests"),
    [
        ("max_tokens or max_completion_tokens is too large", None, 3),
        ("Lower max_completion_tokens", "context_length_exceeded", 1),
        ("Invalid schema for response_format", None, 1),
    ],
)
async def test_a_refusal_for_another_reason_changes_nothing(model, message, code, requests):
    model.respond = lambda _: refusal(message, code=code)
    async with connected(model) as client:
        with pytest.raises(ModelError):
            await client.complete(HELLO, None, 50)
        assert len(model.requests) == requests
        model.respond = lambda _: "ok"
        await client.complete(HELLO, None, 50)
    assert sent(model)[-1] == {"max_completion_tokens", "reasoning_effort"}


async def test_strict_is_sent_only_with_a_schema_that_qualifies(model):
    async with connected(model) as client:
        await client.complete(HELLO, to_strict_json_schema(Plan), 50)
        await client.complete(HELLO, Plan.model_json_schema(), 50)
    assert [request["response_format"]["json_schema"].get("strict") for request in model.requests] == [True, None]


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "array", "items": {"type": "string"}},
        closed(a={"type": "string"}) | {"required": []},
        closed(a={"type": ["object", "null"]}),
        closed(a={"type": "array"}),
        closed(a={"type": "array", "items": {"type": "object", "properties": {}}}),
        closed(a={"anyOf": [{"type": "string"}, {"type": "object"}]}),
        closed(a={"oneOf": [{"type": "string"}]}),
        closed(a={}),
        closed(a=True),
    ],
)
def test_schemas_that_openai_would_refuse_as_strict(schema):
    assert not is_strict(schema)


async def test_the_retired_default_is_warned_of_at_the_start(model, caplog):
    async with connected(model):
        assert not caplog.text
    async with connected(model, name="gpt-5-nano"):
        assert "set `name: gpt-6-luna` and `prices: {input: 0.10, output: 0.50}`" in caplog.text
