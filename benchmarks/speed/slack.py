"""A Slack that only keeps what a bot posts. The playground checks far more, and would take the CPU from the bots."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from typing import Any

from aiohttp import web

type Json = dict[str, Any]

BOT = "UBOT"
TEAM = "T1"


class LightSlack:
    def __init__(self) -> None:
        self.latency = 0.0  # seconds that each call takes
        self.calls = 0
        self._messages: dict[str, dict[str, Json]] = defaultdict(dict)  # by channel and ts
        self._changed: dict[str, asyncio.Event] = defaultdict(asyncio.Event)
        self._serial = count(1)

    def routes(self) -> list[web.RouteDef]:
        return [web.route("*", "/api/{method}", self._call)]

    def next_ts(self) -> str:
        return f"{int(time.time())}.{next(self._serial):06d}"

    async def until(self, channel: str, root: str, holds: Callable[[Json], bool]) -> None:
        """Returns once a reply in the thread meets the condition."""
        changed = self._changed[channel]
        while not any(map(holds, self._replies(channel, root))):
            changed.clear()
            await changed.wait()

    def _replies(self, channel: str, root: str) -> list[Json]:
        return [message for message in self._messages[channel].values() if message.get("thread_ts") == root]

    async def _call(self, request: web.Request) -> web.Response:
        arguments: Json = dict(request.query)
        if request.content_type == "application/json" and request.can_read_body:
            arguments |= await request.json()
        else:
            arguments |= await request.post()
        if isinstance(arguments.get("blocks"), str):
            arguments["blocks"] = json.loads(arguments["blocks"])
        self.calls += 1
        if self.latency:
            await asyncio.sleep(self.latency)
        return web.json_response({"ok": True} | self._answer(request.match_info["method"], arguments))

    def _answer(self, method: str, arguments: Json) -> Json:
        channel = arguments.get("channel", "")
        match method:
            case "auth.test":
                return {"user_id": BOT, "bot_id": "B1", "team_id": TEAM, "user": "bot", "url": "http://127.0.0.1/"}
            case "chat.postMessage":
                return self._keep(channel, arguments | {"ts": self.next_ts(), "user": BOT, "bot_id": "B1"})
            case "chat.update":
                return self._keep(channel, self._messages[channel][arguments["ts"]] | {"blocks": None} | arguments)
            case "conversations.replies":
                return {"messages": self._replies(channel, arguments["ts"]), "has_more": False}
            case "users.info":
                return {"user": {"id": arguments["user"], "team_id": TEAM, "name": "someone", "profile": {}}}
            case "conversations.info":
                return {"channel": {"id": channel, "name": "general", "is_member": True}}
        return {}

    def _keep(self, channel: str, message: Json) -> Json:
        self._messages[channel][message["ts"]] = message
        self._changed[channel].set()
        return {"channel": channel, "ts": message["ts"], "message": message}
