"""Measures which lines and functions of the code under review run."""

import sys
import types
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # in the sandbox, that file stands before this one
    from threadesk.agents.reviewer.guest.errors import CODE_FILES

COVERAGE_TOOL = 3


class Coverage:
    """Each place reports once and is then switched off, so measuring costs next to nothing."""

    def __init__(self) -> None:
        self.lines: set[int] = set()
        self.called: set[str] = set()  # qualified names, by examples and tests
        self.called_on_load: set[str] = set()
        self._calls = self.called_on_load

    def start(self) -> None:
        events = sys.monitoring.events
        sys.monitoring.use_tool_id(COVERAGE_TOOL, "reviewer")
        sys.monitoring.register_callback(COVERAGE_TOOL, events.PY_START, self._started)
        sys.monitoring.register_callback(COVERAGE_TOOL, events.LINE, self._reached)
        sys.monitoring.set_events(COVERAGE_TOOL, events.PY_START)

    def set_loading(self, loading: bool) -> None:
        """Tells whether calls now come from the code's own top level, where they check nothing."""
        self._calls = self.called_on_load if loading else self.called
        sys.monitoring.restart_events()

    def stop(self) -> None:
        sys.monitoring.set_events(COVERAGE_TOOL, 0)

    def _started(self, code: types.CodeType, offset: int) -> object:
        if code.co_filename in CODE_FILES:
            self._calls.add(code.co_qualname)
            sys.monitoring.set_local_events(COVERAGE_TOOL, code, sys.monitoring.events.LINE)
        return sys.monitoring.DISABLE

    def _reached(self, code: types.CodeType, line: int) -> object:
        self.lines.add(line)
        return sys.monitoring.DISABLE
