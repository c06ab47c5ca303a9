"""Payloads that Slack really sent, from the public sets named in the data folder's SOURCES.md."""

import json
import re

import pytest

from tests.support.conversation import eventually
from tests.support.paths import ROOT

FOLDER = ROOT.parent / "shared/data/slack-payloads"
REQUESTS = {
    "app_mention": "Hello",
    "app_mention_with_file": "[AI] I don't really understand this explanation.",
    "file_share": "message message message",
    "file_share_slack_connect": "message message message",
    "message_im": "test",
    "message_with_mention": "AI What is love?",
    "slash_command": "some arguments here",
    "synthetic_socket_envelope": "Hello",
}
pytestmark = pytest.mark.skipif(not FOLDER.exists(), reason="needs the shared payloads")


def load(name, slack, channel):
    """With this workspace's bot, person and channel in place of the recorded ones."""
    text = (FOLDER / f"{name}.json").read_text().replace("{BASE}", slack.url)
    text = re.sub(r"U00FAKEBOT\d+|U08REALBOT1|U0442US8QGH", slack.bot_user, text)
    text = re.sub(r"U00FAKEUSER\d|U043H11ES4V", "UREQUESTER", text)
    payload = json.loads(re.sub(r'"(channel|channel_id)": "\w+"', rf'"\1": "{channel}"', text))
    payload = payload.get("payload", payload)
    return "slash_commands" if "command" in payload else "events_api" if "event" in payload else "interactive", payload


@pytest.mark.parametrize("socket_mode", [False, True])
async def test_each_is_acknowledged_and_only_requests_start_work(closed_office, slack, agent, socket_mode):
    await closed_office.start(socket_mode)
    started = {}
    for path in sorted(FOLDER.glob("*.json")):
        await slack.deliver(*load(path.stem, slack, slack.add_channel()))
        runs = await closed_office.database.all("SELECT id FROM runs")
        if len(runs) > len(started):
            started[path.stem] = (await agent.next())[1]["parts"][0]["text"]
    assert started == REQUESTS


async def test_a_recorded_reply_continues_its_recorded_thread(office, slack, agent):
    channel = slack.add_channel()
    agent.react = lambda task, _: task.ask("Sorry?")
    await slack.deliver(*load("message_with_mention", slack, channel))
    task, _ = await agent.next()
    await office.shown()
    kind, payload = load("message_thread_reply", slack, channel)
    payload["event"]["ts"] = slack.new_ts()  # as recorded, it was typed before the question, and answers nothing
    await slack.deliver(kind, payload)
    _, reply = await agent.next()
    assert (reply["taskId"], reply["parts"]) == (task.id, [{"text": "Who are you?"}])


async def test_slacks_own_stop_button_cancels(office, slack):
    thread, task = await office.request()
    kind, payload = load("agent_session_stopped", slack, thread.channel)
    payload["event"] |= {"thread_ts": thread.root, "user": "UREQUESTER"}
    await slack.deliver(kind, payload)
    await eventually(lambda: task.state == "canceled")
