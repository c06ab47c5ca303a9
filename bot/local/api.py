"""The routes. Whoever holds the token acts as the user `local:<login name>`, under the same policy as anyone.

    GET  /api/me                       {user, agents, all_agents, most_files, most_bytes}
    GET  /api/runs?limit&before        the runs of every console, newest first; `before` is a run's `created`
    GET  /api/search?text&state&agent  {runs, next}: those that match. One call reads only so many runs, so while there
                                       is a `next`, {before, before_id}, add it to the query for older ones
    GET  /api/inbox                    {runs, has_more}: those that wait on this person, soonest deadline first
    GET  /api/runs/{id or its start}   {run, rows}
    GET  /api/threads/{id}/events      SSE: one row an event, with its `seq` as the id; takes Last-Event-ID
    GET  /api/threads/{id}/queue       the replies that wait there: [{key, run, user, at, text, files}]
    POST /api/messages                 {key, text, thread?, typed_at?, files?} -> the run, or {reply} for a word such
                                       as "help". A file is {name, media_type, content}, in base64.
                                       A repeated key does nothing new.
                                       With `thread` it is a reply: an answer, a queued reply or a follow-up
    POST /api/prompts/{id}             {hash, approved?, text?, values?} as in Answer, or {hash, secret},
                                       or {hash, form, values} for one of the card's forms,
                                       or {hash: the card's early_hash, use_early: true}
    POST /api/runs/{id}/stop
    POST /api/runs/{id}/retry          {trouble}
    GET  /api/files/{id}

A refusal is 409 {error, problems}, where `problems` are by field name; `?language=ko` words it in Korean.
A malformed body is 400, one that is too large 413, and a database that cannot be used 503, each with {error}.
"""

import asyncio
import json
import logging
import secrets
from contextlib import suppress

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from threadesk.adapters.runtime import jsontext
from threadesk.bot.core import uploads
from threadesk.bot.core.desk import Desk
from threadesk.bot.core.intake.addressing import addresses_someone
from threadesk.bot.core.search import Wanted, search
from threadesk.bot.local import controls
from threadesk.bot.local.people import LOCAL
from threadesk.bot.local.rows import ThreadReader, files_json, rows_of, run_json
from threadesk.bot.local.wording import written
from threadesk.bot.model.content import Answer, Entries
from threadesk.bot.model.errors import InvalidAnswer, Refusal
from threadesk.bot.model.requests import Attachment, Audience, Place, Request, StorableText
from threadesk.bot.present.sentences import Sentence
from threadesk.config.catalogue import Language, say

log = logging.getLogger(__name__)

PING = 15
MAX_BODY_BYTES = 4 << 20
_PREVIEW_LENGTH = 200
_INBOX_LENGTH = 99
# The shared sentences speak of a reply that already stands in a thread. Here it has not been sent.
_LOCAL_REFUSALS = {"use_the_buttons": "web.card_first", "secret_in_thread": "web.secret_first"}


class _Upload(BaseModel, extra="forbid"):
    name: StorableText = Field(min_length=1, max_length=255)
    media_type: str = Field(default="", pattern=r"^[ -~]{0,255}$")
    content: Base64Bytes = Field(repr=False)

    def as_attachment(self) -> Attachment:
        media_type = self.media_type or "application/octet-stream"
        return Attachment(
            id=secrets.token_hex(16), name=self.name, media_type=media_type, size=len(self.content), url=""
        )


class _Message(BaseModel, extra="forbid"):
    key: str = Field(pattern=r"^[\w-]{8,64}$")
    text: str
    thread: str | None = None
    typed_at: float | None = Field(default=None, allow_inf_nan=False)  # when the person began to write it
    files: list[_Upload] = []


class _Decision(BaseModel, extra="forbid", strict=True):
    hash: str
    text: str = ""
    approved: bool | None = None
    values: Entries = {}
    form: str = ""
    use_early: bool = False
    secret: str = Field(default="", repr=False)


class _Retry(BaseModel):
    trouble: int = Field(ge=0, lt=2**31)


class _Page(BaseModel):
    limit: int = Field(default=50, gt=0, le=1000)
    before: float = Field(default=1e18, allow_inf_nan=False)


class _Search(_Page):
    before_id: str = Field(default="", pattern=r"^[0-9a-f]*$")
    text: str = Field(default="", max_length=200)
    state: str = ""
    agent: str = ""


def _language(request: web.Request) -> Language:
    return "ko" if request.query.get("language") == "ko" else "en"


def _error(status: int, text: str, **more: object) -> web.Response:
    return web.json_response({"error": text, **more}, status=status)


def _is_from_page(request: web.Request) -> bool:
    return request.query.get("view") == "page"


async def _body[T: BaseModel](request: web.Request, model: type[T]) -> T:
    return model.model_validate(jsontext.loads(await request.read()))


def refusals(desk: Desk) -> Middleware:
    """Turns what a handler raises into the API's errors."""

    @web.middleware
    async def refuse(request: web.Request, handler: Handler) -> web.StreamResponse:
        language = _language(request)
        try:
            return await handler(request)
        except Refusal as refusal:
            refusal.say = _LOCAL_REFUSALS.get(refusal.say, refusal.say)
            text = written(Sentence.of(refusal), language, for_page=_is_from_page(request))
            return _error(409, text, problems=refusal.problems if isinstance(refusal, InvalidAnswer) else {})
        except ValidationError as error:  # without the input, which may be a secret
            problems = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
            return _error(400, "; ".join(problems))
        except json.JSONDecodeError:
            return _error(400, say("limits.not_json", language))
        except jsontext.TooDeep as error:
            return _error(400, say("limits.too_deep", language, limit=error.limit))
        except web.HTTPRequestEntityTooLarge:
            return _error(413, say("limits.too_large", language, limit=f"{MAX_BODY_BYTES >> 20} MiB"))
        except desk.outages as error:
            log.error("a local request met a database error (%s)", type(error).__name__)
            return _error(503, say("limits.no_database", language))

    return refuse


class Api:
    def __init__(self, desk: Desk, user: str) -> None:
        self._desk = desk
        self._user = user

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/me", self._me),
            web.get("/api/runs", self._runs),
            web.get("/api/search", self._search),
            web.get("/api/inbox", self._inbox),
            web.get("/api/threads/{id}/queue", self._queue),
            web.get("/api/runs/{id:[0-9a-f]+}", self._run),
            web.get("/api/threads/{id}/events", self._events),
            web.get("/api/files/{id}", self._file),
            web.post("/api/messages", self._message),
            web.post("/api/prompts/{id}", self._decide),
            web.post("/api/runs/{id}/stop", self._stop),
            web.post("/api/runs/{id}/retry", self._retry),
        ]

    async def _me(self, _: web.Request) -> web.Response:
        config = self._desk.config
        names = {agent.name for agent in config.agents} | {caller.name for caller in config.callers}
        return web.json_response(
            {
                "user": self._user,
                "agents": config.agents_in(LOCAL),
                "all_agents": sorted(names),
                "most_files": uploads.MAX_FILES,
                "most_bytes": uploads.most_bytes(config.files),
            }
        )

    async def _runs(self, request: web.Request) -> web.Response:
        page = _Page.model_validate(dict(request.query))
        return web.json_response(
            [run_json(run, _PREVIEW_LENGTH) for run in await self._desk.queries.recent_runs(page.before, page.limit)]
        )

    async def _search(self, request: web.Request) -> web.Response:
        asked = _Search.model_validate(dict(request.query))
        wanted = Wanted(asked.text, asked.state, asked.agent)
        found = await search(self._desk.queries, wanted, (asked.before, asked.before_id), asked.limit)
        following = dict(zip(("before", "before_id"), found.cursor, strict=True)) if found.cursor else None
        return web.json_response({"runs": [run_json(run, _PREVIEW_LENGTH) for run in found.runs], "next": following})

    async def _inbox(self, _: web.Request) -> web.Response:
        inbox = await self._desk.inbox_of(self._user, _INBOX_LENGTH + 1)
        runs = [run_json(run, _PREVIEW_LENGTH) for run, _prompt in inbox.waiting]
        return web.json_response({"runs": runs[:_INBOX_LENGTH], "has_more": len(runs) > _INBOX_LENGTH})

    async def _queue(self, request: web.Request) -> web.Response:
        replies = []
        for run_id, reply in await self._desk.queries.queued_in(request.match_info["id"]):
            said = {"user": reply.request.user, "text": reply.request.text, "files": files_json(reply.request)}
            replies.append({"key": reply.key, "run": run_id, "at": reply.at, **said})
        return web.json_response(replies)

    async def _run(self, request: web.Request) -> web.Response:
        runs = await self._desk.queries.runs_with_prefix(request.match_info["id"])
        if len(runs) != 1:
            return _error(404, "Several runs begin with that id." if runs else "There is no such run.")
        rows = await rows_of(self._desk, self._user, runs[0])
        return web.json_response({"run": run_json(runs[0]), "rows": rows})

    async def _events(self, request: web.Request) -> web.StreamResponse:
        thread_id = request.match_info["id"]
        last_seen = request.headers.get("Last-Event-ID", "")
        after = int(last_seen) if last_seen.isdecimal() and len(last_seen) < 10 else 0
        reader = ThreadReader(self._desk, self._user, thread_id, after, for_page=_is_from_page(request))
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        with self._desk.watch_thread(thread_id) as changed, suppress(ConnectionError):
            while True:
                changed.clear()
                try:
                    rows = await reader.new_rows()
                except self._desk.outages:
                    await asyncio.sleep(1)  # the client comes back at once, and resumes from its last row
                    break
                events = "".join(f"id: {row['seq']}\ndata: {json.dumps(row)}\n\n" for row in rows)
                await response.write((events or ": still here\n\n").encode())
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), PING)
        return response

    async def _file(self, request: web.Request) -> web.Response:
        return web.Response(body=await self._desk.queries.file(request.match_info["id"]))

    async def _message(self, request: web.Request) -> web.Response:
        message = await _body(request, _Message)
        place = Place(LOCAL, LOCAL, message.thread.removeprefix(f"{LOCAL}:") if message.thread else message.key)
        if message.thread and not await self._desk.queries.thread_at(place):
            raise Refusal("reply_elsewhere")
        files = tuple(upload.as_attachment() for upload in message.files)
        typed = Request(user=self._user, text=message.text.strip(), files=files, typed_at=message.typed_at)
        reply = await controls.reply_to(self._desk, place, typed, _language(request))
        if reply:
            return web.json_response({"reply": reply})
        audience: Audience = "aside" if addresses_someone(typed.text, self._desk.config) else "bot"
        contents = [upload.content for upload in message.files]
        run = await self._desk.receive(f"{LOCAL}:{message.key}", place, typed, audience, contents)
        if run is None:  # a repeat
            thread = await self._desk.queries.thread_at(place)
            run = await self._desk.queries.latest_run(thread.id, self._user) if thread else None
        return web.json_response(run_json(run)) if run else _error(404, "There is no such run.")

    async def _decide(self, request: web.Request) -> web.Response:
        given = await _body(request, _Decision)
        prompt_id = request.match_info["id"]
        if given.secret:
            await self._desk.provide_secret(prompt_id, given.hash, self._user, given.secret)
        elif given.use_early:
            await self._desk.use_early_words(prompt_id, given.hash, self._user)
        elif given.form:
            await self._desk.submit_form(prompt_id, given.hash, self._user, given.form, given.values)
        else:
            answer = Answer(text=given.text.strip(), approved=given.approved, values=given.values)
            await self._desk.decide(prompt_id, given.hash, self._user, answer)
        return web.json_response({})

    async def _stop(self, request: web.Request) -> web.Response:
        await self._desk.stop(request.match_info["id"], self._user)
        return web.json_response({})

    async def _retry(self, request: web.Request) -> web.Response:
        trouble = (await _body(request, _Retry)).trouble
        await self._desk.retry(request.match_info["id"], trouble, self._user)
        return web.json_response({})
