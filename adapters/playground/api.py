"""Serves the Web API over HTTP: arguments, tokens, rate limits, faults, files and response URLs."""

import copy
import json
import math
import time
from dataclasses import dataclass

from aiohttp import web

from threadesk.adapters.playground.content import respond
from threadesk.adapters.playground.methods.table import METHODS, Method
from threadesk.adapters.playground.methods.validation import check_supported
from threadesk.adapters.playground.model import SlackError
from threadesk.adapters.playground.workspace import Workspace, store_content
from threadesk.adapters.runtime.jsontext import Json

_JSON_ARGUMENTS = ("blocks", "metadata", "view", "files", "chunks", "prompts")


@dataclass
class Fault:
    """A failure that a test has ordered for the next `times` calls of a method."""

    method: str
    kind: str
    times: int
    channel: str | None
    retry_after: int


class WebApi:
    """Slack's Web API for one workspace. It records every call, and every refusal."""

    def __init__(self, workspace: Workspace, rate_limits: bool) -> None:
        self.rate_limits = rate_limits
        self.calls: list[tuple[str, Json]] = []
        self.refusals: list[tuple[str, str]] = []
        self.faults: list[Fault] = []
        self._workspace = workspace
        self._buckets: dict[tuple[str, str], tuple[float, float]] = {}  # the calls left, and when they were counted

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
            return await self._run(name, request)
        except SlackError as error:
            return self._refuse(name, error)
        except ValueError as error:
            return self._refuse(name, SlackError("invalid_arguments", str(error)))
        finally:
            self._workspace.changes.notify()

    async def _run(self, name: str, request: web.Request) -> web.Response:
        args = await _arguments(request)
        token = args.pop("token", None) or _bearer(request)
        self.calls.append((name, copy.deepcopy(args)))
        method = self._authorize(name, token)
        if self.rate_limits:
            retry_after = self._throttle(name, method, args)
            if retry_after:
                return _rate_limited(retry_after)
        fault = self._take_fault(name, args)
        if fault:
            return self._fail(fault, request, method, args)
        if name != "blocks.validate":  # which reports them in its own form
            check_supported(self._workspace, args)
        headers = {"x-oauth-scopes": ",".join(sorted(self._workspace.scopes))}
        result = method.run(self._workspace, args)
        return web.json_response({"ok": True, **result}, headers=headers)

    def _fail(self, fault: Fault, request: web.Request, method: Method, args: Json) -> web.Response:
        match fault.kind:
            case "429":
                return _rate_limited(fault.retry_after)
            case "500":
                return web.Response(status=500, text="Internal Server Error")
            case "drop":  # the call takes effect, but its response is lost
                method.run(self._workspace, args)
                if request.transport:
                    request.transport.abort()
                return web.Response()
            case code:
                raise SlackError(code)

    def _refuse(self, name: str, error: SlackError) -> web.Response:
        self.refusals.append((name, str(error)))
        body: Json = {"ok": False, "error": error.code}
        if error.errors:
            body["errors"] = error.errors
        if error.detail:
            body["response_metadata"] = {"messages": [f"[ERROR] {error.detail}"]}
        return web.json_response(body)

    def _authorize(self, name: str, token: str) -> Method:
        if name not in METHODS:
            raise SlackError("unknown_method")
        if token not in (self._workspace.bot_token, self._workspace.app_token):
            raise SlackError("invalid_auth" if token else "not_authed")
        is_app_token = token == self._workspace.app_token
        takes_app_token = name.startswith("apps.connections.")
        if is_app_token != takes_app_token:
            raise SlackError("not_allowed_token_type")
        return METHODS[name]

    def _throttle(self, name: str, method: Method, args: Json) -> int:
        """Takes one call from the method's token bucket. Returns 0, or the seconds until the bucket has one."""
        channel = str(args.get("channel")) if method.per_channel else ""
        capacity = method.burst or method.per_minute
        per_second = method.per_minute / 60
        now = time.monotonic()
        left, counted_at = self._buckets.get((name, channel), (capacity, now))
        left = min(capacity, left + (now - counted_at) * per_second)
        if left < 1:
            self.refusals.append((name, "ratelimited"))
            return math.ceil((1 - left) / per_second)
        self._buckets[name, channel] = (left - 1, now)
        return 0

    def _take_fault(self, name: str, args: Json) -> Fault | None:
        channel = args.get("channel") or args.get("channel_id")
        for fault in self.faults:
            if fault.method == name and fault.channel in (None, channel):
                fault.times -= 1
                self.faults = [each for each in self.faults if each.times > 0]
                return fault
        return None

    async def _upload(self, request: web.Request) -> web.Response:
        file = self._workspace.files.get(request.match_info["file"])
        if file is None or file.completed:
            raise web.HTTPNotFound
        store_content(file, await request.read())
        return web.Response(text=f"OK - {file.info['size']}")

    async def _download(self, request: web.Request) -> web.Response:
        if _bearer(request) != self._workspace.bot_token:
            # As on Slack: a sign-in page, with status 200.
            return web.Response(text="<!DOCTYPE html><title>Sign in</title>Sign in first.", content_type="text/html")
        file = self._workspace.files.get(request.match_info["file"])
        if file is None or file.content is None:
            raise web.HTTPNotFound
        return web.Response(body=file.content, content_type=file.served_as or file.info["mimetype"])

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
    """A call's arguments, from its query and from its JSON or form body."""
    args: Json = {**request.query}
    if request.content_type == "application/json" and await request.text():
        args = {**args, **await request.json()}
    else:
        args.update(await request.post())
    for name in _JSON_ARGUMENTS:
        if isinstance(args.get(name), str):
            args[name] = json.loads(args[name])
    return args


def _bearer(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _rate_limited(seconds: int) -> web.Response:
    return web.json_response({"ok": False, "error": "ratelimited"}, status=429, headers={"Retry-After": str(seconds)})
