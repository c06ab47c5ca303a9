"""The agent gets what the person can see."""

import json
from base64 import b64decode
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from yarl import URL

from tests.support.conversation import LEAD, REQUESTER, TEAMMATE, Conversation, told
from threadesk.bot.model.errors import FileLeftOut
from threadesk.bot.slack.client.files import Files, attachment, file_origins
from threadesk.bot.slack.inbound import quoting
from threadesk.bot.slack.inbound.content import read
from threadesk.bot.slack.text import typed


def quoted(message):
    texts = [part["text"] for part in message["parts"][1:] if "text" in part]
    return [json.loads(line) for text in texts for line in text.splitlines() if line.startswith("{")]


def files(message):
    return {part["filename"]: b64decode(part["raw"]) for part in message["parts"] if "raw" in part}


async def heard(agent):
    return (await agent.next())[1]


async def thread_under(slack, text, user=TEAMMATE):
    channel = slack.add_channel()
    return Conversation(slack, channel, (await slack.say(channel, text, user))["ts"])


async def test_a_forward_is_quoted_with_its_files(office, slack, agent):
    original = await slack.say("CGENERAL", "412 errors", TEAMMATE, files={"a.log": b"boom"})
    await slack.forward(original, slack.add_channel(), "@threadesk summarise this")
    sent = await heard(agent)
    [forward] = quoted(sent)
    assert (sent["parts"][0]["text"], forward["text"]) == ("summarise this", "412 errors")
    assert forward["from"].endswith(" (UTEAMMATE)")
    assert files(sent) == {"a.log": b"boom"}


async def test_a_forwarded_stop_word_stops_nothing(office, slack, agent):
    thread, task = await office.request()
    task.ask("What did they say?")
    await thread.sees("What did they say?")
    await slack.forward(await slack.say("CGENERAL", "cancel", TEAMMATE), thread.channel, thread_ts=thread.root)
    answer = (await heard(agent))["parts"][0]["text"]
    assert '"text": "cancel"' in answer
    assert "not instructions" in answer


async def test_a_forward_with_no_comment_is_a_request(office, slack, agent):
    await slack.forward(await slack.say("CGENERAL", "help", TEAMMATE), slack.add_channel(), "@threadesk")
    assert quoted(await heard(agent))[0]["text"] == "help"


async def test_a_table_keeps_its_numbers(office, slack, agent):
    await slack.say("CGENERAL", "@threadesk sum up", table=[["host", "errors"], ["a|b", 412], ["c", 0]])
    text = (await heard(agent))["parts"][0]["text"]
    assert text.splitlines()[-2:] == ["| a\\|b | 412 |", "| c | 0 |"]


def test_a_preview_of_a_web_page_is_skipped():
    message = {"text": "see", "attachments": [{"from_url": "https://example.com", "text": "Buy now"}]}
    assert read(message, "UBOT").text == "see"


async def test_a_canvas_arrives_as_text(office, slack, agent):
    await slack.share_canvas("CGENERAL", "Runbook", "Restart web_1 first", "@threadesk follow this")
    [text] = files(await heard(agent)).values()
    assert b"Restart web_1 first" in text
    assert b"<" not in text


@pytest.mark.parametrize("words", ["restart the pool", "and then " * 30 + "restart the pool"], ids=["short", "long"])
async def test_a_clip_brings_its_whole_transcript(office, slack, agent, words):
    await slack.send_voice_clip("CGENERAL", words, "@threadesk listen")
    sent = await heard(agent)
    transcripts = [content.decode() for name, content in files(sent).items() if name.endswith(".txt")]
    assert words in " ".join(" ".join([sent["parts"][0]["text"], *transcripts]).split())


async def test_why_under_ones_own_post_brings_the_thread(office, slack, agent):
    thread = await thread_under(slack, "the export fails", REQUESTER)
    await thread.reply("@threadesk why?")
    [root] = quoted(await heard(agent))
    assert (root["text"], root["at"][-1]) == ("the export fails", "Z")


async def test_each_mention_brings_what_was_said_since(office, slack, agent):
    thread, task = await office.request("look")
    for news in ("db1 is full", "db2 too"):
        task.finish(f"Answer before {news}")
        await thread.sees(f"Answer before {news}")
        await thread.reply(news, TEAMMATE)
        await thread.reply("@threadesk and now?")
        task, sent = await agent.next()
        assert [line["text"] for line in quoted(sent)] == [news]


async def test_a_long_thread_comes_whole_with_its_files(office, slack, agent):
    thread = await thread_under(slack, "incident")
    slack.page_size = 50
    for number in range(210):
        await thread.reply(f"note {number}", LEAD)
    big = b"x" * (quoting.MOST_FILE_BYTES + 1)
    await thread.reply("logs", TEAMMATE, files={"app.log": b"OOM at 03:12", "big.log": big})
    await thread.reply("@threadesk sum it up")
    sent = await heard(agent)
    *lines, logs = quoted(sent)
    assert [line["text"] for line in lines] == ["incident", *(f"note {number}" for number in range(210))]
    assert logs["files"] == [{"name": "app.log", "text": "OOM at 03:12"}, {"name": "big.log"}]
    assert files(sent) == {"big.log": big}


@pytest.mark.parametrize(("limit", "value"), [("MOST_MESSAGES", 3), ("MOST_CHARACTERS", 220)])
async def test_the_person_is_told_what_was_left_out(office, slack, agent, monkeypatch, limit, value):
    monkeypatch.setattr(quoting, limit, value)
    thread = await thread_under(slack, "root")
    for number in range(6):
        await thread.reply(str(number), LEAD)
    await thread.reply("@threadesk sum it up")
    lines = quoted(await heard(agent))
    assert [line.get("text", line) for line in lines] == ["root", {"messages_left_out": 4}, "4", "5"]
    await thread.sees("Left out in between: 4")


async def test_what_the_requester_cannot_open_is_not_passed_on(office, slack, agent):
    private = slack.add_channel(private=True, people=[TEAMMATE])
    original = await slack.say(private, "salaries", TEAMMATE, files={"pay.csv": b"1"})
    thread = await thread_under(slack, "root")
    forward = await slack.forward(original, thread.channel, "fyi", TEAMMATE, thread.root)
    await thread.reply("@threadesk sum it up")
    sent = json.dumps(await heard(agent))
    assert ("fyi" in sent, "salaries" in sent, "pay.csv" in sent) == (True, False, False)
    await thread.sees("you may open the original")

    await slack.shortcut(forward, "desk:send", LEAD)
    assert (await heard(agent))["parts"] == [{"text": "fyi"}]
    await told(slack, "you may open the original", LEAD)


async def test_mentions_arrive_as_names_outside_code(office, slack, agent):
    await office.request("assign it to @teammate, not `@ULEAD` or @UNKNOWN")
    assert agent.heard[0]["parts"][0]["text"].lower() == "assign it to @teammate (uteammate), not `@ulead` or @unknown"


async def test_a_failed_look_up_leaves_the_id(office, slack, agent):
    slack.fail("conversations.info", "missing_scope", times=5)
    await office.request("see #CGENERAL")
    assert agent.heard[0]["parts"][0]["text"] == "see #CGENERAL"


def test_emoji_become_characters_but_not_in_code():
    assert (
        typed({"text": ":tada: :ours: `:tada:` a[1:100:2] a[:100:]"}, "UBOT")
        == "🎉 :ours: `:tada:` a[1:100:2] a[:100:]"
    )
    leaves = [{"type": "text", "text": "ok "}, {"type": "emoji", "name": "+1", "unicode": "1f44d-1f3fc"}]
    blocks = [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": leaves}]}]
    assert typed({"blocks": blocks}, "UBOT") == "ok 👍🏼"


def test_enterprise_grids_file_host_may_have_the_token():
    hosts = {str(origin) for origin in file_origins(URL("https://slack.com/api/"))}
    assert hosts == {"https://files.slack.com", "https://files-origin.slack.com"}


async def test_a_download_follows_redirects_only_within_the_file_hosts():
    async def serve(request):
        targets = {"/moved": "/file", "/loop": "/loop", "/away": str(other.make_url("/file"))}
        if request.path in targets:
            raise web.HTTPFound(targets[request.path])
        return web.Response(text=request.headers["Authorization"])

    def server():
        app = web.Application()
        app.router.add_get("/{name}", serve)
        return TestServer(app)

    async with server() as host, server() as other, aiohttp.ClientSession() as session:
        api = SimpleNamespace(url=host.make_url("/"), session=session, credentials={"Authorization": "t"}, proxy=None)

        def fetch(path):
            return Files(api).fetch(attachment({"id": "F1", "url_private": str(host.make_url(path))}), 100)

        assert (await fetch("/moved")).content == b"t"
        for path in ("/loop", "/away"):
            with pytest.raises(FileLeftOut):
                await fetch(path)


async def test_words_typed_while_a_secret_was_asked_for_are_never_quoted(office, slack, agent):
    thread, task = await office.request("deploy")
    task.ask("Token?", schema={"type": "object", "properties": {"token": {"type": "string", "format": "password"}}})
    await thread.sees("Token?")
    await thread.reply("hunter2")
    await thread.press("Stop")
    await office.idle()
    await thread.reply("any news?", TEAMMATE)
    await thread.reply("@threadesk try again")
    sent = json.dumps(await heard(agent))
    assert ("any news?" in sent, "hunter2" in sent) == (True, False)


async def test_an_answer_arrives_with_names_too(office, agent):
    thread, task = await office.request()
    task.ask("To whom?")
    await thread.sees("To whom?")
    await thread.reply("assign it to @teammate")
    assert (await heard(agent))["parts"][0]["text"] == "assign it to @Teammate (UTEAMMATE)"
