"""Records calls of the code under review, to tell when a failing test disputes one of the person's examples."""

import functools
import types
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # in the sandbox, that file stands before this one
    from threadesk.agents.reviewer.guest.values import show


class CallRecorder:
    """Knows which calls the person has given a result for, and which the current step has made."""

    def __init__(self) -> None:
        self.calls: list[str] = []  # those of the current step
        self._given: set[str] = set()  # those whose result the person has given
        self._last: object = None  # what the last one returned or raised

    def watching(self, names: dict[str, Any], lines: list[int]) -> dict[str, Any]:
        """The functions under review, known by their first lines, made to report their calls."""
        codes = {name: value.__code__ for name, value in names.items() if isinstance(value, types.FunctionType)}
        return {
            name: self._recorded(names[name])
            for name, code in codes.items()
            if code.co_filename == "<code>" and code.co_firstlineno in lines
        }

    def mark_as_given(self) -> None:
        """Remembers the call of the example that has just run, if it made only one."""
        if len(self.calls) == 1:
            self._given.update(self.calls)

    def overrules(self, error: BaseException) -> bool:
        """Whether the failure disputes a given result. A test may well check something else after the same call."""
        if not self.calls or self.calls[-1] not in self._given:
            return False
        if type(error).__name__ == "Mismatch":
            return bool(error.args[2] == show(self._last))
        message = str(error) if isinstance(error, AssertionError) else ""
        disputes = message.startswith(("DID NOT RAISE", f"{show(self._last)} != ")) or message.endswith(" not raised")
        return disputes or error is self._last

    def _recorded(self, function: types.FunctionType) -> Callable[..., Any]:
        parameters = function.__code__.co_varnames[: function.__code__.co_argcount]

        @functools.wraps(function)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            named = sorted((dict(zip(parameters, args, strict=False)) | kwargs).items())
            try:
                self.calls.append(repr((function.__name__, named, args[len(parameters) :])))
            except Exception:  # an argument has no text, so this call is like no other
                self.calls.append(str(len(self._given)) + function.__name__)
            try:
                self._last = function(*args, **kwargs)
            except Exception as error:
                self._last = error
                raise
            return self._last

        return wrapper
