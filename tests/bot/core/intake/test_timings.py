"""A timing is understood or refused, and never half read."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from threadesk.bot.core.intake.recurrence import BadSchedule
from threadesk.bot.core.intake.rule_reading import in_words
from threadesk.bot.core.intake.timing import parse, parse_alone

UNDERSTOOD = [
    ("every day at 9am Seoul time", "0 9 * * *", "Asia/Seoul"),
    ("daily 9:00 (new york time)", "0 9 * * *", "America/New_York"),
    ("daily 9:00 Korea Standard Time", "0 9 * * *", "Asia/Seoul"),
    ("daily 9:00 in Pacific time", "0 9 * * *", "America/Los_Angeles"),
    ("every day at 5 in the evening", "0 17 * * *", ""),
    ("every day at 5:30 in the morning London time", "30 5 * * *", "Europe/London"),
    ("at 11 at night every friday", "0 23 * * fri", ""),
    ("every hour from 9 to 5", "0 9-17 * * *", ""),
    ("every 2 hours between 9am and 5pm on weekdays", "0 9-17/2 * * 1-5", ""),
    ("hourly from 1 to 5pm", "0 13-17 * * *", ""),
    ("every 30 minutes 09:00-12:00 UTC", "*/30 9-11 * * *", "UTC"),
    ("매일 오전 9시 한국시간", "0 9 * * *", "Asia/Seoul"),
    ("평일 오후 6시 뉴욕 시간 기준으로", "0 18 * * 1-5", "America/New_York"),
    ("매시간 오전 9시부터 오후 5시까지", "0 9-17 * * *", ""),
]


@pytest.mark.parametrize(("when", "rule", "zone"), UNDERSTOOD)
def test_understood(when, rule, zone):
    timing, request = parse(f"{when} post the report")
    assert (timing.rule, timing.zone, request) == (rule, zone, "post the report")
    assert parse_alone(f"{timing.words} {timing.zone}") == timing  # as Edit offers it


@pytest.mark.parametrize(
    "when",
    [
        "daily 9am Boston time",
        "daily 9am San Diego time",
        "daily 9am my time",
        "daily 9am local time",
        "daily 9am in Seoul",
        "daily 9am pst",
        "daily 9am NZST",
        "daily 9am UTC +9",
        "daily 9am +09:00",
        "daily 9am except holidays",
        "daily 9am until March",
        "daily 9am for two weeks",
        "daily 9am starting tomorrow",
        "daily 9am in December",
        "daily 9am, weekdays only",
        "daily at 9 30",
        "daily at 9, 12 and 5",
        "daily at 5am in the evening",
        "daily at 12 in the evening",
        "every monday at 9 every other week",
        "every hour from 22 to 6",
        "every hour from 9:30 to 5",
        "every hour on the hour",
        "every hour during business hours",
        "every 45 minutes from 9 to 5",
        "every 2 days at 9",
        "매일 오전 9시 베트남시간",
        "매일 오전 9시 미국 동부 시간",
        "매일 오전 9시 주말 제외",
        "매일 오전 9시 공휴일 빼고",
        "매일 오전 9시 다음 주부터",
        "매일 오전 9시 그리고 오후 6시",
    ],
)
def test_refused(when):
    with pytest.raises(BadSchedule):
        parse(f"{when} post the report")


@pytest.mark.parametrize(
    "request_text",
    [
        "check response time",
        "3 tips on testing",
        "in the billing repo, list stale branches",
        "for each open ticket, name its owner",
        "today's incidents, please",
        "서울 날씨 알려줘",
        "오늘 장애를 요약해 줘",
    ],
)
def test_an_ordinary_request_is_left_whole(request_text):
    assert parse(f"daily 9am {request_text}")[1] == request_text


def test_quotes_let_a_request_begin_with_a_time():
    assert parse('"daily 9am" Monday is the deadline')[1] == "Monday is the deadline"


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.sampled_from(UNDERSTOOD), st.sampled_from(["and at 6pm", "until May", "on the 3rd", "Mars time", "주말만"]))
def test_nothing_more_about_the_time_passes_for_the_request(understood, more):
    with pytest.raises(BadSchedule):
        parse(f"{understood[0]} {more} post the report")


@pytest.mark.parametrize(
    ("rule", "language", "words"),
    [
        ("0 9,18 * * 1-5", "en", "every Mon, Tue, Wed, Thu, Fri, at 09:00, 18:00"),
        ("30 18 * * 7", "ko", "매주 일요일 18:30"),
        ("*/15 9-16 * * *", "en", "every day, every 15 minutes from 09:00 to 16:45"),
        ("0 9 1 jan mon", "en", "on day 1 of the month, and also every Mon, only in Jan, at 09:00"),
        ("0 9 1-31 * mon", "en", "every day, at 09:00"),
        ("0 9 */20 * mon", "en", "on day 1, 21 of the month, if that is a Mon, at 09:00"),
        ("7200", "ko", "지금부터 2시간마다"),
        ("5400", "en", "every 90 minutes, counted from now"),
    ],
)
def test_a_rule_in_words(rule, language, words):
    assert in_words(rule, language) == words
