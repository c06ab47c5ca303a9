import ast
import os

import aiohttp
import pytest
from slack_sdk.models import blocks as sdk_blocks

from tests.support.paths import ROOT
from threadesk.adapters.playground import Playground
from threadesk.bot.cli.setup import blocks
from threadesk.bot.cli.setup.blocks import all_samples, check_blocks
from threadesk.bot.slack.views.samples import Sample
from threadesk.config.slack import load_slack

KNOWN = {
    kind.type
    for kind in vars(sdk_blocks).values()
    if isinstance(kind, type) and issubclass(kind, sdk_blocks.Block) and isinstance(getattr(kind, "type", None), str)
}


def types_in(value):
    if isinstance(value, dict):
        yield value.get("type")
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from types_in(each)


def types_built(tree):
    """Each literal that is a dict's "type", or the first argument of `group`, which builds such a dict."""
    for node in ast.walk(tree):
        values = []
        if isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            values = [value for key, value in pairs if getattr(key, "value", None) == "type"]
        elif isinstance(node, ast.Call) and getattr(node.func, "id", None) == "group":
            values = node.args[:1]
        yield from (value.value for value in values if isinstance(value, ast.Constant))


def test_every_block_type_that_the_bot_builds_has_a_sample():
    sources = [path for path in (ROOT / "bot/slack").rglob("*.py") if path.name != "samples.py"]
    built = {kind for path in sources for kind in types_built(ast.parse(path.read_text()))} & KNOWN
    assert {"section", "rich_text", "input"} <= built
    assert built - set(types_in([sample.value for sample in all_samples()])) == set()


@pytest.fixture
async def slack():
    async with Playground() as slack:
        os.environ.update(slack.env())
        yield slack


async def findings():
    async with aiohttp.ClientSession() as session:
        return [finding async for finding in check_blocks(load_slack(), session)]


async def test_every_sample_is_accepted(slack):
    [finding] = await findings()
    assert f"{len(all_samples())} of {len(all_samples())}" in finding.text


@pytest.mark.parametrize(("block", "state"), [("table", "warn"), ("input", "FAIL")])
async def test_a_refusal_fails_unless_the_bot_can_do_without(slack, block, state):
    slack.refuse_blocks(block)
    *refusals, _ = await findings()
    assert {each.state for each in refusals} == {state}
    assert all(f"unsupported type: {block}" in each.text and " at ." not in each.text for each in refusals)


async def test_a_refusal_points_at_the_fault(slack, monkeypatch):
    broken = Sample("empty", "blocks", [{"type": "section", "text": {"type": "mrkdwn", "text": ""}}])
    monkeypatch.setattr(blocks, "all_samples", lambda: [broken])
    refusal, _ = await findings()
    assert " at /0" in refusal.text


async def test_no_answer_is_no_verdict():
    os.environ.update(SLACK_BOT_TOKEN="xoxb-1", SLACK_APP_TOKEN="xapp-1")
    [finding] = await findings()
    assert (finding.state, "Unchecked" in finding.text) == ("warn", True)
