"""The days by which model use is counted. A day is a day in UTC."""

import time


def day_of(moment: float) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(moment))


def today() -> str:
    return day_of(time.time())
