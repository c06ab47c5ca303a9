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
from threadesk.bot.cli.terminal.answers import Answers, Interrupted
from threadesk.bot.cli.terminal.client import Client, Refused, connected
from threadesk.bot.cli.terminal.following import Following, last, open_card
from threadesk.bot.cli.terminal.stack import Stack
from threadesk.bot.cli.terminal.view import View, as_json, inert
from threadesk.config.catalogue import language_of, say
from threadesk.config.files import ConfigError

if TYPE_CHECKING:
    from threadesk.bot.cli.terminal.keyboard import Keyboard

EXIT_CODES = {"completed": 0, "failed": 1, "stalled": 1, "rejected": 4, "canceled": 5, "expired": 6}
WAITING, INTERRUPTED, BROKEN_PIPE = 3, 130, 141


def run(command: Coroutine[Any, Any, int]) -> NoReturn:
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
    client: Client
    view: View
    answers: Answers | None
    json: bool
    folder: Path | None

    async def follow(self, run: Json, *, echo: bool = True) -> int:
        following = Following(self.client, self.view, self.answers, run, echo)
        now = await following.until_settled()
        await self.close(now)
        return INTERRUPTED if following.interrupted else EXIT_CODES.get(now["run"]["state"], WAITING)

    async def close(self, now: Json) -> None:
        """Saves the files, and says what is left to do."""
        short, saved = now["run"]["id"][:8], []
        returned = [row for row in now["rows"] if row["kind"] == "file"]
        if self.folder:
            for row in returned:
                saved.append(str(files.save(self.folder, row["name"], await self.client.read(f"files/{row['file']}"))))
                self.view.say("saved", path=saved[-1])
        elif returned:
            self.view.say("not_saved", run=short)
        self.view.parked(now["run"])
        if not now["run"]["ended"]:
            self.view.say("left", "yellow", state=now["run"]["state_label"], run=short)
        elif trouble := _retriable(now):
            self.view.say("again", action=trouble["action"], run=short)
        if self.json:
            result = (last("result", now["rows"]) or {}).get("text")
            print(as_json(now | {"result": result, "waiting": open_card(now["rows"]), "saved": saved}), flush=True)

    async def resume(self, now: Json) -> Json:
        """The run itself, or the new one that retries it."""
        run: Json = now["run"]
        self.view.language = run["language"]
        if self.answers and (trouble := _retriable(now)):
            self.view.row(trouble)
            if await self.answers.agrees(trouble["action"]):
                await self.client.call(f"runs/{run['id']}/retry", {"trouble": trouble["seq"]})
                retried = last("retried", (await self.client.run(run["id"]))["rows"]) or trouble
                async with aclosing(self.client.rows(run["thread"], retried["seq"])) as rows:
                    run = (await self.client.run((await anext(rows))["run"]))["run"]
        return run

    async def converse(self, keyboard: "Keyboard") -> int:
        self.view.say("welcome")
        thread = None
        with suppress(EOFError):
            while True:
                if (text := await keyboard.message()) == "/new":
                    thread = None
                    self.view.say("new")
                elif text:
                    try:
                        run = await self.client.send(text, thread)
                        thread = run["thread"]
                        await self.follow(run, echo=False)
                    except Refused as refused:
                        self.view.line(str(refused), "yellow")
        return 0


def _retriable(now: Json) -> Json | None:
    turn = next((row for row in reversed(now["rows"]) if row["kind"] in ("trouble", "retried")), None)
    return turn if turn and turn["kind"] == "trouble" and now["run"]["state"] in ("failed", "expired") else None


def read_request(words: list[str], paths: list[Path], resume: str | None) -> str:
    """Called before the loop takes over Ctrl-C, since standard input may block."""
    piped = not (words or paths or resume or sys.stdin.isatty())
    text = files.compose(["-"] if piped else words, paths)
    if not text and (words or piped):
        raise ConfigError(say("terminal.empty", "en"))
    return text


async def ask(text: str, resume: str | None, json: bool, folder: Path | None) -> int:
    out = sys.stderr if json else sys.stdout
    keyboard = None
    if sys.stdin.isatty() and out.isatty():  # a person decides only what they can see
        from threadesk.bot.cli.terminal.keyboard import Keyboard  # slow to import, and a script never needs it

        keyboard = Keyboard(out)
    view = View(out, quiet=json and not keyboard)
    async with connected() as client:
        client.language = language_of(text)
        console = _Console(client, view, Answers(keyboard, view) if keyboard else None, json, folder)
        earlier = await client.run(resume) if resume is not None else None
        if text:
            return await console.follow(await client.send(text, earlier["run"]["thread"] if earlier else None))
        if earlier:
            with suppress(EOFError):
                return await console.follow(await console.resume(earlier))
            return EXIT_CODES[earlier["run"]["state"]]
        if not keyboard:
            raise ConfigError(say("terminal.empty", "en"))
        await client.call("me")  # so that the agents start while the person types
        return await console.converse(keyboard)


async def runs(start: str | None, limit: int, json: bool, folder: Path | None) -> int:
    view = View(sys.stdout, quiet=json)
    async with connected(agents=False) as client:
        if start is not None:
            now = await client.run(start)
            view.language = now["run"]["language"]
            for row in now["rows"]:
                view.row(row)
            await _Console(client, view, None, json, folder).close(now)
        elif json:
            print(as_json(await client.call(f"runs?limit={limit}")), flush=True)
        else:
            view.runs(await client.call(f"runs?limit={limit}"))
    return 0


async def web() -> int:
    shown = None
    with suppress(asyncio.CancelledError):  # Ctrl-C is how it is meant to end
        async with aiohttp.ClientSession() as session, Stack(session) as stack:
            while True:
                if (address := await stack.address()) != shown:
                    print(page := f"{address.url}/#token={address.token}", flush=True)
                    if not shown and sys.stdout.isatty():
                        View(sys.stdout).say("serving")
                        threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
                    shown = address
                await asyncio.sleep(1)
    return 0
