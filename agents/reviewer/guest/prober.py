"""Tries generated calls and notes crashes, hangs and odd results."""

import asyncio
import opcode
import sys
import time
import types
from collections.abc import Callable
from typing import Any

STEPS_IN_ALL = 2_000  # loop turns and calls, after which no further input is tried
STEPS_PER_CALL = 200_000  # the same, after which one call counts as hanging


class Endless(BaseException):
    """Stops a call that hangs. Not an Exception, so that an ordinary `except` does not keep the loop going."""


def is_deliberate(error: BaseException) -> bool:
    """Whether the input was refused: by a `raise` or `assert`, or by the ValueError that Python has for that."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    raised = trace is not None and trace.tb_frame.f_code.co_code[trace.tb_lasti] == opcode.opmap["RAISE_VARARGS"]
    return raised or isinstance(error, ValueError | OSError | EOFError | SystemExit)


def probe(
    calls: list[tuple[str, list[str]]],
    names: dict[str, Any],
    note: Callable[[dict[str, Any]], object],
    describe: Callable[[BaseException], dict[str, Any]],
    trace: bool,
) -> None:
    """Tries each call, which comes with the types that its result may have. Steps are counted, as time varies."""
    steps = 0
    limit = sys.maxsize

    def count(code: types.CodeType, *_: int) -> object:
        nonlocal steps
        if code.co_filename != "<code>":
            return sys.monitoring.DISABLE
        steps += 1
        if steps > limit:
            raise Endless
        return None

    events = sys.monitoring.events
    sys.monitoring.use_tool_id(4, "prober")
    for event in (events.JUMP, events.PY_START):
        sys.monitoring.register_callback(4, event, count)
    sys.monitoring.set_events(4, events.JUMP | events.PY_START)
    vars(time)["sleep"] = lambda seconds: None
    for index, (call, kinds) in enumerate(calls):
        if steps > STEPS_IN_ALL:
            break
        limit = steps + STEPS_PER_CALL
        if trace:
            note({"at": "probes", "trying": index})
        try:
            value = eval(call, names)
            if isinstance(value, types.CoroutineType):
                value = asyncio.run(value)
            if kinds and not any(base.__name__ in kinds for base in type(value).__mro__):
                note({"at": "probes", "probe": index, "failure": {"actual": repr(value)[:400]}})
        except Endless:
            note({"at": "probes", "probe": index})
        except (Exception, SystemExit) as error:
            if not is_deliberate(error):
                note({"at": "probes", "probe": index, "failure": describe(error)})
    sys.monitoring.set_events(4, 0)
