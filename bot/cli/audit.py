"""`threadesk audit`: the trail on standard output, as JSON Lines or CSV."""

import csv
import json
import re
import signal
import sys
from collections.abc import Callable
from contextlib import aclosing, suppress
from datetime import UTC, datetime, timedelta
from typing import TextIO

from threadesk.adapters.database import Database, Row, open_read_only
from threadesk.bot.store.audit import COLUMNS, runs_with_prefix, trail
from threadesk.config.files import ConfigError

_INVISIBLE = r"\x7f-\x9f\xad\u061c\u200b-\u200f\u2028-\u202e\u2060-\u206f\ufeff"
# A formula, also behind what a spreadsheet trims; or text that it would turn into a number or a date.
_NOT_TEXT = re.compile(rf"[\t\r\n]|[\s\x00-\x1f{_INVISIBLE}]*+(?:[=+\-@＝＋－＠]|[0-9][0-9eE.,:/%-]*+\s*\Z)")
_INVISIBLE_CHARACTER = re.compile(f"[{_INVISIBLE}]")
_json = json.JSONEncoder(ensure_ascii=False).encode


def cell(value: object) -> str:
    """A value as a CSV cell that a spreadsheet shows as it is, and never runs."""
    if isinstance(value, str):
        return f"'{value}" if _NOT_TEXT.match(value) else value
    if value is None or value == {}:
        return ""
    return _json(value)


def _csv_writer(out: TextIO) -> Callable[[Row], object]:
    """Writes the heading, and returns a function that writes one row."""
    out.write("\ufeff")  # without it Excel reads UTF-8 as the local code page
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    return lambda row: writer.writerow([cell(row[name]) if name in row else "" for name in COLUMNS])


def _jsonl_writer(out: TextIO) -> Callable[[Row], object]:
    """Returns a function that writes one row, escaping what could break a line, or hide or reorder text."""

    def write(row: Row) -> None:
        line = _INVISIBLE_CHARACTER.sub(lambda found: f"\\u{ord(found[0]):04x}", _json(row))
        out.write(line + "\n")

    return write


def _timestamp(option: str, text: str | None, days: int = 0) -> float | None:
    """An option's ISO 8601 value as a Unix time. `days` are added to a date that has no time."""
    if text is None:
        return None
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise ConfigError(f"{option}: {text!r} is not like 2027-01-31 or 2027-01-31T09:00+09:00.") from None
    timestamp = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    is_date_only = len(text.strip()) <= len("2027-01-31")
    if is_date_only:
        timestamp += timedelta(days=days).total_seconds()
    return timestamp


async def _run_id(database: Database, start: str) -> str:
    """The id of the one run that begins so."""
    prefix = start.strip().lower()
    found = await runs_with_prefix(database, prefix, most=5) if re.fullmatch("[0-9a-f]+", prefix) else []
    if not found:
        raise ConfigError(f"--run: no run's id begins with {start!r}.")
    if len(found) > 1:
        raise ConfigError(f"--run: several ids begin with {start!r}, such as {', '.join(found)}.")
    return found[0]


def _stdout() -> TextIO:
    """Standard output as UTF-8 with untranslated line ends, whatever the locale."""
    return open(sys.stdout.fileno(), "w", encoding="utf-8", errors="backslashreplace", newline="", closefd=False)


async def print_audit(form: str, since: str | None, until: str | None, run: str | None, user: str | None) -> None:
    for each in (signal.SIGINT, signal.SIGTERM):  # nothing needs cleaning up, and a cut trail must not exit with 0
        signal.signal(each, signal.SIG_DFL)
    start = _timestamp("--since", since)
    end = _timestamp("--until", until, days=1)
    if start is not None and end is not None and start >= end:
        raise ConfigError("--since must be earlier than --until.")
    async with open_read_only("bot") as database:
        run_id = None if run is None else await _run_id(database, run)
        async with aclosing(trail(database, start, end, run_id, user)) as rows:
            with suppress(BrokenPipeError), _stdout() as out:
                write = _csv_writer(out) if form == "csv" else _jsonl_writer(out)
                async for row in rows:
                    write(row)
