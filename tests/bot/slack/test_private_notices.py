"""A private notice is not stored, so it must be out before the acknowledgement that a crash would lose with it."""

from tests.support.conversation import TEAMMATE
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground import shown
from threadesk.bot.slack.outbox import notices


async def test_a_click_and_a_command_are_acknowledged_after_their_notices(office, slack, monkeypatch):
    monkeypatch.setattr(notices, "ACK_SECONDS", 20)
    thread, task = await office.request()
    task.ask("Deploy v2?", APPROVAL)
    card = await thread.offered("Approve")
    slack.fail("chat.postEphemeral", "429")
    await slack.click(card, "Approve", TEAMMATE)
    assert len(slack.private(TEAMMATE)) == 1
    await slack.slash(thread.channel, "/desk status")
    assert "Your open requests: 1" in shown(slack.private()[0])
