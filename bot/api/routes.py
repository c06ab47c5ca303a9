"""Serves the callers' API: knows each by its token, and passes what it asks to the desk."""

import asyncio
import hmac
import re
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

from aiohttp import web
from pydantic import ValidationError

from threadesk.adapters.runtime import jsontext
from threadesk.bot.api.description import MAX_WAIT_SECONDS, MAX_WAITING, REQUEST, REQUESTS, description
from threadesk.bot.core.desk import Desk
from threadesk.bot.model.callers import CallerError, CallerRequest, Outcome
from threadesk.config.callers import CallerConfig
from threadesk.config.names import LOCAL

_STATUS_OF = {"invalid": 400, "not_found": 404, "key_reused": 409, "question_open": 409, "over_limit": 429}
_RETRY_SECONDS = 10
_ID = re.compile("[0-9a-f]{16}")

type _Handler = Callable[[web.Request, CallerConfig], Awaitable[Outcome]]


class CallersApi:
    """`tokens` are by caller. `chat_console` is the console of every channel but the local one."""

    def __init__(self, desk: Desk, tokens: dict[str, bytes], chat_console: str) -> None:
        self._desk = desk
        self._tokens = tokens
        self._chat_console = chat_console
        self._waiting: Counter[str] = Counter()  # long polls, by caller
        self._waits: set[asyncio.Task[None]] = set()

    def add_to(self, app: web.Application) -> None:
        app.router.add_get("/v1/openapi.json", _describe)
        app.router.add_post(REQUESTS, partial(self._serve, self._create))
        app.router.add_get(REQUEST, partial(self._serve, self._get), allow_head=False)
        app.router.add_delete(REQUEST, partial(self._serve, self._withdraw))
        app.on_shutdown.append(self._end_waits)

    async def _serve(self, handler: _Handler, request: web.Request) -> web.Response:
        caller = self._identify(request)
        if caller is None:
            message = "Send a caller's token as `Authorization: Bearer <token>`."
            return _error(401, "unauthorized", message, {"WWW-Authenticate": "Bearer"})
        try:
            outcome = await handler(request, caller)
        except CallerError as error:
            headers = {"Retry-After": str(_RETRY_SECONDS)} if error.code == "over_limit" else {}
            return _error(_STATUS_OF[error.code], error.code, str(error), headers)
        except web.HTTPRequestEntityTooLarge:
            return _error(413, "too_large", f"A request may have {request.client_max_size:,} bytes, files included.")
        except self._desk.outages:
            return _error(503, "unavailable", "The database does not answer. Try again.")
        return web.json_response(text=outcome.model_dump_json(), headers={"Cache-Control": "no-store"})

    def _identify(self, request: web.Request) -> CallerConfig | None:
        scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
        given = credentials.strip().encode(errors="replace")
        names = [name for name, token in self._tokens.items() if hmac.compare_digest(token, given)]
        return self._desk.config.caller(names[0]) if names and scheme.lower() == "bearer" else None

    async def _create(self, request: web.Request, caller: CallerConfig) -> Outcome:
        seconds = _seconds_to_wait(request)
        asked = _parse(await request.read())
        self._refuse_tokens_in(asked)
        console = LOCAL if caller.channel == LOCAL else self._chat_console
        request_id = await self._desk.callers.ask(caller, asked, console)
        return await self._outcome(request, caller, request_id, seconds)

    async def _get(self, request: web.Request, caller: CallerConfig) -> Outcome:
        return await self._outcome(request, caller, _request_id(request), _seconds_to_wait(request))

    async def _withdraw(self, request: web.Request, caller: CallerConfig) -> Outcome:
        return await self._desk.callers.withdraw(caller, _request_id(request))

    async def _outcome(self, request: web.Request, caller: CallerConfig, request_id: str, seconds: float) -> Outcome:
        if seconds:
            await self._wait(caller, request_id, seconds)
        if request.transport is None or request.transport.is_closing():
            raise web.HTTPRequestTimeout  # an approval must not count as collected by a program that has gone
        return await self._desk.callers.collect(caller, request_id)

    async def _wait(self, caller: CallerConfig, request_id: str, seconds: float) -> None:
        if self._waiting[caller.name] >= MAX_WAITING:
            raise CallerError("over_limit", f"{caller.name} may have {MAX_WAITING} calls waiting at a time.")
        wait = asyncio.create_task(self._desk.callers.wait_for_decision(caller, request_id, seconds))
        self._waiting[caller.name] += 1
        self._waits.add(wait)
        try:
            await asyncio.wait([wait])
        finally:
            wait.cancel()
            self._waiting[caller.name] -= 1
            self._waits.discard(wait)
        if not wait.cancelled():
            wait.result()

    async def _end_waits(self, _app: web.Application) -> None:
        """Answers each long poll at a shutdown, so that its client comes back to the next process."""
        for wait in self._waits:
            wait.cancel()

    def _refuse_tokens_in(self, asked: CallerRequest) -> None:
        """A token gets there easily, as in a dump of a job's environment, and would then be stored and posted."""
        texts = [asked.model_dump_json().encode(), *(file.content for file in asked.files)]
        if any(token in text for token in self._tokens.values() for text in texts):
            raise CallerError("invalid", "The request holds a caller's token. Leave that out.")


async def _describe(_request: web.Request) -> web.Response:
    return web.json_response(description())


def _parse(body: bytes) -> CallerRequest:
    try:
        return CallerRequest.model_validate(jsontext.loads(body))
    except ValidationError as error:
        problems = [
            ": ".join(filter(None, (".".join(map(str, each["loc"])), each["msg"].removeprefix("Value error, "))))
            for each in error.errors()[:10]
        ]
        raise CallerError("invalid", "; ".join(problems)[:2000]) from None
    except ValueError as error:
        raise CallerError("invalid", f"The body is not JSON that can be read: {error}") from None


def _request_id(request: web.Request) -> str:
    request_id = request.match_info["id"]
    if not _ID.fullmatch(request_id):
        raise CallerError("not_found", "That is not a request's id. Use the `id` of an outcome, not its key.")
    return request_id


def _seconds_to_wait(request: web.Request) -> float:
    try:
        seconds = float(request.query.get("wait", 0))
    except ValueError:
        seconds = -1
    if not 0 <= seconds <= MAX_WAIT_SECONDS:
        raise CallerError("invalid", f"wait: must be a number of seconds from 0 to {MAX_WAIT_SECONDS}")
    return seconds


def _error(status: int, code: str, message: str, headers: dict[str, str] | None = None) -> web.Response:
    return web.json_response({"error": code, "message": message}, status=status, headers=headers)
