"""The log on standard error: one JSON object a line, or text for a terminal."""

import json
import logging
import sys
import threading
from collections.abc import Mapping
from contextvars import ContextVar
from datetime import UTC, datetime

from threadesk.adapters.runtime.redaction import redact

log = logging.getLogger(__name__)

_about: ContextVar[Mapping[str, str]] = ContextVar("about")
# How a2a-sdk's lines begin when it refuses a call. The caller is told why, and the lines may quote the request.
_REFUSALS = ("Failed to validate base JSON-RPC request", "Failed to parse request params")


def about(**fields: str) -> None:
    """Adds fields to each later line of this task, and of the tasks that it starts."""
    _about.set({**_about.get({}), **fields})


def _worth_a_line(record: logging.LogRecord) -> bool:
    if not record.name.startswith("a2a."):
        return True
    line = str(record.msg)
    return not (line.startswith(_REFUSALS) or (line.startswith("Request Error") and record.levelno < logging.ERROR))


class _Formatter(logging.Formatter):
    def __init__(self, process: str, *, readable: bool) -> None:
        super().__init__()
        self._process, self._readable = process, readable

    def format(self, record: logging.LogRecord) -> str:
        level, message, about = record.levelname.lower(), redact(record.getMessage()), _about.get({})
        trace = redact(self.formatException(record.exc_info)) if record.exc_info else ""
        if self._readable:
            fields = "".join(f" {name}={value}" for name, value in about.items())
            text = f"{self.formatTime(record, '%H:%M:%S')} {level} {self._process}{fields}: {message}\n{trace}".rstrip()
            return "".join(each for each in text if each.isprintable() or each == "\n")  # it may quote an agent
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": level,
            "process": self._process,
            "pid": record.process,
            "logger": record.name,
            **about,
            "message": message,
        }
        return json.dumps(line | ({"traceback": trace} if trace else {}))


def _crashed(error: BaseException | None) -> None:
    log.critical("an error was not handled", exc_info=error)


def configure(process: str) -> None:
    """Also takes over what Python would print by itself: warnings, and errors that nothing caught."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(process, readable=sys.stderr.isatty()))
    handler.addFilter(_worth_a_line)
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("threadesk").setLevel(logging.INFO)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # a line that cannot be formatted would be printed with its arguments
    sys.excepthook = lambda _kind, error, _trace: _crashed(error)
    threading.excepthook = lambda failure: _crashed(failure.exc_value)
    sys.unraisablehook = lambda failure: _crashed(failure.exc_value)
