"""The HTTP face of the Web API: arguments, tokens, rate limits, faults, files and response URLs."""

import copy
import json
import math
import time
from dataclasses import dataclass

from aiohttp import web

from threadesk.adapters.playground.content import respond
from threadesk.adapters.playground.methods import METHODS, Method
from threadesk.adapters.playground.model import SlackError
from threadesk.adapters.playground.workspace import Workspace, fill
from threadesk.adapters.runtime.jsontext import Json

_JSON_ARGUMENTS = ("blocks", "metadata", "view", "files", "chunks", "prompts")


@dataclass
class Fault:
    method: str
    kind: str
    times: int
    channel: str | None
    retry_after: int


class WebApi:
    def __init__(self, workspace: Workspace, rate_limits: bool) -> None:
        self.rate_limits = rate_limits
        self.calls: list[tuple[str, Json]] = []
        self.refusals: list[tuple[str, str]] = []
        self.faults: list[Fault] = []
        self._workspace = workspace
        self._buckets: dict[tuple[str, str], tuple[float, float]] = {}

    def routes(self) -> list[web.RouteDef]:
        return [
            web.route("*", "/api/{method}", self._call),
            web.post("/upload/{file}", self._upload),
            web.get("/files-pri/{file}/{name}", self._download),
            web.post("/respond/{key}", self._respond),
            web.get("/link", self._workspace.delivery.serve_socket),
        ]

    async def _call(self, request: web.Request) -> web.Response:
        name = request.match_info["method"]
        try:
            args = await _arguments(request)
            token = args.pop("token", None) or _bearer(request)
            self.calls.append((name, copy.deepcopy(args)))
            method = self._authorize(name, token)
            if self.rate_limits and (wait := self._wait(name, method, args)):
                return _rate_limited(wait)
            match self._take_fault(name, args):
                case None:
                    scopes = {"x-oauth-scopes": ",".join(sorted(self._workspace.scopes))}
                    return web.json_response({"ok": True, **method.run(self._workspace, args)}, headers=scopes)
                case Fault(kind="429", retry_after=seconds):
                    return _rate_limited(seconds)
                case Fault(kind="500"):
                    return web.Response(status=500, text="Internal Server Error")
                case Fault(kind="drop"):
                    method.run(self._workspace, args)
                    if request.transport:
                        request.transport.abort()
                    return web.Response()
                case fault:
                    raise SlackError(fault.kind)
        except (SlackError, ValueError) as cause:
            error = cause if isinstance(cause, SlackError) else SlackError("invalid_arguments", str(cause))
            self.refusals.append((name, str(error)))
            detail = {"response_metadata": {"messages": [f"[ERROR] {error.detail}"]}} if error.detail else {}
            return web.json_response({"ok": False, "error": error.code, **detail})
        finally:
            self._workspace.changes.notify()

    def _authorize(self, name: str, token: str) -> Method:
        if name not in METHODS:
            raise SlackError("unknown_method")
        if token not in (self._workspace.bot_token, self._workspace.app_token):
            raise SlackError("invalid_auth" if token else "not_authed")
        if (token == self._workspace.app_token) != name.startswith("apps.connections."):
            raise SlackError("not_allowed_token_type")
        return METHODS[name]

    def _wait(self, name: str, method: Method, args: Json) -> int:
        """Takes one call from the method's token bucket, or says how many seconds until there is one."""
        key = (name, str(args.get("channel")) if method.per_channel else "")
        size, rate, now = method.burst or method.per_minute, method.per_minute / 60, time.monotonic()
        left, then = self._buckets.get(key, (size, now))
        left = min(size, left + (now - then) * rate)
        if left < 1:
            self.refusals.append((name, "ratelimited"))
            return math.ceil((1 - left) / rate)
        self._buckets[key] = (left - 1, now)
        return 0

    def _take_fault(self, name: str, args: Json) -> Fault | None:
        for fault in self.faults:
            if fault.method == name and fault.channel in (None, args.get("channel") or args.get("channel_id")):
                fault.times -= 1
                self.faults = [each for each in self.faults if each.times > 0]
                return fault
        return None

    async def _upload(self, request: web.Request) -> web.Response:
        file = self._workspace.files.get(request.match_info["file"])
        if file is None or file.completed:
            raise web.HTTPNotFound
        fill(file, await request.read())
        return web.Response(text=f"OK - {file.info['size']}")

    async def _download(self, request: web.Request) -> web.Response:
        if _bearer(request) != self._workspace.bot_token:
            # As on Slack: a sign-in page, with status 200.
            return web.Response(text="<!DOCTYPE html><title>Sign in</title>Sign in first.", content_type="text/html")
        file = self._workspace.files.get(request.match_info["file"])
        if file is None or file.content is None:
            raise web.HTTPNotFound
        return web.Response(body=file.content, content_type=file.info["mimetype"])

    async def _respond(self, request: web.Request) -> web.Response:
        url = self._workspace.response_urls.get(request.match_info["key"])
        if url is None or time.monotonic() > url.expires:
            raise web.HTTPNotFound(text="expired_url")
        if not url.uses_left:
            raise web.HTTPNotFound(text="used_url")
        url.uses_left -= 1
        try:
            respond(self._workspace, url.channel, url.user, url.source, await _arguments(request))
        except (SlackError, ValueError) as error:
            self.refusals.append(("response_url", str(error)))
            raise web.HTTPBadRequest(text=str(error)) from None
        return web.Response(text="ok")


async def _arguments(request: web.Request) -> Json:
    body = await request.text() if request.content_type == "application/json" else ""
    args: Json = {**request.query, **(json.loads(body) if body else await request.post())}
    return args | {name: json.loads(args[name]) for name in _JSON_ARGUMENTS if isinstance(args.get(name), str)}


def _bearer(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _rate_limited(seconds: int) -> web.Response:
    return web.json_response({"ok": False, "error": "ratelimited"}, status=429, headers={"Retry-After": str(seconds)})
