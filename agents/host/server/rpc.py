"""The SDK's JSON-RPC endpoint for 1.0 and 0.3, with what it drops or gets wrong put right."""

import json
import uuid
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any

from a2a.server.request_handlers.response_helpers import build_error_response
from a2a.server.routes import create_jsonrpc_routes
from a2a.utils.errors import ContentTypeNotSupportedError, InvalidParamsError
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from threadesk.adapters.runtime import jsontext
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host import bounds, wire
from threadesk.agents.host.server import streaming
from threadesk.agents.host.server.handler import Handler
from threadesk.agents.host.server.tasks import Tasks
from threadesk.config.catalogue import say

MAX_BODY_BYTES = 16 << 20


class _Read(Request):
    """A request whose body has been read within the limits. The SDK gets the mended JSON in place of its own."""

    def __init__(self, request: Request, payload: bytes) -> None:
        super().__init__(request.scope, request.receive)
        self._payload = payload
        try:
            self.parsed = jsontext.loads(payload, wire.MAX_DEPTH)
        except json.JSONDecodeError:
            self.parsed = None

    async def body(self) -> bytes:
        return self._payload

    async def json(self) -> Any:
        return jsontext.loads(self._payload) if self.parsed is None else self.parsed  # the SDK words the error


async def _payload(request: Request) -> bytes | None:
    """None when it is too large."""
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        return None
    payload = bytearray()
    async for chunk in request.stream():
        payload += chunk
        if len(payload) > MAX_BODY_BYTES:
            return None
    return bytes(payload)


def _over_limit(request: Request, status: int, key: str, limit: object) -> Response:
    """Not "invalid request", which makes a client try the other version of A2A."""
    korean = request.headers.get("accept-language", "").startswith("ko")
    refusal = InvalidParamsError(say(f"limits.{key}", "ko" if korean else "en", limit=limit))
    return JSONResponse(build_error_response(None, refusal), status)


def _prepare(method: object, params: Json) -> None:
    if not isinstance(message := params.get("message"), dict):
        return
    if method in ("message/send", "message/stream"):
        message.setdefault("messageId", str(uuid.uuid4()))  # clients from before 0.3 send none
    metadata = params.get("metadata") or {}
    if isinstance(metadata, dict) and (asked := bounds.stated(params, metadata)):
        params["metadata"] = metadata | asked  # the SDK drops keys of `params` that it does not know


async def _with_final(events: AsyncIterable[Json]) -> AsyncIterator[Json]:
    """In 0.3 a pause is final too, since the stream ends there."""
    async for event in events:
        reply = json.loads(event["data"])
        result = reply.get("result", {})
        if result.get("kind") == "status-update" and result["status"]["state"] != "working":
            result["final"] = True
        yield {"data": json.dumps(reply, ensure_ascii=False)}


def endpoint(tasks: Tasks) -> Callable[[Request], Awaitable[Response]]:
    [route] = create_jsonrpc_routes(Handler(tasks), "/", enable_v0_3_compat=True)

    async def rpc(request: Request) -> Response:
        media_type = request.headers.get("content-type", "application/json").partition(";")[0].strip().lower()
        if not media_type.endswith(("/json", "+json")):
            refusal = ContentTypeNotSupportedError("Send the request with Content-Type: application/json.")
            return JSONResponse(build_error_response(None, refusal))
        if (payload := await _payload(request)) is None:
            return _over_limit(request, 413, "too_large", f"{MAX_BODY_BYTES >> 20} MiB")
        try:
            request = _Read(request, payload)
        except jsontext.TooDeep as error:
            return _over_limit(request, 400, "too_deep", error.limit)
        body = request.parsed
        method = body.get("method") if isinstance(body, dict) else None
        if method == "SendStreamingMessage" and request.headers.get("a2a-version") == "1.0":
            with suppress(Exception):  # the SDK meets the same error, and words it
                return await streaming.stream(tasks, request.user.username, body)
        if method and isinstance(body.get("params"), dict):
            _prepare(method, body["params"])
        response: Any = await route.endpoint(request)
        if method in ("message/stream", "tasks/resubscribe") and hasattr(response, "body_iterator"):
            response.body_iterator = _with_final(response.body_iterator)
        return response  # type: ignore[no-any-return]

    return rpc
