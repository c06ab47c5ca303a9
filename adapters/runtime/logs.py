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

_fields: ContextVar[Mapping[str, str]] = ContextVar("log_fields")
# How a2a-sdk's lines begin when it refuses a call. The caller is told why, and the lines may quote the request.
_REFUSALS = ("Failed to validate base JSON-RPC request", "Failed to parse request params")


def add_fields(**fields: str) -> None:
    """Adds fields to each later line of this task, and of the tasks that it starts."""
    _fields.set({**_fields.get({}), **fields})


def _should_log(record: logging.LogRecord) -> bool:
    if not record.name.startswith("a2a."):
        return True
    message = str(record.msg)
    if message.startswith("Request Error"):
        return record.levelno >= logging.ERROR
    return not message.startswith(_REFUSALS)


class _Formatter(logging.Formatter):
    """Writes a record with its task's fields, and without secrets."""

    def __init__(self, process: str, *, readable: bool) -> None:
        super().__init__()
        self._process = process
        self._readable = readable

    def format(self, record: logging.LogRecord) -> str:
        message = redact(record.getMessage())
        traceback = redact(self.formatException(record.exc_info)) if record.exc_info else ""
        if self._readable:
            return self._as_text(record, message, traceback)
        return self._as_json(record, message, traceback)

    def _as_text(self, record: logging.LogRecord, message: str, traceback: str) -> str:
        time = self.formatTime(record, "%H:%M:%S")
        fields = "".join(f" {name}={value}" for name, value in _fields.get({}).items())
        text = f"{time} {record.levelname.lower()} {self._process}{fields}: {message}\n{traceback}".rstrip()
        # It may quote an agent, whose control characters must not reach the terminal.
        return "".join(character for character in text if character.isprintable() or character == "\n")

    def _as_json(self, record: logging.LogRecord, message: str, traceback: str) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "process": self._process,
            "pid": record.process,
            "logger": record.name,
            **_fields.get({}),
            "message": message,
        }
        if traceback:
            line["traceback"] = traceback
        return json.dumps(line)


def _log_unhandled(error: BaseException | None) -> None:
    log.critical("an error was not handled", exc_info=error)


def configure(process: str) -> None:
    """Sets up the process's log.

    It also takes over what Python would print by itself: warnings, and errors that nothing caught.
    """
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(process, readable=sys.stderr.isatty()))
    handler.addFilter(_should_log)
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("threadesk").setLevel(logging.INFO)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # a line that cannot be formatted would be printed with its arguments
    sys.excepthook = lambda _kind, error, _trace: _log_unhandled(error)
    threading.excepthook = lambda failure: _log_unhandled(failure.exc_value)
    sys.unraisablehook = lambda failure: _log_unhandled(failure.exc_value)
