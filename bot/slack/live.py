"""Slack's agent surface: what a person sees while an agent works."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from threadesk.adapters.a2a.types import Json, Task
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.records import Run
from threadesk.bot.slack.api import SlackApi


class Live:
    def __init__(self, desk: Orchestrator, api: SlackApi, me: Json) -> None:
        self._desk, self._api, self._me = desk, api, me

    @contextmanager
    def watch(self, run: Run) -> Iterator[Callable[[Task], None]]:
        yield lambda _: None

    async def on_messages_tab(self, event: Json) -> None:
        return
