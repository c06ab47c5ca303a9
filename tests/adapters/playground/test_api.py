import aiohttp
import pytest
from slack_sdk.errors import SlackApiError

from tests.adapters.playground.app import MODAL, button
from threadesk.adapters.playground import shown

MARK = {"event_type": "mark", "event_payload": {"n": 1}}


def section(text):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text}}


def rich(*elements):
    return {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": list(elements)}]}


async def refusal(call):
    with pytest.raises(SlackApiError) as caught:
        await call
    return caught.value.response


@pytest.mark.parametrize(
    ("args", "error"),
    [
        ({"text": ""}, "no_text"),
        ({"channel": "CRANDOM"}, "not_in_channel"),
        ({"channel": "CNOWHERE"}, "channel_not_found"),
        ({"token": "xoxb-wrong"}, "invalid_auth"),
        ({"blocks": [section("x")] * 51}, "invalid_blocks"),
        ({"blocks": [section("")]}, "invalid_blocks"),
        ({"blocks": [section("x" * 3001)]}, "invalid_blocks"),
        ({"blocks": [section("x" * 3000)] * 5}, "msg_blocks_too_long"),
        ({"blocks": [{"type": "actions", "elements": [button("a"), button("a")]}]}, "invalid_blocks"),
        ({"blocks": [rich({"type": "text", "text": ""})]}, "invalid_blocks"),
        ({"blocks": [rich({"type": "text", "text": "x", "bold": True})]}, "invalid_blocks"),
    ],
)
async def test_a_bad_post_is_refused(slack, client, args, error):
    response = await refusal(client.api_call("chat.postMessage", json={"channel": "CGENERAL", "text": "x"} | args))
    assert (response["error"], slack.messages("CGENERAL")) == (error, [])


async def test_replies_are_paged_with_metadata_on_request(client):
    root = (await client.chat_postMessage(channel="CGENERAL", text="root"))["ts"]
    for text, metadata in [("a", MARK), ("b", MARK | {"event_type": "a.b"}), ("c", MARK)]:
        last = await client.chat_postMessage(channel="CGENERAL", text=text, thread_ts=root, metadata=metadata)
    await client.chat_update(channel="CGENERAL", ts=last["ts"], text="d")
    pages = await client.conversations_replies(channel="CGENERAL", ts=root, limit=2, include_all_metadata=True)
    read = [[(m["text"], m.get("metadata")) for m in page["messages"]] async for page in pages]
    assert read == [[("root", None), ("a", MARK)], [("root", None), ("b", None), ("d", MARK)]]
    plain = await client.conversations_replies(channel="CGENERAL", ts=root)
    assert not any("metadata" in message for message in plain["messages"])
    assert [m["text"] for m in (await client.conversations_history(channel="CGENERAL"))["messages"]] == ["root"]


async def test_only_a_dropped_call_takes_effect(slack, client):
    for kind in ("429", "500", "is_archived", "drop"):
        slack.fail("chat.postMessage", kind, channel="CGENERAL")
    await client.chat_postMessage(channel=slack.add_channel(), text="elsewhere")
    refused = [await refusal(client.chat_postMessage(channel="CGENERAL", text="x")) for _ in range(3)]
    assert [response.status_code for response in refused] == [429, 500, 200]
    with pytest.raises(aiohttp.ClientError):
        await client.chat_postMessage(channel="CGENERAL", text="kept")
    assert [shown(message) for message in slack.messages("CGENERAL")] == ["kept"]


async def test_posts_are_rate_limited_by_channel(slack, client):
    async def flood():
        for _ in range(50):
            await client.chat_postMessage(channel="CGENERAL", text="x")

    slack.api.rate_limits = True
    assert (await refusal(flood())).headers["Retry-After"] == "1"
    assert len(slack.messages("CGENERAL")) >= 5
    assert (await client.chat_postMessage(channel=slack.add_channel(), text="x"))["ok"]


async def test_a_trigger_is_single_use_and_expires(slack, client):
    trigger = slack.new_trigger("ULEAD")
    await client.views_open(trigger_id=trigger, view=MODAL)
    assert slack.modal("ULEAD")["callback_id"] == "form"
    assert (await refusal(client.views_open(trigger_id=trigger, view=MODAL)))["error"] == "exchanged_trigger_id"
    slack.trigger_lifetime = 0
    late = client.views_open(trigger_id=slack.new_trigger("ULEAD"), view=MODAL)
    assert (await refusal(late))["error"] == "expired_trigger_id"


async def test_an_upload_is_shown_and_downloads_only_with_the_token(slack, client):
    await client.files_upload_v2(channel="CGENERAL", filename="답.py", content="x = 1", initial_comment="Here")
    [message] = slack.messages("CGENERAL")
    assert shown(message) == "Here\n답.py\nx = 1"
    url = message["files"][0]["url_private_download"]
    assert (await client.session.get(url)).content_type == "text/html"
    download = await client.session.get(url, headers={"Authorization": f"Bearer {slack.bot_token}"})
    assert await download.read() == b"x = 1"


async def test_an_unknown_method_is_named_so(client):
    assert (await refusal(client.api_call("chat.sing")))["error"] == "unknown_method"
