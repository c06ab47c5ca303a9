"""Serves the web page: its files, a live feed of the workspace, and a person's actions."""

import base64
import json
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from threadesk.adapters.playground.api import Fault, WebApi
from threadesk.adapters.playground.delivery import NotAcknowledged
from threadesk.adapters.playground.drawing import drawable, without_mrkdwn
from threadesk.adapters.playground.forms import FormError
from threadesk.adapters.playground.model import BOT_USER, NAMES, PEOPLE, Channel, SlackError, group_handle
from threadesk.adapters.playground.payloads import spreadsheet_rows
from threadesk.adapters.playground.people import People
from threadesk.adapters.playground.reading import find_buttons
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
    """Refuses requests that another site makes through the person's browser, since the page has no sign-in."""
    own = f"http://{request.host}"
    if request.url.host not in ("127.0.0.1", "localhost") or request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(text="The playground answers only its own page, at 127.0.0.1 or localhost.")
    return await handler(request)


class Page:
    """The routes behind the page. Each request names the person that it acts as."""

    def __init__(self, people: People, api: WebApi, examples: Sequence[tuple[str, str]]) -> None:
        self._people = people
        self._api = api
        self._examples = examples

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
                "changed": [drawable(message) for ts, message in seen.items() if sent.get(ts) != message],
                "removed": list(sent.keys() - seen.keys()),
            }
            sent = seen
            try:
                await response.write(f"data: {json.dumps(update)}\n\n".encode())
            except ConnectionError:
                return response
            await change.wait()

    def _channels_of(self, user: str) -> list[Channel]:
        return [channel for channel in self._people.channels.values() if channel.kind == "channel" or channel.has(user)]

    def _seen_by(self, user: str) -> dict[str, Json]:
        """A copy of every message that the person can see, by ts."""
        public = [message for channel in self._channels_of(user) for message in channel.messages.values()]
        return {message["ts"]: dict(message) for message in (*public, *self._people.private(user))}

    def _overview(self, user: str) -> Json:
        people = self._people
        return {
            "names": NAMES,
            "groups": {group: group_handle(group) for group in people.groups},
            "home": without_mrkdwn(people.home(user)),
            "bot": BOT_USER,
            "examples": self._examples,
            "connected": bool(people.delivery.events_url or people.delivery.sockets),
            "faults": [fault.kind for fault in self._api.faults],
            "channels": [_channel_json(channel) for channel in self._channels_of(user)],
            "modal": without_mrkdwn(people.modal(user)),
        }

    async def _act(self, request: web.Request) -> web.Response:
        user = _person(request)
        if request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType
        try:
            ack = await self._perform(request.match_info["action"], await request.json(), user)
            return web.json_response(ack or {})
        except FormError as error:
            return web.json_response({"errors": {error.block_id: error.problem}})
        except (NotAcknowledged, SlackError, LookupError, ValueError) as error:
            return web.json_response({"problem": str(error)}, status=400)

    async def _perform(self, action: str, body: Json, user: str) -> Json | None:
        people = self._people
        match action:
            case "say":
                await self._say(body, user)
            case "forward":
                message = self._message(body, user)
                await people.forward(message, body["channel"], body["text"], user, body.get("thread_ts"))
            case "edit":
                await people.edit_message(self._own_message(body, user), body["text"])
            case "delete":
                await people.delete_message(self._own_message(body, user))
            case "feedback":
                await people.give_feedback(self._message(body, user), body["positive"], user)
            case "click":
                return await self._click(body, user)
            case "open":
                await people.open_home(user, body["tab"])
            case "shortcut":
                await people.shortcut(self._message(body, user), "desk:send", user)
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

    async def _say(self, body: Json, user: str) -> None:
        text = body["text"]
        if text.startswith("/"):
            self._people.check_command(text)
            if body.get("thread_ts") or body.get("files") or body.get("table"):
                raise ValueError("Slash commands do not work in threads, or with files or a table.")
            await self._people.slash(body["channel"], text, user)
            return
        files = {name: base64.b64decode(data) for name, data in body.get("files", {}).items()}
        table = spreadsheet_rows(body.get("table", ""))
        await self._people.say(body["channel"], text.strip(), user, body.get("thread_ts"), files, table=table)

    def _message(self, body: Json, user: str) -> Json:
        message = self._seen_by(user).get(body["ts"])
        if message is None:
            raise LookupError("That message is gone.")
        return message

    def _own_message(self, body: Json, user: str) -> Json:
        message = self._message(body, user)
        if message.get("user") != user:
            raise ValueError("Only its author can change a message.")
        return message

    async def _click(self, body: Json, user: str) -> Json:
        """Presses a button in the message with the given ts, or else in the Home tab."""
        source = self._seen_by(user).get(body["ts"]) if "ts" in body else self._people.home(user)
        if source:
            for block, button in find_buttons(source):
                if block["block_id"] == body["block_id"] and button["action_id"] == body["action_id"]:
                    return await self._people.press(source, block, button, user)
        raise LookupError("That button is gone.")


def _name_of(channel: Channel) -> str:
    if channel.user:
        return NAMES[BOT_USER]
    if not channel.is_group_dm:
        return channel.name
    names = [name for user, name in PEOPLE.items() if channel.has(user)]
    if channel.member:
        names.append(NAMES[BOT_USER])
    return ", ".join(names)


def _channel_json(channel: Channel) -> Json:
    return {
        "id": channel.id,
        "name": _name_of(channel),
        "kind": channel.kind,
        "dm": bool(channel.user),
        "member": channel.member,
        "statuses": channel.statuses,
        "streams": channel.streams,
        "suggested": channel.suggested,
    }


def _person(request: web.Request) -> str:
    user = request.query.get("user", "")
    if user not in PEOPLE:
        raise web.HTTPBadRequest(text=f"user must be one of {', '.join(PEOPLE)}")
    return user
