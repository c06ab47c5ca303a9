"""Slack's Web API: paced, with each failure sorted by what may be done about it.

It does without the SDK's client, whose own retry sends a post twice when its response is lost.
"""

import asyncio
import itertools
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import cache
from urllib.parse import urlencode

import aiohttp
import orjson
from prometheus_client import Counter
from slack_sdk.proxy_env_variable_loader import load_http_proxy_from_env
from yarl import URL

from threadesk.adapters.jobs.errors import Unreachable
from threadesk.adapters.runtime import jsontext
from threadesk.adapters.runtime.jsontext import Json
from threadesk.adapters.runtime.metrics import REGISTRY
from threadesk.bot.slack.client.pacing import POST, Pacer

log = logging.getLogger(__name__)

SHARE_WAITS = (0, 0.25, 0.5, 1, 2)  # seconds before each look at whether an upload is in its thread
_UPLOAD_TIMEOUT = aiohttp.ClientTimeout(total=300, sock_connect=30)
_POSTS_AT_ONCE = 64  # of the session's 100 connections; the rest stay free for what a person waits on
_LONGEST_EXPLANATION = 500  # characters
_JSON = "application/json;charset=utf-8"
_FORM = "application/x-www-form-urlencoded"
# After these, Slack says, part of the call may have succeeded.
_UNCLEAR_CODES = frozenset({"fatal_error", "internal_error", "request_timeout", "service_unavailable"})
# Refusals that concern the channel or the thread, whatever the message.
BAD_PLACE = frozenset(
    {
        "access_denied",
        "cannot_reply_to_message",
        "channel_not_found",
        "ekm_access_denied",
        "is_archived",
        "is_inactive",
        "messages_tab_disabled",
        "not_in_channel",
        "restricted_action",
        "restricted_action_non_threadable_channel",
        "restricted_action_read_only_channel",
        "restricted_action_thread_locked",
        "restricted_action_thread_only_channel",
        "thread_not_found",
    }
)
# Refusals of the token itself, whatever the call.
BAD_TOKEN = frozenset({"account_inactive", "invalid_auth", "not_authed", "token_expired", "token_revoked"})
_CALLS = Counter("threadesk_slack_calls_total", "Calls to Slack's Web API.", ["method"], registry=REGISTRY)
_RATE_LIMITED = Counter(
    "threadesk_slack_rate_limited_total", "Calls that Slack answered with 429.", ["method"], registry=REGISTRY
)


class SlackRefused(Exception):
    """The call had no effect, for the reason `code`."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


class SlackUnclear(Exception):
    """The call may have had its effect."""


class SlackUnreachable(SlackUnclear, Unreachable):
    """No answer came at all, which may be the fault of this machine's network."""


class SlackBusy(Exception):
    """The call had no effect, and there is no room for it for `seconds`."""

    def __init__(self, method: str, seconds: float) -> None:
        super().__init__(f"{method}: rate limited")
        self.method = method
        self.seconds = seconds


@cache
def _call_counter(method: str) -> Counter:
    _RATE_LIMITED.labels(method)  # begins at zero, so that the first 429 shows as a rise
    return _CALLS.labels(method)


def _encode(args: Json) -> tuple[str, bytes]:
    """The content type and the body of a call. Only the methods that write take JSON, and only they nest arguments."""
    given = {name: value for name, value in args.items() if value is not None}
    if any(isinstance(value, list | dict) for value in given.values()):
        return _JSON, orjson.dumps(given)
    return _FORM, urlencode(given).encode()


def _decode(payload: bytes) -> Json:
    """Slack's answer. Empty for any other body, such as a proxy's error page."""
    try:
        return dict(jsontext.loads(payload))
    except (ValueError, TypeError):
        return {}


def _explanation(answer: Json) -> str:
    """What Slack says beside an error's code. It is the only clue to which block or argument was wrong."""
    parts = [str(message) for message in (answer.get("response_metadata") or {}).get("messages", ())]
    parts += [f"{key}: {answer[key]}" for key in ("needed", "warning") if answer.get(key)]
    return "; ".join(parts)[:_LONGEST_EXPLANATION]


class SlackApi:
    """Calls Slack as the bot. A failure is a SlackRefused, a SlackUnclear or a SlackBusy."""

    def __init__(self, token: str, url: str, session: aiohttp.ClientSession) -> None:
        self.url = URL(url)
        self.session = session
        self.pacer = Pacer()
        self.credentials = {"Authorization": f"Bearer {token}"}
        self.proxy = load_http_proxy_from_env()
        self.scopes: str | None = None  # as Slack last stated them
        self.token_refusal: str | None = None  # its code, for as long as Slack refuses the token
        self.token_healings = 0  # how often such a time has ended
        self.refused_blocks: dict[str, float] = {}  # by kind: until when it is done without
        self.labels: dict[str, tuple[str, float]] = {}  # by id: its name, and until when that counts
        self._warnings_logged: set[tuple[str, str]] = set()
        self._posting = asyncio.Semaphore(_POSTS_AT_ONCE)
        self._url_of = cache(self.url.joinpath)

    async def call(self, method: str, **args: object) -> Json:
        """Calls a method, and waits out each 429."""
        while True:
            await self.pacer.turn(method, str(args.get("channel", "")))
            answer = await self._attempt(method, args)
            if answer is not None:
                return answer

    async def post(self, rank: float, ready: Callable[[], Awaitable[None]], /, **args: object) -> Json:
        """Posts a message, which waits its turn in the channel by `rank`. `ready` is awaited just before each try."""
        while True:
            await self.pacer.turn(POST, str(args["channel"]), rank)
            async with self._posting:
                await ready()
                answer = await self._attempt(POST, args)
            if answer is not None:
                return answer

    async def offer(self, method: str, per_minute: int | None = None, /, **args: object) -> Json:
        """Makes a call that can be done without. Raises SlackBusy rather than wait, or exceed `per_minute`."""
        wait = self.pacer.take(method, per_minute)
        if wait:
            raise SlackBusy(method, wait)
        answer = await self._attempt(method, args)
        if answer is None:
            raise SlackBusy(method, self.pacer.wait(method))
        return answer

    async def _attempt(self, method: str, args: Json) -> Json | None:
        """Sends the call once. Returns Slack's answer, or None after a 429."""
        _call_counter(method).inc()
        content_type, body = _encode(args)
        headers = self.credentials | {"Content-Type": content_type}
        try:
            response = await self.session.post(
                self._url_of(method), data=body, headers=headers, proxy=self.proxy, allow_redirects=False
            )
            payload = await response.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise SlackUnreachable(f"{method}: {type(error).__name__}") from None  # the error holds the token
        answer = _decode(payload)
        if response.status == 200 and answer.get("ok"):
            self.scopes = response.headers.get("x-oauth-scopes")
            self._note_success(method, answer)
            return answer
        code = answer.get("error")
        if response.status == 429 or code in ("ratelimited", "rate_limited"):
            _RATE_LIMITED.labels(method).inc()
            retry_after = float(response.headers.get("Retry-After", 1))
            self.pacer.hold(method, str(args.get("channel", "")), retry_after)
            return None
        self._note_failure(method, answer)
        if response.status >= 500 or code is None or code in _UNCLEAR_CODES:
            raise SlackUnclear(f"{method}: {code or response.status}")
        raise SlackRefused(code)

    def _note_success(self, method: str, answer: Json) -> None:
        if self.token_refusal:
            log.info("Slack takes the token again")
            self.token_refusal = None
            self.token_healings += 1
        warning = answer.get("warning")
        if warning and (method, warning) not in self._warnings_logged:
            self._warnings_logged.add((method, warning))
            log.warning("Slack took %s with a warning: %s", method, _explanation(answer))

    def _note_failure(self, method: str, answer: Json) -> None:
        code = answer.get("error")
        if code in BAD_TOKEN:
            self.token_refusal = code
        explanation = _explanation(answer)
        if explanation:
            log.warning("Slack answered %s with %s: %s", method, code, explanation)

    async def listed(
        self, method: str, key: str, most_pages: int | None = None, /, **args: object
    ) -> AsyncIterator[Json]:
        """The items under `key`, from every page of a method's answer, or from the first `most_pages`."""
        cursor = None
        for number in itertools.count(1):
            page = await self.call(method, cursor=cursor, **args)
            for item in page[key]:
                yield item
            cursor = page.get("response_metadata", {}).get("next_cursor")
            if not cursor or number == most_pages:
                return

    def messages(self, channel: str, root: str | None, oldest: float) -> AsyncIterator[Json]:
        """A thread's messages, or the channel's when there is no root."""
        method = "conversations.replies" if root else "conversations.history"
        return self.listed(
            method, "messages", channel=channel, ts=root, oldest=f"{oldest:.6f}", include_all_metadata=1, limit=200
        )

    async def upload(self, channel: str, root: str | None, name: str, title: str, content: bytes) -> None:
        """Shares a file in a thread, or in the channel when there is no root."""
        slot = await self.call("files.getUploadURLExternal", filename=name, length=len(content))
        await self.send(slot["upload_url"], data=content)
        files = [{"id": slot["file_id"], "title": title}]
        try:
            await self.call("files.completeUploadExternal", files=files, channel_id=channel, thread_ts=root)
        except SlackUnclear:
            if not await self._is_shared_soon(slot["file_id"]):
                raise
        else:
            await self._is_shared_soon(slot["file_id"])  # so that the next post comes after the file

    async def _is_shared_soon(self, file_id: str) -> bool:
        """Waits for a file to be shared, which Slack does some time after taking it. False if that is not seen."""
        for wait in SHARE_WAITS:
            await asyncio.sleep(wait)
            try:
                file = (await self.offer("files.info", file=file_id)).get("file") or {}
            except (SlackRefused, SlackUnclear, SlackBusy):
                return False
            if "shares" not in file:
                return False
            if any(file["shares"].values()):
                return True
        return False

    async def send(self, url: str, *, data: bytes | None = None, json: Json | None = None) -> None:
        """Posts to a one-off address from Slack. The address is a credential, so no error repeats it."""
        timeout = self.session.timeout if data is None else _UPLOAD_TIMEOUT
        try:
            async with self.session.post(
                url, data=data, json=json, proxy=self.proxy, timeout=timeout, raise_for_status=True
            ):
                pass
        except (aiohttp.ClientError, TimeoutError) as error:
            raise SlackUnclear(type(error).__name__) from None
