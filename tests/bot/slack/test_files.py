from base64 import b64decode, b64encode

import aiohttp

from tests.support.conversation import Conversation


def files(message):
    return {part["filename"]: b64decode(part["raw"]) for part in message["parts"] if "raw" in part}


async def test_attachments_go_with_a_request_and_with_an_answer(office, agent):
    thread, task = await office.request("review", files={"a.py": b"\xef\xbb\xbfx = 1\r\n"})
    assert files(agent.heard[0]) == {"a.py": b"\xef\xbb\xbfx = 1\r\n"}
    task.ask("And the tests?")
    await thread.sees("And the tests?")
    await thread.reply("", files={"test_a.py": b"assert x"})
    assert files((await agent.next())[1]) == {"test_a.py": b"assert x"}


async def test_what_does_not_fit_inline_goes_by_link_or_is_named(closed_office, agent):
    await closed_office.start(files={"inline_bytes": 100_000, "uri_bytes": 200_000})
    thread, _ = await closed_office.request(
        files={"a": bytes(40_000), "b": bytes(40_000), "c": b"small", "d": bytes(200_001)}
    )
    await thread.sees("d was left out: it is over the limit of 0.2 MB")
    [link] = [part["url"] for part in agent.heard[0]["parts"] if "url" in part]
    async with aiohttp.ClientSession() as http:
        assert await (await http.get(link)).read() == bytes(40_000)
        assert (await http.get(link + "x")).status == 404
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


async def test_file_artifacts_come_back_as_uploads_or_are_named(closed_office, slack, agent):
    await closed_office.start(files={"uri_bytes": 1000})
    agent.files = {"report.csv": b"a,b", "huge.bin": bytes(1001)}
    thread, task = await closed_office.request()
    parts = [{"filename": name, "url": f"{agent.url}/files/{name}"} for name in ("report.csv", "huge.bin", "gone")]
    parts += [{"filename": "inline.txt", "raw": b64encode(b"inline").decode()}, {"filename": "other", "url": slack.url}]
    task.artifacts.append({"artifactId": "files", "parts": parts})
    task.cut()
    task.finish("here")
    await thread.sees("here")
    uploaded, huge, gone, inline, private, _ = thread.texts
    assert ("a,b" in uploaded, "inline" in inline) == (True, True)
    assert ("over the limit" in huge, "404" in gone, "private" in private) == (True, True, True)


async def test_without_uploads_a_long_answer_is_split_instead(office, slack):
    slack.fail("files.getUploadURLExternal", "missing_scope")
    thread, task = await office.request()
    task.finish("a line of the answer\n" * 3000)
    await office.idle()
    assert sum(text.count("a line of the answer") for text in thread.texts) == 3000
