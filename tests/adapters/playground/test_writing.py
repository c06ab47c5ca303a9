import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.adapters.playground.conftest import running
from threadesk.adapters.playground import mrkdwn, shown, tables
from threadesk.adapters.playground.payloads import spreadsheet_rows


@pytest.fixture
async def heard(slack, client):
    """Gives the events that have reached the app."""
    async with running(slack, client, "http") as requests:
        yield lambda: [request.body["event"] for request in requests]


async def download(slack, client, url):
    return await client.session.get(url, headers={"Authorization": f"Bearer {slack.bot_token}"})


async def test_a_forward_carries_a_private_message_and_its_files(slack, heard):
    private = slack.add_channel(member=False, private=True, people=["ULEAD"])
    original = await slack.say(private, "disk at 91%", "ULEAD", files={"df.txt": b"91%"})
    with pytest.raises(LookupError):
        await slack.forward(original, "CGENERAL")
    await slack.forward(original, "CGENERAL", user="ULEAD")
    [event] = heard()
    [shared] = event["attachments"]
    assert (event["text"], shared["text"], shared["channel_id"]) == ("", "disk at 91%", private)
    assert shared["is_share"]
    assert shared["files"][0]["name"] == "df.txt"


async def test_a_link_is_unfurled_by_a_change_that_is_no_edit(slack, heard):
    linked = await slack.say("CRANDOM", "the cause")
    await slack.unfurl(await slack.say("CGENERAL", slack.permalink(linked)), linked)
    changed = heard()[-1]["message"]
    assert "the cause" in shown(changed)
    assert "edited" not in changed


async def test_a_table_is_only_in_the_attachments(slack, heard):
    await slack.say("CGENERAL", "see", table=spreadsheet_rows("id\tn\r\n007\t1.5\r\n"))
    [event] = heard()
    assert (event["text"], tables(event)) == ("see", [[["id", "n"], ["007", "1.5"]]])
    assert [cell["type"] for cell in event["attachments"][0]["blocks"][0]["rows"][1]] == ["raw_text", "raw_number"]


async def test_a_canvas_and_a_long_transcript_must_be_downloaded(slack, client):
    [canvas] = (await slack.share_canvas("CRANDOM", "Runbook", "a < b"))["files"]
    [clip] = (await slack.send_voice_clip("CRANDOM", "word " * 30 + "end"))["files"]
    page = await download(slack, client, canvas["url_private_download"])
    assert page.content_type == "text/html"
    assert "a &lt; b" in await page.text()
    assert clip["transcription"]["preview"]["has_more"]
    assert (await (await download(slack, client, clip["vtt"])).text()).endswith("word end\n")
    assert (await client.files_info(file=canvas["id"]))["file"]["channels"] == ["CRANDOM"]


async def test_only_the_edit_that_adds_a_mention_brings_one(slack, heard):
    message = await slack.say("CGENERAL", "why?")
    await slack.edit_message(message, "@threadesk why?")
    await slack.edit_message(message, "@threadesk why not?")
    [mention] = [event for event in heard() if event["type"] == "app_mention"]
    assert mention["ts"] == message["ts"] != mention["event_ts"]
    changes = [event["previous_message"]["text"] for event in heard() if "previous_message" in event]
    assert changes == ["why?", "<@UBOT> why?"]


async def test_a_deleted_root_is_a_tombstone_until_its_last_reply_goes(slack, heard):
    root = await slack.say("CGENERAL", "root")
    reply = await slack.say("CGENERAL", "reply", thread_ts=root["ts"])
    await slack.delete_message(root)
    assert (heard()[-1]["subtype"], heard()[-1]["message"]["subtype"]) == ("message_changed", "tombstone")
    await slack.delete_message(reply)
    assert {event["deleted_ts"] for event in heard()[-2:]} == {root["ts"], reply["ts"]}
    assert slack.messages("CGENERAL") == []


async def test_a_group_dm_is_heard_only_by_subscription(slack, client, heard):
    group = slack.add_group_dm(["UREQUESTER", "ULEAD"])
    slack.subscriptions = {"message.im"}
    await slack.say(group, "unheard")
    slack.subscriptions.add("message.mpim")
    await slack.say(group, "heard", through_app="BRELAY")
    [event] = heard()
    assert (event["channel_type"], event["user"], event["bot_id"]) == ("mpim", "UREQUESTER", "BRELAY")
    assert (await client.conversations_info(channel=group))["channel"]["is_mpim"]


async def test_an_email_takes_its_scope(slack, client):
    assert (await client.users_info(user="ULEAD"))["user"]["profile"]["email"] == "lead@example.com"
    slack.scopes.remove("users:read.email")
    assert "email" not in (await client.users_info(user="ULEAD"))["user"]["profile"]


async def test_replies_come_in_pages_of_the_workspaces_size(slack, client):
    root = await slack.say("CRANDOM", "root")
    for number in range(40):
        await slack.say("CRANDOM", str(number), thread_ts=root["ts"])
    slack.channels["CRANDOM"].member = True
    slack.page_size = 15
    pages = [page["messages"] async for page in await client.conversations_replies(channel="CRANDOM", ts=root["ts"])]
    assert len(pages) == 3
    assert [message["text"] for page in pages for message in page[1:]] == [str(number) for number in range(40)]


@given(st.lists(st.sampled_from(["@Lead", "@here", "a<b", "&amp;", "https://a.io/?x=1&y=2", "a.io", "`me@a.io`"])))
def test_a_message_opens_for_editing_as_it_was_typed(words):
    typed = " ".join(words)
    assert mrkdwn.as_typed(mrkdwn.encode(typed)) == typed
