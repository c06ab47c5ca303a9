"""What keeps the API shut, and what it refuses."""

import aiohttp
import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.bot.api.conftest import TOKENS, Program
from tests.bot.api.test_approvals import REFUND, upload
from tests.support.conversation import LEAD
from threadesk.bot.model.callers import CallerRequest
from threadesk.config.files import ConfigError


async def test_it_is_off_without_a_caller(closed_office):
    await closed_office.start()
    async with aiohttp.ClientSession(f"http://127.0.0.1:{closed_office.port}") as session:
        assert (await session.post("/v1/requests")).status == 404
        assert (await session.get("/v1/openapi.json")).status == 404


@pytest.mark.parametrize(
    ("token", "complaint"),
    [("", "is not set"), ("hunter2", "too weak"), ("ab" * 20, "too weak"), (TOKENS["helper"], "another caller's")],
)
async def test_a_weak_token_stops_the_start(closed_office, open_office, token, complaint):
    closed_office.env["THREADESK_TOKEN_FROM_CI"] = token
    with pytest.raises(ConfigError, match=complaint):
        await open_office()


@pytest.mark.parametrize("channel", [None, "#general"])
async def test_a_caller_without_approvers_stops_the_start(open_office, deploys, channel):
    with pytest.raises(ConfigError, match="no policy names approvers for ci"):
        await open_office({"agents": ["helper"]}, channel=channel or deploys.id)


async def test_a_caller_works_beside_one_agent_from_the_environment(closed_office, agent, ci, deploys):
    closed_office.env = {"THREADESK_TOKEN_FROM_CI": TOKENS["ci"], "THREADESK_AGENT_URL": agent.url}
    policies = [{"agents": ["ci"], "approvers": [LEAD]}]
    await closed_office.start(callers=[{"name": "ci", "channel": deploys.id}], policies=policies)
    assert (await ci.ask())["status"] == "pending"


async def test_a_caller_sees_only_its_own(office, ci, helper):
    mine = await ci.ask()
    theirs = await helper.ask(text="the same key")
    await office.request()
    persons = (await office.database.one("SELECT id FROM runs WHERE requester = 'UREQUESTER'"))["id"]
    assert mine["id"] != theirs["id"]
    for method in ("GET", "DELETE"):
        for other in (mine["id"], persons, "k"):
            assert (await helper.call(method, f"requests/{other}"))[0] == 404
    assert (await Program(ci.session, office, "x" + ci.token).post())[0] == 401


async def test_bad_input_names_its_cause_and_stores_nothing(office, ci):
    secret = {"type": "object", "properties": {"pin": {"type": "string", "format": "password"}}}
    cases = [
        ({"channel": "CELSEWHERE"}, "channel"),
        ({"approved": True}, "approved"),
        ({"key": ""}, "key"),
        ({"text": " \n"}, "give a text"),
        ({"text": "x" * 100_001}, "text"),
        ({"kind": "question", "tool": REFUND}, "a tool needs"),
        ({"kind": "form"}, "schema"),
        ({"kind": "form", "schema": secret}, "secret"),
        ({"kind": "question", "choices": ["a", "A"]}, "same"),
        ({"tool": REFUND | {"editable": "no"}}, "tool.editable"),
        ({"files": [{"name": "a", "base64": "plain words!"}]}, "files.0.base64"),
        ({"files": [upload("a", b"")] * 21}, "files"),
        ({"files": [upload("env.txt", f"TOKEN={ci.token}".encode())]}, "token"),
        ({"wait": 61}, "wait"),
        ({"wait": "nan"}, "wait"),
    ]
    for body, cause in cases:
        status, error = await ci.post(**body)
        assert (status, cause in error["message"]) == (400, True), (body, error)
    for raw in (b"", b"[]", b"{", b"[" * 5000):
        assert (await ci.call("POST", "requests", data=raw))[0] == 400
    assert (await ci.post(files=[upload("big", bytes(4 << 20))]))[0] == 413
    assert await office.database.all("SELECT id FROM runs") == []


@pytest.mark.parametrize("limit", ["requests_per_minute", "open_requests"])
async def test_a_limit_refuses_new_requests_and_not_repeats(open_office, ci, helper, limit):
    await open_office(**{limit: 2})
    statuses = [(await ci.post(key=key))[0] for key in "abca"]
    assert statuses == [200, 200, 429, 200]
    assert (await helper.post())[0] == 200


async def test_the_description_fits_what_is_sent_and_answered(office, ci, deploys):
    _, described = await ci.call("GET", "openapi.json")

    def check(name, value):
        jsonschema.validate(value, {"$ref": f"#/components/schemas/{name}", "components": described["components"]})

    body = {"key": "k", "tool": REFUND, "run_id": None}
    check("CallerRequest", body)
    check("Outcome", await ci.ask(**body))
    await deploys.press("Approve")
    check("Outcome", await ci.ask(**body))
    check("Error", (await ci.post(text="other"))[1])


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.dictionaries(st.text("abc한"), st.integers() | st.text("xyz") | st.booleans(), min_size=1))
def test_a_digest_follows_the_content_and_not_its_layout(arguments):
    def digest(given_arguments, **more):
        return CallerRequest(key="k", tool={"name": "t", "arguments": given_arguments}, **more).digest

    assert digest(arguments) == digest(dict(reversed(arguments.items())), kind="approval", run_id=None)
    first = next(iter(arguments))
    assert digest(arguments) != digest(arguments | {first: [arguments[first]]})
