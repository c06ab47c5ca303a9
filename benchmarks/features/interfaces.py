"""The ways in. Each `ask` returns once the answer, or the request for approval, has arrived whole."""

import asyncio
import json
import secrets
from base64 import b64encode
from dataclasses import dataclass
from subprocess import PIPE
from typing import Any

import aiohttp

from benchmarks.stage import THREADESK, Stage
from threadesk.adapters.playground import Playground, buttons, shown

END = "That is all"  # closes every answer of the outside agent
APPROVE = frozenset({"Approve", "승인"})  # a card is in the language of its request
PATIENCE = 60  # seconds


@dataclass
class Ask:
    text: str
    file: bytes = b""
    awaits: str = "answer"  # or "file", "approval" or "question"
    paced: bool = False  # it makes more posts than Slack takes at once

    @property
    def pauses(self) -> bool:
        return self.awaits in ("approval", "question")


@dataclass
class Thread:
    id: str = ""
    seq: int = 0  # of the last row read
    run: str = ""


class Web:
    name = "Web"

    def __init__(self, stage: Stage, session: aiohttp.ClientSession) -> None:
        address = json.loads((stage.home / "console.json").read_text())
        self._session, self._url = session, f"{address['url']}/api"
        self._headers = {"Authorization": f"Bearer {address['token']}"}

    async def ask(self, ask: Ask, thread: Thread) -> None:
        body = {"key": secrets.token_hex(8), "text": f"{ask.text}\n{ask.file.decode()}", "thread": thread.id or None}
        async with self._session.post(f"{self._url}/messages", json=body, headers=self._headers) as response:
            run = await response.json()
        thread.id, thread.run = run["thread"], run["id"]
        await self.follow(ask, thread)

    async def follow(self, ask: Ask, thread: Thread) -> None:
        headers = self._headers | {"Last-Event-ID": str(thread.seq)}
        async with self._session.get(f"{self._url}/threads/{thread.id}/events", headers=headers) as events:
            while True:
                line = await events.content.readline(max_line_length=64 << 20)
                row = json.loads(line[5:]) if line.startswith(b"data:") or not line else {"kind": ""}
                if row["kind"] == "file":
                    async with self._session.get(f"{self._url}/files/{row['file']}", headers=self._headers) as file:
                        await file.read()
                if row["kind"] in ("prompt", "trouble", "ended"):
                    break
        if row.get("state", row["kind"]) != ("prompt" if ask.pauses else "completed"):
            raise RuntimeError(f"The run came to {row}")
        thread.seq = row["seq"]


@dataclass
class Slack:
    name: str
    slack: Playground
    web: Web

    async def ask(self, ask: Ask, thread: Thread) -> None:
        channel, _, root = (thread.id or self.slack.add_channel()).partition(":")
        files = {"input.py": ask.file} if ask.file else None
        said = await self.slack.say(channel, f"@threadesk {ask.text}", thread_ts=root or None, files=files)
        root = root or said["ts"]
        thread.id = f"{channel}:{root}"

        if ask.paced:
            await self.web.follow(ask, thread)
        else:
            await self.arrival(ask, channel, root)

    async def arrival(self, ask: Ask, channel: str, root: str | None = None) -> dict[str, Any]:
        """The message that is awaited, in a thread or else anywhere in the channel."""

        def has_arrived(message: dict[str, Any]) -> bool:
            if message.get("user") != self.slack.bot_user:
                return False
            if ask.awaits == "approval":
                return not APPROVE.isdisjoint(buttons(message))
            if ask.awaits == "question":
                return len(buttons(message)) > 1  # progress has one button, Stop
            return bool(message.get("files")) or (ask.awaits == "answer" and END in shown(message))

        def found() -> dict[str, Any] | None:
            messages = self.slack.replies(channel, root) if root else self.slack.messages(channel)
            return next(filter(has_arrived, messages), None)

        return await self.slack.until(found, PATIENCE)


@dataclass
class Terminal:
    stage: Stage
    name = "Terminal"

    async def run(self, *words: str, code: int = 0, env: dict[str, str] | None = None, stdin: bytes = b"") -> bytes:
        whole = self.stage.env | (env or {})
        process = await asyncio.create_subprocess_exec(
            THREADESK, *words, env=whole, cwd=self.stage.home, stdin=PIPE, stdout=PIPE, stderr=PIPE
        )
        out, errors = await process.communicate(stdin)
        if process.returncode != code:
            raise RuntimeError(f"threadesk {words[0]} ended with {process.returncode}: {(out + errors)[-500:]!r}")
        return out

    async def ask(self, ask: Ask, thread: Thread) -> None:
        options = ["--resume", thread.run] if thread.run else []
        options += ["--save", "saved"] if ask.awaits == "file" else []
        if ask.file:
            (self.stage.home / "input.py").write_bytes(ask.file)
            options += ["--file", "input.py"]
        await self.run("ask", *options, "--", ask.text, code=3 if ask.pauses else 0)


@dataclass
class A2A:
    url: str
    token: str
    session: aiohttp.ClientSession
    name = "A2A"

    async def ask(self, ask: Ask, thread: Thread) -> None:
        thread.id = thread.id or secrets.token_hex(8)
        parts = [{"text": ask.text}]
        if ask.file:
            parts.append({"raw": b64encode(ask.file).decode(), "filename": "input.py", "mediaType": "text/x-python"})
        message = {"messageId": secrets.token_hex(8), "contextId": thread.id, "role": "ROLE_USER", "parts": parts}
        call = {"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": message}}
        headers = {"Authorization": f"Bearer {self.token}", "A2A-Version": "1.0"}
        async with self.session.post(self.url, json=call, headers=headers) as response:
            status = (await response.json())["result"]["task"]["status"]
        if status["state"] != "TASK_STATE_INPUT_REQUIRED":
            raise RuntimeError(f"The task came to {status}")


type Interface = Web | Slack | Terminal | A2A
