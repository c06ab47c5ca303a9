import asyncio
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.conversation import REQUESTER, TEAMMATE, eventually, told
from threadesk.adapters.playground import shown
from threadesk.bot.core.intake.recurrence import BadSchedule, next_firing
from threadesk.bot.core.intake.schedules import PER_PERSON
from threadesk.bot.core.intake.timing import Timing, parse
from threadesk.bot.model.requests import Place, Request
from threadesk.bot.slack.inbound.schedules import match_schedule_command
from threadesk.config.catalogue import say

seeded = settings(derandomize=True, max_examples=60, deadline=None)


@pytest.mark.parametrize(
    ("when", "rule", "zone"),
    [
        ("every weekday 9:00", "0 9 * * 1-5", ""),
        ("Daily at 9am", "0 9 * * *", ""),
        ("every day at 12 a.m.  UTC", "0 0 * * *", "UTC"),
        ("every monday 18:30 in europe/paris", "30 18 * * mon", "Europe/Paris"),
        ("every Tuesday and Thurs at noon:", "0 12 * * tue,thu", ""),
        ("mon-fri 5:15pm", "15 17 * * mon-fri", ""),
        ("at 9 every weekend", "0 9 * * 0,6", ""),
        ("monthly on the 1st at 9:00", "0 9 1 * *", ""),
        ("every 2 hours", "7200", ""),
        ("every\xa015min", "900", ""),
        ("매일 09:00 KST", "0 9 * * *", "Asia/Seoul"),
        ("평일 오전 9시", "0 9 * * 1-5", ""),
        ("매주 일요일 오후 6시 반에", "30 18 * * sun", ""),
        ("월수금 밤 12시", "0 0 * * mon,wed,fri", ""),
        ("매월 25일 낮 1시 5분", "5 13 25 * *", ""),
        ("2시간마다", "7200", ""),
        ("0 9 * JAN MON-FRI Asia/Seoul", "0 9 * jan mon-fri", "Asia/Seoul"),
        ("“*/10 * * * *”", "*/10 * * * *", ""),
        ("`daily 9:00 Asia/Tokyo`", "0 9 * * *", "Asia/Tokyo"),
    ],
)
def test_times_as_people_type_them(when, rule, zone):
    timing, request = parse(f"{when} src/main.py:\n  check it")
    assert (timing.rule, timing.zone, request) == (rule, zone, "src/main.py:\n  check it")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sometimes report", "bad_when"),
        ("daily report", "no_time"),
        ("daily 5 tips", "no_time"),
        ("daily 25:00 report", "bad_time"),
        ("daily 13am report", "bad_time"),
        ("0 24 * * * report", "bad_field"),
        ("0 9 * * report now", "bad_field"),
        ("0 9 30 2 * report", "never"),
        ("0,58 * * * * report", "too_often"),
        ("every minute report", "too_often"),
        ("every 0 hours report", "too_often"),
        ("every 999 days report", "too_rare"),
        ("daily 9:00 Asia/Seol report", "bad_zone"),
        ("daily 9:00 PST report", "bad_zone"),
        ("daily 9:00 and 18:00 report", "left_over"),
        ("every 2 hours on weekdays report", "left_over"),
        ("0 0 9 * * * report", "left_over"),
        ("daily 9:00 UTC", "no_request"),
    ],
)
def test_bad_input_names_its_cause(text, cause):
    with pytest.raises(BadSchedule, match=cause) as refused:
        parse(text)
    assert say(f"schedule.{cause}", "en", **refused.value.values) != say(
        f"schedule.{cause}", "ko", **refused.value.values
    )


@seeded
@given(
    st.lists(st.sampled_from(["every", "0", "9", "31", "*", "*/7", "mon", "7-2", "시", "매일", "²", '"']), max_size=8)
)
def test_whatever_is_accepted_fires(words):
    with suppress(BadSchedule):
        assert next_firing(parse(" ".join([*words, "go"]))[0].rule, "UTC", 1e9) > 1e9


@pytest.mark.parametrize(
    "text", ["schedule a meeting", "schedule list of talks", "schedule remove the old job", "예약해 줘"]
)
def test_a_request_may_begin_with_the_word(text):
    assert not match_schedule_command(text)


def firings(rule, zone, start, number):
    moments = [datetime.fromisoformat(start).replace(tzinfo=UTC).timestamp()]
    for _ in range(number):
        moments.append(next_firing(rule, zone, moments[-1]))
    return [f"{datetime.fromtimestamp(moment, UTC):%m-%d %H:%M}" for moment in moments[1:]]


@seeded
@given(
    st.none() | st.integers(1, 31),
    st.none() | st.integers(0, 7),
    st.dates(datetime(2027, 1, 1).date(), datetime(2040, 1, 1).date()),
)
def test_days_mean_what_they_mean_in_cron(date, weekday, start):
    def fits(day):
        tests = [day.day == date] * (date is not None) + [day.isoweekday() % 7 == (weekday or 0) % 7] * (
            weekday is not None
        )
        return any(tests) or not tests

    expected = next(filter(fits, (start + timedelta(days) for days in count())))
    rule = f"0 9 {date or '*'} * {'*' if weekday is None else weekday}"
    assert firings(rule, "UTC", str(start), 1) == [f"{expected:%m-%d} 09:00"]


@pytest.mark.parametrize(
    ("rule", "start", "expected"),
    [
        ("30 2 * * *", "2027-03-13", ["03-13 07:30", "03-14 07:00", "03-15 06:30"]),
        ("0,30 2,3 * * *", "2027-03-14", ["03-14 07:00", "03-14 07:30", "03-15 06:00"]),
        ("30 1 * * *", "2027-11-06", ["11-06 05:30", "11-07 05:30", "11-08 06:30"]),
        ("30 1 * * *", "2027-11-07T06:10", ["11-08 06:30"]),
    ],
)
def test_skipped_and_repeated_times_fire_once(rule, start, expected):
    assert firings(rule, "America/New_York", start, len(expected)) == expected


@pytest.fixture
async def schedule(office, slack):
    slack.zones[REQUESTER] = "Asia/Seoul"
    await slack.slash(slack.add_channel(), "/desk schedule add daily at 9am helper: report <b>")
    await slack.click(await told(slack, "Is this right?"), "Confirm")
    assert "Asia/Seoul" in shown(await told(slack, "Next: "))
    [added] = await office.desk.queries.schedules_of(REQUESTER)
    return added


async def make_due(office, seconds):
    async with office.database.transaction() as transaction:
        await transaction.run("UPDATE schedules SET due = ?", time.time() + seconds)


async def runs(office):
    return await office.database.all("SELECT state FROM runs")


async def test_it_outlives_a_restart_and_the_alarm_fires_it(schedule, office, agent):
    assert schedule.due % 86400 == 0  # 9:00 in Seoul
    await make_due(office, 0.3)
    await office.restart()
    _, message = await agent.next()
    [run] = await office.desk.queries.open_runs(REQUESTER)
    assert (message["parts"][0]["text"], str(run.request.via)) == ("report <b>", f"schedule:{schedule.id}")


async def test_missed_firings_collapse_and_racing_sweeps_fire_once(schedule, office):
    await make_due(office, -10 * 86400)
    async with office.database.transaction():  # holds every sweep at its read, so that all see the row due
        sweeps = asyncio.gather(*(office.desk.schedules.sweep() for _ in range(4)))
        await asyncio.sleep(0)
    await sweeps
    await office.restart()
    await office.desk.schedules.sweep()
    assert len(await runs(office)) == 1
    assert await office.desk.queries.schedules_of(REQUESTER) == [schedule]


async def test_only_the_owner_lists_and_removes(schedule, office, slack):
    for text, answer in [("list", "no schedules"), (f"remove {schedule.id}", "no schedule with")]:
        await slack.slash(schedule.channel, f"/desk schedule {text}", user=TEAMMATE)
        await told(slack, answer, TEAMMATE)
    for text, answer in [("", "한 사람당"), ("목록", "내 예약: 1개"), (f"삭제 {schedule.id}", "삭제했습니다")]:
        await slack.slash(schedule.channel, f"/desk 예약 {text}")
        await told(slack, answer)
    assert not await office.desk.queries.schedules_of(REQUESTER)


async def test_a_redelivery_adds_nothing_and_there_is_a_cap(office):
    def add(key):
        request, timing = Request(user=REQUESTER, text="go"), Timing("hourly", "3600", "UTC")
        return office.desk.schedules.add(str(key), Place("slack", "C1", None), request, timing, "en")

    assert all([await add(key) for key in range(PER_PERSON)])
    assert await add(0) is None
    with pytest.raises(BadSchedule, match="too_many"):
        await add("another")


async def direct(slack, words):
    messages = slack.channels[slack.dm(REQUESTER)].messages
    return await slack.until(lambda: [message for message in messages.values() if words in shown(message)])


async def test_a_refused_firing_tells_its_owner_and_moves_on(schedule, office, slack, agent):
    await make_due(office, -1)
    agents = [{"name": name, "url": agent.url} for name in ("helper", "other")]
    await office.restart(agents=agents, channels={schedule.channel: {"agents": ["other"]}})
    [message] = await direct(slack, "could not start")
    assert "helper" in shown(message).partition("refused:")[2]
    assert (await runs(office), (await office.desk.queries.schedules_of(REQUESTER))[0].due) == ([], schedule.due)


async def test_policy_applies_at_each_firing_and_when_adding(schedule, office, slack, agent):
    await make_due(office, -1)
    await office.restart(policies=[{"starters": [TEAMMATE]}])
    await eventually(lambda: office.database.one("SELECT 1 FROM runs WHERE state = 'rejected'"))
    await slack.slash(schedule.channel, "/desk schedule add hourly report")
    await slack.until(lambda: len(slack.private()) == 2)
    assert (agent.heard, len(await office.desk.queries.schedules_of(REQUESTER))) == ([], 1)


async def test_a_channel_that_is_gone_is_reported(schedule, office, slack, agent):
    del slack.channels[schedule.channel]
    await make_due(office, -1)
    await office.desk.schedules.sweep()
    await direct(slack, "cannot post")
    await office.idle()
    assert (await runs(office), agent.heard) == ([{"state": "failed"}], [])
