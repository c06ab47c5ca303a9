from base64 import b64decode

from tests.conversation import Conversation


def files(message):
    return {part["filename"]: b64decode(part["raw"]) for part in message["parts"] if "raw" in part}


async def test_attachments_go_with_a_request_and_with_an_answer(office, agent):
    thread, task = await office.request("review", files={"a.py": b"\xef\xbb\xbfx = 1\r\n"})
    assert files(agent.heard[0]) == {"a.py": b"\xef\xbb\xbfx = 1\r\n"}
    task.ask("And the tests?")
    await thread.sees("And the tests?")
    await thread.reply("", files={"test_a.py": b"assert x"})
    assert files((await agent.next())[1]) == {"test_a.py": b"assert x"}


async def test_the_inline_limit_counts_bytes_as_sent_and_a_dropped_file_is_named(closed_office, agent):
    await closed_office.start(files={"inline_bytes": 100_000})
    thread, _ = await closed_office.request(files={"a": bytes(40_000), "b": bytes(40_000), "c": b"small"})
    await thread.sees("b was left out: it is over the limit of 0.1 MB")
    assert list(files(agent.heard[0])) == ["a", "c"]


async def test_the_token_goes_only_to_slacks_file_host(office, slack, agent):
    channel = slack.add_channel()
    root = (await slack.say(channel, "a message to reply under"))["ts"]
    file = {"id": "F1", "name": "doc", "url_private": f"{agent.url}/doc"}
    event = {
        "type": "app_mention",
        "user": "UREQUESTER",
        "channel": channel,
        "ts": root,
        "text": "read",
        "files": [file],
    }
    await slack.deliver("events_api", {"type": "event_callback", "team_id": slack.team, "event": event})
    await Conversation(slack, channel, root).sees("doc was left out: it is not stored in Slack")
