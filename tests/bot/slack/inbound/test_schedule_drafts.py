"""Schedules are confirmed before they exist, and say what they are when they fire."""

import asyncio
import copy
import re
import time

import pytest

from tests.support.conversation import LEAD, REQUESTER, TEAMMATE, told
from threadesk.adapters.playground import buttons, shown
from threadesk.bot.slack.inbound import schedule_drafts
from threadesk.bot.slack.inbound.schedules import match_schedule_command


async def propose(slack, text, channel=None):
    await slack.slash(channel or slack.add_channel(), f"/desk schedule add {text}")
    return copy.deepcopy(await told(slack, "Is this right?"))


async def stored(office):
    return await office.desk.queries.schedules_of(REQUESTER)


async def test_the_card_shows_the_reading_and_a_double_confirm_makes_one(office, slack):
    slack.zones[REQUESTER] = "Asia/Kolkata"
    request = "sum *up* <b> & " + "x" * 400
    card = await propose(slack, f"every day at 9am Seoul time {request}")
    assert "every day, at 09:00 (Asia/Seoul)" in shown(card)
    assert re.findall(r"\(\w{3}\) (\d\d:\d\d)", shown(card)) == ["05:30"] * 3
    assert request in shown(card)
    assert (list(buttons(card)), await stored(office)) == (["Confirm", "Edit"], [])
    await office.restart()
    await asyncio.gather(slack.click(card, "Confirm"), slack.click(card, "Confirm"))
    await told(slack, "confirmed this already")
    assert not buttons(await told(slack, "Scheduled."))
    [schedule] = await stored(office)
    assert (schedule.rule, schedule.zone, schedule.request) == ("0 9 * * *", "Asia/Seoul", request)


async def test_an_edit_is_read_and_shown_again(office, slack):
    first = await propose(slack, "every day at 5 report")
    await slack.click(first, "Edit")
    await slack.until(slack.modal)
    ack = await slack.submit({"when": "every day at 5 or so", "request": "report"})
    assert 'do not understand "or so"' in ack["errors"]["when"]
    await slack.submit({"when": "every day at 5 in the evening UTC", "request": "Monday's\nreport"})
    second = await told(slack, "every day, at 17:00")
    assert (len(slack.private()), await stored(office)) == (1, [])
    await slack.click(second, "Confirm")
    await slack.click(first, "Confirm")
    assert [(each.rule, each.request) for each in await stored(office)] == [("0 17 * * *", "Monday's\nreport")]


async def test_an_old_card_is_not_confirmed(office, slack, monkeypatch):
    card = await propose(slack, "hourly report")
    monkeypatch.setattr(schedule_drafts, "FRESH_SECONDS", -1)
    await slack.click(card, "Confirm")
    await told(slack, "too long ago")
    assert not await stored(office)


async def test_a_request_that_no_button_holds_is_refused(office, slack):
    await slack.slash(slack.add_channel(), "/desk schedule add hourly " + "x" * 2000)
    await told(slack, "too long for a schedule")
    await propose(slack, "hourly " + "é" * 1700)


async def test_without_add_there_is_a_hint_and_no_task(office, slack, agent):
    await slack.slash(slack.add_channel(), "/desk schedule every weekday at 9am list the incidents")
    assert "every weekday at 9am list the incidents" in shown(await told(slack, "/desk schedule add"))
    await office.idle()
    assert (agent.heard, await stored(office)) == ([], [])


@pytest.mark.parametrize("text", ["schedule every so often x", "예약 매일 9시 보고", "schedule create 0 9 * * * x"])
def test_other_ways_to_leave_add_out(text):
    assert match_schedule_command(text)["without_add"]


@pytest.mark.parametrize("private", [False, True])
async def test_a_place_where_the_bot_cannot_post_is_refused(office, slack, private):
    await slack.slash(slack.add_channel(member=False, private=private), "/desk schedule add hourly report")
    assert not buttons(await told(slack, "cannot post in this conversation"))


async def test_the_place_is_checked_again_at_confirm(office, slack):
    channel = slack.add_channel()
    card = await propose(slack, "hourly report", channel)
    slack.channels[channel].member = False
    await slack.click(card, "Confirm")
    await told(slack, "cannot post in this conversation")
    assert not await stored(office)


async def test_a_dm_needs_no_scope_to_describe_it(office, slack):
    slack.scopes.remove("im:read")
    await slack.click(await propose(slack, "hourly report", slack.dm(REQUESTER)), "Confirm")
    assert len(await stored(office)) == 1


async def test_a_firing_says_how_to_stop_it_and_an_approver_can(closed_office, slack):
    office = closed_office
    await office.start(policies=[{"approvers": [LEAD]}])
    await slack.click(await propose(slack, "hourly report"), "Confirm")
    [schedule] = await stored(office)
    async with office.database.transaction() as transaction:
        await transaction.run("UPDATE schedules SET due = ?", time.time() - 1)
    await office.desk.schedules.sweep()
    root = await slack.until(lambda: next(iter(slack.channels[schedule.channel].messages.values()), None))
    assert "Scheduled request from" in shown(root)
    command = re.search(r"/desk schedule remove \w+", shown(root))[0]
    await slack.slash(schedule.channel, command, user=TEAMMATE)
    await told(slack, "Only its owner or an approver", TEAMMATE)
    await slack.slash(schedule.channel, command, user=LEAD)
    await told(slack, "Removed the schedule", LEAD)
    direct = slack.channels[slack.dm(REQUESTER)].messages
    await slack.until(lambda: any("removed your schedule" in shown(message) for message in direct.values()))
    assert not await stored(office)
