"""Shows one run as it goes, and puts what it asks to the person, if there is one."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.cli.terminal.answers import Answers, Interrupted
from threadesk.bot.cli.terminal.client import Client, Refused
from threadesk.bot.cli.terminal.view import View

_TURNS = frozenset({"prompt", "decision", "closed", "trouble", "retried", "ended"})  # rows that change what waits


def open_card(rows: list[Json]) -> Json | None:
    return next((row["card"] for row in reversed(rows) if row.get("card", {}).get("state") == "open"), None)


def last(kind: str, rows: list[Json]) -> Json | None:
    return next((row for row in reversed(rows) if row["kind"] == kind), None)


async def _first(*steps: Coroutine[Any, Any, object]) -> None:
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
class Following:
    client: Client
    view: View
    answers: Answers | None  # None without a terminal
    run: Json
    echo: bool = True  # False when the request stands on the screen as it was typed
    interrupted: bool = False
    _shown: int = 0

    async def until_settled(self) -> Json:
        """The run and its rows, once it has ended or waits for something that cannot be given here."""
        self.view.language = self.client.language = self.run["language"]
        loop, pressed = asyncio.get_running_loop(), asyncio.Event()

        async def ctrl_c() -> None:
            await pressed.wait()
            raise Interrupted

        loop.add_signal_handler(signal.SIGINT, pressed.set)
        try:
            try:
                await _first(self._follow(), ctrl_c())
            finally:  # so that a second Ctrl-C leaves even when the bot does not answer
                loop.add_signal_handler(signal.SIGINT, signal.raise_signal, signal.SIGTERM)
        except Interrupted:
            self.interrupted = True
            await self._post(f"runs/{self.run['id']}/stop", {})
        except EOFError:
            pass
        return await self._catch_up()

    async def _catch_up(self) -> Json:
        now = await self.client.run(self.run["id"])
        for row in now["rows"]:
            self._show(row)
        return now

    def _show(self, row: Json) -> None:
        if row["seq"] > self._shown and (self.echo or row["kind"] != "request"):
            if self.answers and row["kind"] == "prompt" and not row.get("again"):
                self.answers.set_aside_typed_ahead()
            self.view.row(row)
        self._shown = max(self._shown, row["seq"])

    async def _follow(self) -> None:
        while not (now := await self._catch_up())["run"]["ended"] and not last("ended", now["rows"]):
            card = open_card(now["rows"])
            trouble = last("trouble", now["rows"]) if now["run"]["state"] == "stalled" else None
            if not (card or trouble):
                await self._watch(show=True)
            elif not self.answers:
                return
            elif card and card["barred"]:
                self.view.line(card["barred"], "yellow")
                self.view.say("others")
                await self._watch(show=True)
            elif card:  # it may be decided elsewhere, or expire, while the person thinks
                await _first(self._answer(self.answers, card), self._watch(show=False))
            elif trouble:
                await _first(self._retry(self.answers, trouble), self._watch(show=False))

    async def _watch(self, *, show: bool) -> None:
        async with aclosing(self.client.rows(self.run["thread"], self._shown)) as rows:
            async for row in rows:
                if row["run"] == self.run["id"] and row["kind"] in _TURNS:
                    return
                if row["run"] == self.run["id"] and show:
                    self._show(row)

    async def _answer(self, answers: Answers, card: Json) -> None:
        wrong: dict[str, str] = {}
        while True:
            answer = await answers.to(card, wrong)
            if not (wrong := await self._post(f"prompts/{card['id']}", {"hash": card["hash"]} | answer)):
                return
            self.view.problems(card, wrong)

    async def _retry(self, answers: Answers, trouble: Json) -> None:
        if not await answers.agrees(trouble["action"]):
            raise EOFError
        await self._post(f"runs/{self.run['id']}/retry", {"trouble": trouble["seq"]})

    async def _post(self, path: str, body: Json) -> dict[str, str]:
        """Returns what does not fit in an answer; any other refusal is shown."""
        try:
            await self.client.call(path, body)
        except Refused as refused:
            if not refused.problems:
                self.view.line(str(refused), "yellow")
            return refused.problems
        return {}
