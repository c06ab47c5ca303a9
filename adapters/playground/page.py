"""Serves the web page: its files, a live feed of the workspace, and a person's actions."""

import base64
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from threadesk.adapters.playground import mrkdwn
from threadesk.adapters.playground.api import Fault, WebApi
from threadesk.adapters.playground.delivery import NotAcknowledged
from threadesk.adapters.playground.forms import FormError
from threadesk.adapters.playground.model import BOT_USER, NAMES, PEOPLE, SlackError, handle
from threadesk.adapters.playground.people import People
from threadesk.adapters.playground.reading import find_buttons, visible_blocks
from threadesk.adapters.runtime.jsontext import Json

STATIC = Path(__file__).with_name("static")
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


@web.middleware
async def local_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The page has no sign-in, so no other site may reach it through the person's browser."""
    own = f"http://{request.host}"
    if request.url.host not in ("127.0.0.1", "localhost") or request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(text="The playground answers only its own page, at 127.0.0.1 or localhost.")
    return await handler(request)


class Page:
    def __init__(self, people: People, api: WebApi, examples: Sequence[tuple[str, str]]) -> None:
        self._people, self._api, self._examples = people, api, examples

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._static),
            web.get("/archives/{channel}/{message}", self._static),
            web.get(r"/static/{name:\w+\.\w+}", self._static),
            web.get("/page/feed", self._feed),
            web.get("/page/files/{file}", self._file),
            web.post("/page/{action}", self._act),
        ]

    async def _static(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / request.match_info.get("name", "index.html"), headers=HEADERS)

    async def _file(self, request: web.Request) -> web.Response:
        file = self._people.files.get(request.match_info["file"])
        if file is None:
            raise web.HTTPNotFound
        name = f"attachment; filename*=UTF-8''{quote(file.info['name'], safe='')}"
        return web.Response(body=file.content, headers=HEADERS | {"Content-Disposition": name})

    async def _feed(self, request: web.Request) -> web.StreamResponse:
        """Server-sent events, each with the messages that changed since the last."""
        user = _person(request)
        response = web.StreamResponse(headers=HEADERS | {"Content-Type": "text/event-stream"})
        await response.prepare(request)
        sent: dict[str, Json] = {}
        while True:
            change = self._people.changes.next
            seen = self._seen_by(user)
            update = self._overview(user) | {
                "changed": [_drawable(message) for ts, message in seen.items() if sent.get(ts) != message],
                "removed": list(sent.keys() - seen.keys()),
            }
            sent = seen
            try:
                await response.write(f"data: {json.dumps(update)}\n\n".encode())
            except ConnectionError:
                return response
            await change.wait()

    def _seen_by(self, user: str) -> dict[str, Json]:
        channels = [channel for channel in self._people.channels.values() if channel.user in (None, user)]
        public = [message for channel in channels for message in channel.messages.values()]
        return {message["ts"]: dict(message) for message in (*public, *self._people.private(user))}

    def _overview(self, user: str) -> Json:
        people = self._people
        return {
            "names": NAMES,
            "groups": {group: handle(group) for group in people.groups},
            "home": _without_mrkdwn(people.home(user)),
            "bot": BOT_USER,
            "examples": self._examples,
            "connected": bool(people.delivery.events_url or people.delivery.sockets),
            "faults": [fault.kind for fault in self._api.faults],
            "channels": [
                {"id": c.id, "name": NAMES[BOT_USER] if c.user else c.name, "dm": bool(c.user), "member": c.member}
                | {"statuses": c.statuses, "streams": c.streams, "suggested": c.suggested}
                for c in people.channels.values()
                if c.user in (None, user)
            ],
            "modal": _without_mrkdwn(people.modal(user)),
        }

    async def _act(self, request: web.Request) -> web.Response:
        user = _person(request)
        if request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType
        try:
            return web.json_response(
                await self._perform(request.match_info["action"], await request.json(), user) or {}
            )
        except FormError as error:
            return web.json_response({"errors": {error.block_id: error.problem}})
        except (NotAcknowledged, SlackError, LookupError, ValueError) as error:
            return web.json_response({"problem": str(error)}, status=400)

    async def _perform(self, action: str, body: Json, user: str) -> Json | None:
        people = self._people
        match action:
            case "say" if body["text"].startswith("/"):
                if body.get("thread_ts") or body.get("files"):
                    raise ValueError("Slash commands do not work in threads or with files.")
                await people.slash(body["channel"], body["text"], user)
            case "say":
                files = {name: base64.b64decode(data) for name, data in body.get("files", {}).items()}
                await people.say(body["channel"], body["text"], user, body.get("thread_ts"), files)
            case "click":
                message = self._seen_by(user).get(body["ts"], {}) if "ts" in body else people.home(user) or {}
                for block, button in find_buttons(message):
                    if (block["block_id"], button["action_id"]) == (body["block_id"], body["action_id"]):
                        return await people.press(message, block, button, user)
                raise LookupError("That button is gone.")
            case "open":
                await people.open_home(user, body["tab"])
            case "shortcut":
                await people.shortcut(self._seen_by(user)[body["ts"]], "desk:send", user)
            case "stop":
                await people.press_stop(body["channel"], body["thread_ts"], user)
            case "submit":
                return await people.submit(body["values"], user)
            case "dismiss":
                await people.dismiss(user)
            case "fail":
                self._api.faults.append(Fault("chat.postMessage", body["kind"], 1, None, retry_after=3))
                people.changes.notify()
            case _:
                raise web.HTTPNotFound
        return None


def _person(request: web.Request) -> str:
    if (user := request.query.get("user", "")) not in PEOPLE:
        raise web.HTTPBadRequest(text=f"user must be one of {', '.join(PEOPLE)}")
    return user


def _drawable(message: Json) -> Json:
    return message | {"blocks": _without_mrkdwn(visible_blocks(message))}


def _without_mrkdwn(value: Any) -> Any:
    """Swaps mrkdwn for rich_text, so that the page needs no parser of its own."""
    if isinstance(value, list):
        return [_without_mrkdwn(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("type") in ("mrkdwn", "markdown"):
        return mrkdwn.parse(value["text"])
    return {key: _without_mrkdwn(item) for key, item in value.items()}
