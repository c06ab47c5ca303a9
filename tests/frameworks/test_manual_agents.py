"""The programs of docs/agents.md, in their frameworks' own environments."""

import pytest

from tests.frameworks.watching import CLOSING, REFUND, asked_to_refund, ends_with

pytestmark = pytest.mark.frameworks("adk-manual", "strands-manual")


@pytest.mark.parametrize(("label", "refunds"), [("Approve", [REFUND]), ("Reject", [])])
async def test_the_tool_runs_only_on_approve(office, slack, model, agent, label, refunds):
    thread = await asked_to_refund(slack, model)
    assert agent.refunds == []
    await thread.press(label)
    await ends_with(thread, CLOSING)
    assert agent.refunds == refunds
