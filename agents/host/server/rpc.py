"""The SDK's JSON-RPC endpoint for 1.0 and 0.3, with what it drops or gets wrong put right."""

import json
import logging
import uuid
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable
from typing import Any

from a2a.server.request_handlers.response_helpers import build_error_response
from a2a.server.routes import create_jsonrpc_routes
from a2a.utils.errors import ContentTypeNotSupportedError, InternalError, InvalidParamsError
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from threadesk.adapters.runtime import jsontext
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host import bounds, wire
from threadesk.agents.host.server import streaming
from threadesk.agents.host.server.handler import Handler
from threadesk.agents.host.server.tasks import Tasks
from threadesk.config.catalogue import say

log = logging.getLogger(__name__)

MAX_BODY_BYTES = 16 << 20


class _ParsedRequest(Request):
    """A request whose body has been read within the limits. The SDK gets the sanitized JSON in place of its own."""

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
        if self.parsed is None:
            return jsontext.loads(self._payload)  # raises again, and the SDK words the error
        return self.parsed


async def _read_body(request: Request) -> bytes | None:
    """The request's body, or None when it is too large."""
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        return None
    payload = bytearray()
    async for chunk in request.stream():
        payload += chunk
        if len(payload) > MAX_BODY_BYTES:
            return None
    return bytes(payload)


def _over_limit(request: Request, status: int, key: str, limit: object) -> Response:
    """Refuses a request that passes a limit. "Invalid request" would make a client try the other version of A2A."""
    korean = request.headers.get("accept-language", "").startswith("ko")
    refusal = InvalidParamsError(say(f"limits.{key}", "ko" if korean else "en", limit=limit))
    return JSONResponse(build_error_response(None, refusal), status)


def _is_json(request: Request) -> bool:
    content_type = request.headers.get("content-type", "application/json")
    media_type = content_type.partition(";")[0].strip().lower()
    return media_type.endswith(("/json", "+json"))


def _adapt_params(method: object, params: object) -> None:
    """Changes a send's parameters in place, so that the SDK neither refuses nor drops what callers really send."""
    if not isinstance(params, dict):
        return
    message = params.get("message")
    if not isinstance(message, dict):
        return
    if method in ("message/send", "message/stream"):
        message.setdefault("messageId", str(uuid.uuid4()))  # clients from before 0.3 send none
    metadata = params.get("metadata") or {}
    if not isinstance(metadata, dict):
        return
    stated = bounds.stated(params, metadata)
    if stated:
        params["metadata"] = metadata | stated  # the SDK drops keys of `params` that it does not know


async def _with_final(events: AsyncIterable[Json]) -> AsyncIterator[Json]:
    """Marks a pause in a 0.3 stream as final, since the stream ends there."""
    async for event in events:
        reply = json.loads(event["data"])
        result = reply.get("result", {})
        if result.get("kind") == "status-update" and result["status"]["state"] != "working":
            result["final"] = True
        yield {"data": json.dumps(reply, ensure_ascii=False)}


def endpoint(tasks: Tasks) -> Callable[[Request], Awaitable[Response]]:
    """The function that answers an agent's JSON-RPC requests."""
    [sdk_route] = create_jsonrpc_routes(Handler(tasks), "/", enable_v0_3_compat=True)

    async def dispatch(request: _ParsedRequest) -> Response:
        call = request.parsed if isinstance(request.parsed, dict) else {}
        method = call.get("method")
        if method == "SendStreamingMessage" and request.headers.get("a2a-version") == "1.0":
            try:
                stream = await streaming.try_stream(tasks, request.user.username, call)
            except tasks.store.db.outages:
                log.exception("A message could not be stored")
                outage = InternalError("The agent's database is not available. Send the message again.")
                return JSONResponse(build_error_response(call["id"], outage))
            if stream:
                return stream
        if method:
            _adapt_params(method, call.get("params"))
        response: Response = await sdk_route.endpoint(request)
        if method in ("message/stream", "tasks/resubscribe") and hasattr(response, "body_iterator"):
            response.body_iterator = _with_final(response.body_iterator)
        return response

    async def rpc(request: Request) -> Response:
        if not _is_json(request):
            refusal = ContentTypeNotSupportedError("Send the request with Content-Type: application/json.")
            return JSONResponse(build_error_response(None, refusal))
        payload = await _read_body(request)
        if payload is None:
            return _over_limit(request, 413, "too_large", f"{MAX_BODY_BYTES >> 20} MiB")
        try:
            parsed_request = _ParsedRequest(request, payload)
        except jsontext.TooDeep as error:
            return _over_limit(request, 400, "too_deep", error.limit)
        return await dispatch(parsed_request)

    return rpc
