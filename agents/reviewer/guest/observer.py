"""Makes the calls of the examples and doctests, and reports what they did. It is never told what they should do."""

import ast
import asyncio
import inspect
import itertools
import sys
from collections.abc import AsyncIterable, Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # in the sandbox, these files stand before this one
    from threadesk.agents.reviewer.guest.errors import describe
    from threadesk.agents.reviewer.guest.values import MOST_PARTS, Encoder, Names, TooLarge, show

LONGEST_OUTPUT = 40_000  # characters; an example cannot spell out more


class Tee:
    """Keeps what is printed, and passes it on to the stream that the sandbox caps."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream
        self.texts: list[str] = []

    def write(self, text: str) -> Any:
        written = self.stream.write(text)
        self.texts.append(text)
        return written

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


def awaited(value: Any) -> Any:
    """The result of a coroutine, so that `f(1) == 2` serves for an async function too."""
    while inspect.iscoroutine(value):
        value = asyncio.run(value)
    return value


def evaluate_step(step: Names, names: Names) -> Any:
    mode = "exec" if step["is_statement"] else "eval"
    code = compile(step["source"], "<example>", mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    return awaited(eval(code, names))


async def drained(source: AsyncIterable[Any]) -> list[Any]:
    items = []
    async for item in source:
        items.append(item)
        if len(items) > MOST_PARTS:
            break
    return items


def report_value(value: Any, step: Names) -> Names:
    """A value as the fields of an `Observation`."""
    seen: Names = {"text": show(value)}
    encoder = Encoder()
    try:
        seen["value"] = encoder.encode(value)
        if seen["value"][0] == "instance" and step["is_iterated"]:
            if isinstance(value, AsyncIterable):
                value = asyncio.run(drained(value))
            if isinstance(value, Iterable):
                seen["items"] = encoder.encode(list(itertools.islice(value, MOST_PARTS + 1)))
    except (TooLarge, RecursionError):
        seen["value"] = ["instance", "large", seen["text"] + "...", None]
    if seen["value"][0] == "instance":
        seen["truth"] = holds_true(lambda: value)
    seen["has_instance"] = encoder.met_instance
    return seen


def holds_true(condition: Any) -> bool | None:
    try:
        return bool(condition())
    except Exception:
        return None


def observe(steps: list[Names], names: Names) -> list[Names]:
    """Runs the steps of one case in order, and reports on each."""
    observations = []
    values = []
    for step in steps:
        output = Tee(sys.stdout)
        sys.stdout = output
        try:
            value = evaluate_step(step, names)
            seen = report_value(value, step)
            if step["is_shown"] and value is not None:
                seen["shown"] = repr(value)[:LONGEST_OUTPUT]
            values.append(value)
        except (Exception, SystemExit, KeyboardInterrupt, asyncio.CancelledError) as error:
            seen = {"error": describe(error)}
        finally:
            sys.stdout = output.stream
        if step["is_shown"]:
            seen["printed"] = "".join(output.texts)[:LONGEST_OUTPUT]
        observations.append(seen)
    if len(values) == len(steps) == 2 and all(seen["has_instance"] for seen in observations):
        equals_anything = holds_true(lambda: values[0] == object())
        observations[0]["equals_next"] = not equals_anything and holds_true(lambda: values[0] == values[1])
    return observations
