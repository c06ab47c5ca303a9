"""`threadesk ask`, `runs` and `web`."""

import asyncio
import sys
import threading
import webbrowser
from collections.abc import Coroutine
from contextlib import aclosing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import aiohttp

from threadesk.adapters.runtime import process
from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.cli.terminal import files
from threadesk.bot.cli.terminal.answers import Answers
from threadesk.bot.cli.terminal.client import Client, connected
from threadesk.bot.cli.terminal.errors import Interrupted, Refused
from threadesk.bot.cli.terminal.stack import Stack
from threadesk.bot.cli.terminal.view import View, as_json, inert, short_id, without_past_outages
from threadesk.bot.cli.terminal.watcher import RunWatcher, last, open_card
from threadesk.config.catalogue import language_of, say
from threadesk.config.files import ConfigError

if TYPE_CHECKING:
    from threadesk.bot.cli.terminal.keyboard import Keyboard

EXIT_CODES = {"completed": 0, "failed": 1, "stalled": 1, "rejected": 4, "canceled": 5, "expired": 6}
WAITING = 3
INTERRUPTED = 130
BROKEN_PIPE = 141


def run(command: Coroutine[Any, Any, int]) -> NoReturn:
    """Runs a command, and exits with its code."""

    async def main() -> int:
        try:
            return await command
        except (Refused, ConfigError) as error:
            raise ConfigError(inert(str(error))) from None
        except (asyncio.CancelledError, Interrupted):  # a script must not take it for success
            return INTERRUPTED
        except BrokenPipeError:
            return BROKEN_PIPE

    process.run(main())


@dataclass
class _Console:
    """What `ask` and `runs` do with a run, under one command's options."""

    client: Client
    view: View
    answers: Answers | None
    json: bool
    folder: Path | None

    async def follow(self, run: Json, *, echo: bool = True) -> int:
        """Shows the run until it settles, and returns the exit code."""
        watcher = RunWatcher(self.client, self.view, self.answers, run, echo)
        snapshot = await watcher.until_settled()
        await self.close(snapshot)
        if watcher.interrupted:
            return INTERRUPTED
        return EXIT_CODES.get(snapshot["run"]["state"], WAITING)

    def show_reply(self, sent: Json) -> int:
        """Shows what the bot itself answered to a word such as "help", and returns the exit code."""
        self.view.line(sent["reply"])
        if self.json:
            print(as_json(sent), flush=True)
        return 0

    async def close(self, snapshot: Json) -> None:
        """Saves the files, and says what is left to do."""
        run = snapshot["run"]
        rows = snapshot["rows"]
        saved = await self._save_files(run, rows)
        self.view.parked(run)
        trouble = _retriable(snapshot)
        if not run["ended"]:
            self.view.say("left", "yellow", state=run["state_label"], run=short_id(run["id"]))
        elif trouble:
            self.view.say("again", action=trouble["action"], run=short_id(run["id"]))
        if self.json:
            result = last("result", rows) or {}
            outcome = {"result": result.get("text"), "waiting": open_card(rows), "saved": saved}
            print(as_json(snapshot | outcome), flush=True)

    async def _save_files(self, run: Json, rows: list[Json]) -> list[str]:
        """Saves the files that the run returned, if a folder was given, and returns their paths."""
        file_rows = [row for row in rows if row["kind"] == "file"]
        if not self.folder:
            if file_rows:
                self.view.say("not_saved", run=short_id(run["id"]))
            return []
        saved = []
        for row in file_rows:
            content = await self.client.read(f"files/{row['file']}")
            path = str(files.save(self.folder, row["name"], content))
            self.view.say("saved", path=path)
            saved.append(path)
        return saved

    async def resume(self, snapshot: Json) -> Json:
        """The run to follow: this one, or a new one if the person agrees to retry it."""
        run: Json = snapshot["run"]
        self.view.language = run["language"]
        trouble = _retriable(snapshot)
        if not self.answers or not trouble:
            return run
        self.view.row(trouble)
        if not await self.answers.agrees(trouble["action"]):
            return run
        return await self._retry(run, trouble)

    async def _retry(self, run: Json, trouble: Json) -> Json:
        """Retries an ended run, and returns the new one, whose request is the thread's next row."""
        await self.client.call(f"runs/{run['id']}/retry", {"trouble": trouble["seq"]})
        old = await self.client.run(run["id"])
        retried = last("retried", old["rows"]) or trouble
        async with aclosing(self.client.rows(run["thread"], retried["seq"])) as rows:
            request = await anext(rows)
        new = await self.client.run(request["run"])
        return dict(new["run"])

    async def converse(self, keyboard: "Keyboard") -> int:
        """Takes one message after another in the same thread, until Ctrl-D."""
        self.view.say("welcome")
        thread = None
        with suppress(EOFError):
            while True:
                text = await keyboard.message()
                if text == "/new":
                    thread = None
                    self.view.say("new")
                elif text:
                    try:
                        sent = await self.client.send(text, thread)
                        if "reply" in sent:
                            self.show_reply(sent)
                            continue
                        thread = sent["thread"]
                        await self.follow(sent, echo=False)
                    except Refused as refused:
                        self.view.line(str(refused), "yellow")
        return 0


def _retriable(snapshot: Json) -> Json | None:
    """The trouble row of a failed or expired run, unless it has been retried since."""
    if snapshot["run"]["state"] not in ("failed", "expired"):
        return None
    rows: list[Json] = snapshot["rows"]
    for row in reversed(rows):
        if row["kind"] == "retried":
            return None
        if row["kind"] == "trouble":
            return row
    return None


def read_request(words: list[str], paths: list[Path], resume: str | None) -> str:
    """The request's text. Standard input may block, so call this before the event loop takes over Ctrl-C."""
    piped = not (words or paths or resume or sys.stdin.isatty())
    text = files.compose(["-"] if piped else words, paths)
    if not text and (words or piped):
        raise ConfigError(say("terminal.empty", "en"))
    return text


async def ask(text: str, resume: str | None, json: bool, folder: Path | None) -> int:
    """Sends a request, takes up an earlier run, or holds a conversation. Returns the exit code."""
    out = sys.stderr if json else sys.stdout
    keyboard = None
    if sys.stdin.isatty() and out.isatty():  # a person decides only what they can see
        from threadesk.bot.cli.terminal.keyboard import Keyboard  # slow to import, and a script never needs it

        keyboard = Keyboard(out)
    view = View(out, quiet=json and not keyboard)
    async with connected() as client:
        client.language = language_of(text)
        answers = Answers(keyboard, view) if keyboard else None
        console = _Console(client, view, answers, json, folder)
        earlier = await client.run(resume) if resume is not None else None
        if text:
            thread = earlier["run"]["thread"] if earlier else None
            sent = await client.send(text, thread)
            return console.show_reply(sent) if "reply" in sent else await console.follow(sent)
        if earlier:
            with suppress(EOFError):
                return await console.follow(await console.resume(earlier))
            return EXIT_CODES[earlier["run"]["state"]]
        if not keyboard:
            raise ConfigError(say("terminal.empty", "en"))
        await client.call("me")  # so that the agents start while the person types
        return await console.converse(keyboard)


async def runs(start: str | None, limit: int, json: bool, folder: Path | None) -> int:
    """Shows the run whose id begins with `start`, or lists the newest."""
    view = View(sys.stdout, quiet=json)
    async with connected(agents=False) as client:
        if start is not None:
            snapshot = await client.run(start)
            view.language = snapshot["run"]["language"]
            for row in without_past_outages(snapshot["rows"]):
                view.row(row)
            await _Console(client, view, None, json, folder).close(snapshot)
        elif json:
            print(as_json(await client.call(f"runs?limit={limit}")), flush=True)
        else:
            view.runs(await client.call(f"runs?limit={limit}"))
    return 0


async def web() -> int:
    """Keeps a bot running, and prints the page's address whenever it changes."""
    shown = None
    with suppress(asyncio.CancelledError):  # Ctrl-C is how it is meant to end
        async with aiohttp.ClientSession() as session, Stack(session) as stack:
            while True:
                address = await stack.address()
                if address != shown:
                    _announce(f"{address.url}/#token={address.token}", first=shown is None)
                    shown = address
                await asyncio.sleep(1)
    return 0


def _announce(page: str, *, first: bool) -> None:
    print(page, flush=True)
    if first and sys.stdout.isatty():
        View(sys.stdout).say("serving")
        threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
