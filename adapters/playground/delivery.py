"""Carries events, commands and clicks to the app, by Socket Mode or signed HTTP, and waits for the ack."""

import asyncio
import contextlib
import json
import secrets
import uuid
from typing import Any
from urllib.parse import urlencode

import aiohttp
from aiohttp import web
from slack_sdk.signature import SignatureVerifier

from threadesk.adapters.playground.changes import Changes
from threadesk.adapters.playground.model import APP
from threadesk.adapters.runtime.jsontext import Json

MAX_CONNECTIONS = 10


class NotAcknowledged(Exception):
    """The app did not ack. The reason is one of Slack's retry reasons."""

    def __init__(self, reason: str, *, final: bool = False) -> None:
        super().__init__(f"The app did not acknowledge ({reason})")
        self.reason = reason
        self.final = final  # the app asked for no retry


class Delivery:
    """The way to the app: `events_url` when it is set, or else the open sockets in turn."""

    def __init__(self, changes: Changes) -> None:
        self.events_url: str | None = None
        self.signing_secret = secrets.token_hex(16)
        self.ack_timeout = 3.0
        self.connect_timeout = 15.0
        self.retry_delays: tuple[float, ...] = (0, 1, 5)  # Slack's schedule, with seconds for minutes
        self.tickets: set[str] = set()
        # Each connection's awaited acks, by envelope id. An ack is None if the connection closed first.
        self.sockets: dict[web.WebSocketResponse, dict[str, asyncio.Future[Json | None]]] = {}
        self._changes = changes
        self._turn = 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._session: aiohttp.ClientSession | None = None

    async def send(self, kind: str, payload: Json) -> Json:
        """Delivers a payload, and returns the ack's body. Only events are retried."""
        delays = self.retry_delays if kind == "events_api" else ()
        reason = ""
        for attempt, delay in enumerate(delays):
            try:
                return await self._attempt(kind, payload, attempt, reason)
            except NotAcknowledged as failure:
                if failure.final:
                    raise
                reason = failure.reason
            await asyncio.sleep(delay)
        return await self._attempt(kind, payload, len(delays), reason)

    def emit(self, payload: Json) -> asyncio.Task[None]:
        """Sends an event in the background; like Slack, gives up silently."""

        async def run() -> None:
            with contextlib.suppress(NotAcknowledged):
                await self.send("events_api", payload)

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _attempt(self, kind: str, payload: Json, attempt: int, reason: str) -> Json:
        try:
            await self._changes.until(lambda: self.events_url or self.sockets, self.connect_timeout)
        except TimeoutError:
            raise NotAcknowledged("connection_failed") from None
        if self.events_url:
            return await self._post(self.events_url, kind, payload, attempt, reason)
        envelope = {"type": kind, "payload": payload, "accepts_response_payload": kind != "events_api"}
        if kind == "events_api":
            envelope |= {"retry_attempt": attempt, "retry_reason": reason}
        return await self._push(envelope)

    async def _post(self, url: str, kind: str, payload: Json, attempt: int, reason: str) -> Json:
        body, content_type = _http_body(kind, payload)
        headers = {"Content-Type": content_type, **self._signature_headers(body)}
        if attempt:
            headers |= {"X-Slack-Retry-Num": str(attempt), "X-Slack-Retry-Reason": reason}
        if self._session is None:
            self._session = aiohttp.ClientSession()
        try:
            async with asyncio.timeout(self.ack_timeout), self._session.post(url, data=body, headers=headers) as reply:
                if reply.status >= 300:
                    raise NotAcknowledged("http_error", final=reply.headers.get("X-Slack-No-Retry") == "1")
                text = await reply.text()
        except TimeoutError:
            raise NotAcknowledged("http_timeout") from None
        except aiohttp.ClientError:
            raise NotAcknowledged("connection_failed") from None
        if text and reply.content_type == "application/json":
            return _ack_body(json.loads(text))
        return _ack_body(text)

    def _signature_headers(self, body: str) -> dict[str, str]:
        verifier = SignatureVerifier(self.signing_secret)
        now = str(int(verifier.clock.now()))
        signature = verifier.generate_signature(timestamp=now, body=body)
        return {"X-Slack-Request-Timestamp": now, "X-Slack-Signature": signature or ""}

    async def _push(self, envelope: Json) -> Json:
        """Sends an envelope on the next socket, and returns the ack's body."""
        self._turn += 1
        socket, waiting = list(self.sockets.items())[self._turn % len(self.sockets)]
        envelope_id = str(uuid.uuid4())
        waiting[envelope_id] = asyncio.Future()
        try:
            async with asyncio.timeout(self.ack_timeout):
                await socket.send_json({"envelope_id": envelope_id, **envelope})
                body = await waiting[envelope_id]
        except (TimeoutError, ConnectionError):
            body = None
        finally:
            del waiting[envelope_id]
        if body is None:
            raise NotAcknowledged("timeout")
        return body

    async def serve_socket(self, request: web.Request) -> web.StreamResponse:
        """Serves one Socket Mode connection, and passes each ack to the delivery that waits for it."""
        ticket = request.query.get("ticket", "")
        if ticket not in self.tickets:
            raise web.HTTPUnauthorized(text="Get a fresh URL from apps.connections.open.")
        self.tickets.remove(ticket)
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        if len(self.sockets) >= MAX_CONNECTIONS:
            await socket.send_json({"type": "disconnect", "reason": "too_many_websockets"})
            return socket
        hello = {"type": "hello", "num_connections": len(self.sockets) + 1, "connection_info": {"app_id": APP}}
        await socket.send_json(hello)
        waiting: dict[str, asyncio.Future[Json | None]] = {}
        self.sockets[socket] = waiting
        self._changes.notify()
        try:
            async for frame in socket:
                if frame.type is not aiohttp.WSMsgType.TEXT:
                    continue
                reply = frame.json()
                ack = waiting.get(reply.get("envelope_id"))
                if ack and not ack.done():
                    ack.set_result(_ack_body(reply.get("payload")))
        finally:
            self.sockets.pop(socket, None)
            for ack in waiting.values():
                if not ack.done():
                    ack.set_result(None)
            self._changes.notify()
        return socket

    async def disconnect(self, reason: str) -> None:
        """Tells every client to reconnect, and sends nothing more on the old sockets."""
        sockets = self.sockets
        self.sockets = {}
        for socket in sockets:
            with contextlib.suppress(ConnectionError):
                await socket.send_json({"type": "disconnect", "reason": reason})

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, *(socket.close() for socket in self.sockets), return_exceptions=True)
        if self._session:
            await self._session.close()


def _http_body(kind: str, payload: Json) -> tuple[str, str]:
    """The request's body and its content type."""
    if kind == "events_api":
        return json.dumps(payload), "application/json"
    form = payload if kind == "slash_commands" else {"payload": json.dumps(payload)}
    return urlencode(form), "application/x-www-form-urlencoded"


def _ack_body(body: Any) -> Json:
    if isinstance(body, dict):
        return body
    return {"text": body} if body else {}
