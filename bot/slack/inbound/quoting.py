"""The thread above a mention, as bounded context for the agent.

Each message is one line of JSON, which keeps it from ending the quotation or passing for someone else's. The first
mention brings the whole thread, and each later one what was said since. DMs are not quoted, and neither is what someone
typed while they were asked for a secret. Past the limits, the first message and the latest are kept.
"""

import asyncio
from collections import deque
from dataclasses import dataclass, field

from threadesk.adapters.runtime.http import TooLarge
from threadesk.adapters.runtime.jsontext import Json, TooDeep, sanitized
from threadesk.bot.core.console import Quotation, Unheard
from threadesk.bot.model.errors import FileLeftOut, Refusal
from threadesk.bot.model.records import Thread
from threadesk.bot.model.requests import Attachment
from threadesk.bot.slack.client.api import SlackApi, SlackRefused, SlackUnclear
from threadesk.bot.slack.client.files import Files
from threadesk.bot.slack.client.visibility import Visibility
from threadesk.bot.slack.inbound.content import Said, as_quoted, json_line, quotation, read

MOST_MESSAGES = 1000
MOST_CHARACTERS = 300_000  # of the messages' lines
MOST_EACH = 40_000  # which is also where Slack cuts a message
MOST_FILES = 20
MOST_FILE_BYTES = 50_000  # of a text file that stands in the quotation; a larger one goes as a file
MOST_FILE_BYTES_IN_ALL = 150_000
TIMEOUT_SECONDS = 30
_TEXT_TYPES = ("text/", "application/json", "application/xml", "application/x-yaml", "application/octet-stream")


@dataclass
class _Tally:
    """What one quotation has gathered beside its lines."""

    user: str
    here: str  # the thread's channel
    file_bytes_left: int = MOST_FILE_BYTES_IN_ALL
    taken: set[tuple[str, str]] = field(default_factory=set)  # each file's id and form
    files: list[Attachment] = field(default_factory=list)
    left_out: list[Refusal] = field(default_factory=list)
    surplus_files: int = 0
    closed: int = 0  # forwards and canvases that the person cannot open
    cut: int = 0


class Quoting:
    def __init__(self, api: SlackApi, bot_user: str, visibility: Visibility) -> None:
        self._api = api
        self._bot_user = bot_user
        self._visibility = visibility
        self._files = Files(api)

    async def quote(self, thread: Thread, unheard: Unheard) -> Quotation:
        """The first message that the agent has not had, and as many of the latest as fit."""
        first, latest, count = await self._read_thread(thread, unheard)
        if first is None:
            return Quotation()
        tally = _Tally(unheard.user, thread.channel)
        room = MOST_CHARACTERS - _size(first)
        lines: deque[str] = deque()
        for said in reversed(latest):  # so that the newest files are the ones kept
            room -= _size(said)
            if room < 0:
                break
            lines.appendleft(json_line(await self._entry(said, tally)))
        missing = count - len(lines)
        if missing:
            lines.appendleft(json_line({"messages_left_out": missing}))
        lines.appendleft(json_line(await self._entry(first, tally)))
        counts = {
            "reading.messages_left_out": missing,
            "reading.messages_cut": tally.cut,
            "reading.files_left_out": tally.surplus_files,
            "reading.closed": tally.closed,
        }
        notices = [Refusal(say, count=number) for say, number in counts.items() if number]
        return Quotation(quotation(lines), tuple(reversed(tally.files)), (*notices, *tally.left_out))

    async def _read_thread(self, thread: Thread, unheard: Unheard) -> tuple[Said | None, list[Said], int]:
        """The first unheard message, the latest of the others, and how many others there are."""
        first = None
        latest: deque[Json] = deque(maxlen=MOST_MESSAGES - 1)
        count = 0
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                async for message in self._api.messages(thread.channel, thread.root, unheard.after):
                    if not self._is_unheard(message, unheard):
                        continue
                    if first is None:
                        first = message
                    elif message["ts"] != first["ts"]:  # the root leads every page
                        latest.append(message)
                        count += 1
            if first is None:
                return None, [], 0
            return self._read(first), list(map(self._read, latest)), count
        except (SlackRefused, SlackUnclear, TimeoutError, TooDeep) as error:
            raise Refusal("intake.thread_unreadable", reason=str(error) or "timeout") from None

    def _read(self, message: Json) -> Said:
        return read(sanitized(message), self._bot_user)

    def _is_unheard(self, message: Json, unheard: Unheard) -> bool:
        if message.get("subtype") == "tombstone":
            return False
        if message.get("user") == self._bot_user and not unheard.wants_own_posts:
            return False
        return unheard.includes(message.get("user", ""), float(message["ts"]))

    async def _entry(self, said: Said, tally: _Tally) -> Json:
        entry = said.heading | {"text": said.text[:MOST_EACH]}
        if len(said.text) > MOST_EACH:
            entry["characters_left_out"] = len(said.text) - MOST_EACH
            tally.cut += 1
        if said.files:
            entry["files"] = [await self._file(file, tally) for file in said.files]
        if said.forwards:
            entry["forwards"] = [await self._forward(forward, tally) for forward in said.forwards]
        return entry

    async def _forward(self, forward: Said, tally: _Tally) -> Json:
        if await self._visibility.can_read(tally.user, forward.channel or tally.here, tally.here):
            return await self._entry(forward, tally)
        tally.closed += 1
        return {"left_out": "the requester cannot open it"}

    async def _file(self, file: Attachment, tally: _Tally) -> Json:
        """A file's entry. Short text stands in it, and anything else goes along as a file."""
        if file.form == "canvas" and not await self._visibility.can_open_canvas(tally.user, file.id, tally.here):
            tally.closed += 1
            return {"left_out": "the requester cannot open it"}
        entry = {"name": file.name}
        if (file.id, file.form) in tally.taken:
            return entry
        if len(tally.taken) >= MOST_FILES:
            tally.surplus_files += 1
            return entry | {"left_out": "too many files"}
        tally.taken.add((file.id, file.form))
        try:
            text = await self._short_text(file, tally)
        except FileLeftOut as error:
            tally.left_out.append(error)
            return entry | {"left_out": "it could not be read"}
        if text is not None:
            return entry | {"text": text}
        tally.files.append(as_quoted(file))
        return entry

    async def _short_text(self, file: Attachment, tally: _Tally) -> str | None:
        if not (file.form or file.media_type.startswith(_TEXT_TYPES)):
            return None
        try:
            content = (await self._files.fetch(file, min(MOST_FILE_BYTES, tally.file_bytes_left))).content or b""
            text = content.decode()
        except (TooLarge, UnicodeDecodeError):
            return None
        if "\0" in text:
            return None
        tally.file_bytes_left -= len(content)
        return text


def _size(said: Said) -> int:
    line = json_line(said.heading | {"text": said.text[:MOST_EACH]})
    return len(line) + sum(map(_size, said.forwards))
