"""Stands in for `pytest` inside the sandbox: `raises`, `approx` and `mark.parametrize`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any


@contextmanager
def raises(kind: Any, *, match: str = "") -> Iterator[SimpleNamespace]:
    caught = SimpleNamespace()
    try:
        yield caught
    except kind as error:
        caught.value = error
        caught.type = type(error)
        if not re.search(match, str(error)):
            raise AssertionError(f"{str(error)!r} does not match {match!r}") from error
    else:
        raise AssertionError(f"DID NOT RAISE {getattr(kind, '__name__', kind)}")


class approx:
    def __init__(self, expected: Any, rel: float | None = None, abs: float | None = None) -> None:
        self.expected = expected
        if rel is None:
            rel = 1e-6 if abs is None else 0
        self.relative = rel
        self.absolute = 1e-12 if abs is None else abs

    def __eq__(self, actual: Any) -> bool:
        return self._near(actual, self.expected)

    def __repr__(self) -> str:
        return f"approx({self.expected!r})"

    def _near(self, actual: Any, expected: Any) -> bool:
        if isinstance(actual, dict) and isinstance(expected, dict):
            return actual.keys() == expected.keys() and all(self._near(actual[key], expected[key]) for key in actual)
        if isinstance(actual, list | tuple) and isinstance(expected, list | tuple):
            return len(actual) == len(expected) and all(map(self._near, actual, expected))
        if isinstance(actual, int | float) and isinstance(expected, int | float):
            return actual == expected or abs(actual - expected) <= max(self.relative * abs(expected), self.absolute)
        return bool(actual == expected)


class mark:
    @staticmethod
    def parametrize(names: str | Sequence[str], rows: Iterable[Any], **_: object) -> Callable[..., Any]:
        keys = names.replace(",", " ").split() if isinstance(names, str) else names
        table = [[row] if isinstance(names, str) and "," not in names else row for row in rows]

        def decorate(test: Callable[..., Any]) -> Callable[..., None]:
            def run(*args: Any, **given: Any) -> None:
                for row in table:
                    if test(*args, **given, **dict(zip(keys, row, strict=True))) is not None:
                        raise TypeError("a parametrized test must be a plain function that returns nothing")

            return run

        return decorate
