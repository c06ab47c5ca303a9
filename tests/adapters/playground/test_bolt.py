import copy

import pytest

from tests.adapters.playground.conftest import running
from threadesk.adapters.playground import NotAcknowledged, buttons, pings, shown


def events(requests):
    return [request.body["event"] for request in requests if "event" in request.body]


async def card(slack):
    message = await slack.say("CGENERAL", "@threadesk hi")
    return slack.replies("CGENERAL", message["ts"])[0]


async def test_a_mention_arrives_twice_a_dm_once_and_nothing_from_elsewhere(slack, requests):
    await slack.say(slack.add_channel(member=False), "@threadesk hi")
    assert not requests
    await slack.say(slack.dm("ULEAD"), "@threadesk hi", user="ULEAD")
    assert [(event["type"], event["channel_type"]) for event in events(requests)] == [("message", "im")]
    requests.clear()
    await card(slack)
    assert sorted(event["type"] for event in events(requests)) == ["app_mention", "message"]
    assert {event["text"] for event in events(requests)} == {"<@UBOT> hi"}


async def test_a_click_updates_the_card_and_a_stale_copy_still_clicks(slack, requests):
    live = await card(slack)
    stale = copy.deepcopy(live)
    assert (shown(live), buttons(live)) == ("Ship it?", ["Approve", "Change"])
    await slack.click(live, "Approve")
    assert (shown(live), buttons(live)) == ("Approved by @Requester", [])
    await slack.click(stale, "Approve", user="ULEAD")
    assert pings(live) == ["<@ULEAD>"]


async def test_a_modal_stays_open_on_errors(slack, requests):
    await slack.click(await card(slack), "Change")
    with pytest.raises(ValueError, match="required"):
        await slack.submit({})
    assert (await slack.submit({"Comment": "no"}))["errors"] == {"Comment": "Say more."}
    assert await slack.submit({"Comment": "More", "Count": 0, "Select": "Green", "Multi": ["red"]}) == {}
    assert slack.modal() is None
    state = [r.body["view"] for r in requests if "view" in r.body][-1]["state"]["values"]
    assert state["Count"]["value"]["value"] == "0"
    assert state["Select"]["value"]["selected_option"]["value"] == "green"
    assert state["Checks"]["value"]["selected_options"][0]["value"] == "red"
    assert state["Radio"]["value"]["selected_option"] is None


async def test_commands_arrive_from_anywhere_and_a_response_url_works_five_times(slack, requests, client):
    await slack.slash("CRANDOM", "/desk a < b")
    assert [shown(message) for message in slack.private()] == ["You said a < b"]
    url = requests[0].body["response_url"]
    assert [(await client.session.post(url, json={"text": "x"})).status for _ in range(6)] == [200] * 5 + [404]
    assert (len(slack.private()), slack.private("ULEAD")) == (6, [])


async def test_events_are_retried_three_times_and_commands_never(slack, requests):
    slack.delivery.ack_timeout = 3 if slack.events_url else 0.05
    with pytest.raises(NotAcknowledged):
        await slack.deliver("events_api", {"type": "event_callback", "team_id": slack.team, "event": {"type": "odd"}})
    with pytest.raises(NotAcknowledged):
        await slack.slash("CGENERAL", "/other")
    await slack.until(lambda: len(requests) >= 5)
    assert sorted(request.headers.get("x-slack-retry-num", ["0"])[0] for request in requests) == list("00123")


async def test_socket_mode_survives_a_disconnect(slack, client):
    async with running(slack, client, "socket"):
        await slack.until(lambda: slack.connections)
        await slack.disconnect()
        assert buttons(await card(slack))
    assert [method for method, _ in slack.calls].count("apps.connections.open") >= 2


async def test_the_bot_hears_its_own_posts_over_any_connection(slack, client):
    async def connect():
        url = (await client.apps_connections_open(app_token=slack.app_token))["url"]
        socket = await client.session.ws_connect(url)
        assert (await socket.receive_json())["type"] == "hello"
        return socket

    async with await connect() as first:
        await client.chat_postMessage(channel="CGENERAL", text="echo")
        unacked = await first.receive_json()
        second = await connect()
    async with second:
        again = await second.receive_json()
    assert (again["retry_attempt"], again["payload"]) == (1, unacked["payload"])
    assert (again["payload"]["event"]["bot_id"], again["payload"]["event"]["text"]) == ("BBOT", "echo")
