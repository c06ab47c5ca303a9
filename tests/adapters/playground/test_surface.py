"""People and groups, App Home, and the agent surface."""

import pytest
from playwright.async_api import expect
from slack_sdk.errors import SlackApiError

from tests.support.browser import browsing
from threadesk.adapters.playground import buttons, shown

GO = {"type": "actions", "elements": [{"type": "button", "text": {"type": "plain_text", "text": "Go"}}]}
WAITING = {"type": "section", "text": {"type": "mrkdwn", "text": "Waiting on <!subteam^SAPPROVERS>"}}


@pytest.fixture
def sent(slack):
    """What the playground would deliver to an app."""
    payloads = []

    async def send(_, payload):
        payloads.append(payload.get("event", payload))
        slack.changes.notify()
        return {}

    slack.delivery.send = send
    return payloads


async def refusal(call):
    with pytest.raises(SlackApiError) as caught:
        await call
    return caught.value.response["error"]


async def stream(slack, client):
    root = (await slack.say("CGENERAL", "Write it"))["ts"]
    reader = {"recipient_user_id": "ULEAD", "recipient_team_id": slack.team}
    started = await client.chat_startStream(channel="CGENERAL", thread_ts=root, markdown_text="One", **reader)
    return root, {"channel": "CGENERAL", "ts": started["ts"]}


async def test_who_is_who(slack, client):
    slack.locales["UGUEST"], slack.scopes = "ko-KR", {"commands"}
    guest = (await client.users_info(user="UGUEST", include_locale=True))["user"]
    partner = (await client.users_info(user="UPARTNER"))["user"]
    assert (guest["is_restricted"], guest["locale"]) == (True, "ko-KR")
    assert (partner["is_stranger"], partner["team_id"], partner.get("locale")) == (True, "TPARTNER", None)
    assert (await client.usergroups_users_list(usergroup="SAPPROVERS"))["users"] == ["ULEAD", "UTEAMMATE"]
    assert await refusal(client.usergroups_users_list(usergroup="SNONE")) == "no_such_subteam"
    assert (await client.auth_test()).headers["x-oauth-scopes"] == "commands"
    assert [each["id"] for each in (await client.users_conversations())["channels"]] == ["CGENERAL"]


async def test_a_click_at_home_has_no_response_url(slack, client, sent):
    too_many = {"type": "home", "blocks": [WAITING] * 101}
    assert await refusal(client.views_publish(user_id="ULEAD", view=too_many)) == "invalid_arguments"
    await client.views_publish(user_id="ULEAD", view={"type": "home", "blocks": [WAITING, GO]})
    view = slack.home("ULEAD")
    assert (shown(view), buttons(view)) == ("Waiting on @approvers", ["Go"])
    await slack.click(view, "Go", user="ULEAD")
    assert (sent[-1]["container"]["type"], sent[-1].get("response_url")) == ("view", None)


async def test_how_a_stream_ends(slack, client, sent):
    root, where = await stream(slack, client)
    await client.chat_appendStream(**where, markdown_text=" two")
    assert await refusal(client.chat_update(**where, text="x")) == "streaming_state_conflict"
    await client.chat_stopStream(**where, markdown_text=" three", blocks=[GO], session_status="active")
    [post] = slack.replies("CGENERAL", root)
    assert (shown(post), buttons(post), slack.status("CGENERAL", root)) == ("One two three", ["Go"], "active")

    root, where = await stream(slack, client)
    await slack.press_stop("CGENERAL", root)
    assert sent[-1]["streaming_message_ts"] == [where["ts"]]
    assert await refusal(client.chat_appendStream(**where, markdown_text="x")) == "stopped_by_user"

    _, where = await stream(slack, client)
    slack.expire_streams()
    assert await refusal(client.chat_stopStream(**where)) == "message_not_in_streaming_state"
    assert (await client.chat_update(**where, text="Whole"))["text"] == "Whole"


async def test_the_page_offers_it_all(slack, client, sent):
    async def delivered(kind):
        return await slack.until(lambda: next((each for each in sent if each["type"] == kind), None))

    root, _ = await stream(slack, client)
    await client.views_publish(user_id="UREQUESTER", view={"type": "home", "blocks": [WAITING, GO]})
    prompts = [{"title": "Try this", "message": "a slug"}]
    await client.assistant_threads_setSuggestedPrompts(channel_id=slack.dm("UREQUESTER"), prompts=prompts)
    async with browsing(slack.url) as page:
        await page.get_by_role("button", name="More actions").click()
        await page.get_by_role("button", name="Send to Threadesk").click()
        assert (await delivered("message_action"))["message_ts"] == root
        await page.get_by_role("button", name="1 reply").click()
        await page.get_by_role("button", name="Stop the agent").click()
        assert (await delivered("agent_session_stopped"))["thread_ts"] == root
        await page.get_by_role("button", name="Threadesk", exact=True).click()
        await expect(page.get_by_role("button", name="Try this")).to_be_visible()
        assert (await delivered("app_home_opened"))["tab"] == "messages"
        await page.get_by_role("tab", name="Home").click()
        await expect(page.get_by_role("tabpanel")).to_contain_text("Waiting on @approvers")
        await page.get_by_role("button", name="Go", exact=True).click()
        assert (await delivered("block_actions"))["view"]["type"] == "home"
