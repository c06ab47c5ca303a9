"""Shows one run as it goes, and puts what it asks to the person, if there is one."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.cli.terminal.answers import Answers
from threadesk.bot.cli.terminal.client import Client
from threadesk.bot.cli.terminal.errors import Interrupted, Refused
from threadesk.bot.cli.terminal.view import View, without_past_outages

# The kinds of row that change what a run waits for.
_STATE_CHANGES = frozenset({"prompt", "decision", "closed", "trouble", "retried", "ended"})


def open_card(rows: list[Json]) -> Json | None:
    return next((row["card"] for row in reversed(rows) if row.get("card", {}).get("state") == "open"), None)


def last(kind: str, rows: list[Json]) -> Json | None:
    return next((row for row in reversed(rows) if row["kind"] == kind), None)


async def _race(*steps: Coroutine[Any, Any, object]) -> None:
    """Runs the steps until one ends, cancels the others, and raises what it raised."""
    tasks = [asyncio.create_task(step) for step in steps]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        task.result()


@dataclass
class RunWatcher:
    """Follows one run. A snapshot, here, is the API's `{"run": …, "rows": […]}`."""

    client: Client
    view: View
    answers: Answers | None  # None without a terminal
    run: Json
    echo: bool = True  # False when the request stands on the screen as it was typed
    interrupted: bool = False
    _shown: int = 0  # the sequence number of the last row shown

    async def until_settled(self) -> Json:
        """The run and its rows, once it has ended or waits for something that cannot be given here."""
        self.view.language = self.run["language"]
        self.client.language = self.run["language"]
        try:
            await self._follow_until_ctrl_c()
        except Interrupted:
            self.interrupted = True
            await self._post(f"runs/{self.run['id']}/stop", {})
        except EOFError:
            pass
        return await self._catch_up()

    async def _follow_until_ctrl_c(self) -> None:
        loop = asyncio.get_running_loop()
        pressed = asyncio.Event()

        async def ctrl_c() -> None:
            await pressed.wait()
            raise Interrupted

        loop.add_signal_handler(signal.SIGINT, pressed.set)
        try:
            await _race(self._follow(), ctrl_c())
        finally:  # so that a second Ctrl-C leaves even when the bot does not answer
            loop.add_signal_handler(signal.SIGINT, signal.raise_signal, signal.SIGTERM)

    async def _catch_up(self) -> Json:
        """Shows the rows that have not been shown, and returns the snapshot that they came from."""
        snapshot = await self.client.run(self.run["id"])
        for row in without_past_outages(snapshot["rows"]):
            self._show(row)
        return snapshot

    def _show(self, row: Json) -> None:
        if row["seq"] <= self._shown:
            return
        self._shown = row["seq"]
        if row["kind"] == "request" and not self.echo:
            return
        if self.answers and row["kind"] == "prompt" and not row.get("again"):
            self.answers.set_aside_typed_ahead()
        self.view.row(row)

    async def _follow(self) -> None:
        while True:
            snapshot = await self._catch_up()
            if snapshot["run"]["ended"] or last("ended", snapshot["rows"]):
                return
            card = open_card(snapshot["rows"])
            trouble = last("trouble", snapshot["rows"]) if snapshot["run"]["state"] == "stalled" else None
            if not (card or trouble):
                await self._watch(show=True)
            elif not self.answers:
                return
            elif card and card["barred"]:
                self.view.line(card["barred"], "yellow")
                self.view.say("others")
                await self._watch(show=True)
            elif card:  # it may be decided elsewhere, or expire, while the person thinks
                await _race(self._answer(self.answers, card), self._watch(show=False))
            elif trouble:
                await _race(self._retry(self.answers, trouble), self._watch(show=False))

    async def _watch(self, *, show: bool) -> None:
        """Waits for a row that changes what the run waits for. With `show`, the rows before it are shown."""
        async with aclosing(self.client.rows(self.run["thread"], self._shown)) as rows:
            async for row in rows:
                if row["run"] != self.run["id"]:
                    continue
                if row["kind"] in _STATE_CHANGES:
                    return
                if show:
                    self._show(row)

    async def _answer(self, answers: Answers, card: Json) -> None:
        """Asks until the bot finds no problem with the answer."""
        problems: dict[str, str] = {}
        while True:
            answer = await answers.ask(card, problems)
            problems = await self._post(f"prompts/{card['id']}", {"hash": card["hash"]} | answer)
            if not problems:
                return
            self.view.problems(card, problems)

    async def _retry(self, answers: Answers, trouble: Json) -> None:
        if not await answers.agrees(trouble["action"]):
            raise EOFError
        await self._post(f"runs/{self.run['id']}/retry", {"trouble": trouble["seq"]})

    async def _post(self, path: str, body: Json) -> dict[str, str]:
        """Posts to the bot, and returns the problems that it found in an answer. Any other refusal is shown."""
        try:
            await self.client.call(path, body)
        except Refused as refused:
            if not refused.problems:
                self.view.line(str(refused), "yellow")
            return refused.problems
        return {}
