"""Slack's Web API: paced, with each failure sorted by what may be done about it.

It does without the SDK's client, whose own retry sends a post twice when its response is lost.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from functools import cache
from urllib.parse import urlencode

import aiohttp
import orjson
from slack_sdk.proxy_env_variable_loader import load_http_proxy_from_env
from yarl import URL

from threadesk.adapters.runtime import jsontext, metrics
from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.slack.client.pacing import POST, Pacer

_JSON, _FORM = "application/json;charset=utf-8", "application/x-www-form-urlencoded"
# After these, Slack says, part of the call may have succeeded.
_UNCLEAR = frozenset({"fatal_error", "internal_error", "request_timeout", "service_unavailable"})
BAD_PLACE = frozenset(
    {"channel_not_found", "not_in_channel", "is_archived", "restricted_action", "cannot_reply_to_message"}
    | {"restricted_action_read_only_channel", "restricted_action_thread_locked", "thread_not_found", "access_denied"}
    | {"restricted_action_non_threadable_channel", "restricted_action_thread_only_channel", "ekm_access_denied"}
)
_CALLS = metrics.kept("slack_calls_total", "Calls to Slack's Web API.", "method")
_LIMITED = metrics.kept("slack_rate_limited_total", "Calls that Slack answered with 429.", "method")


class SlackRefused(Exception):
    """The call had no effect, for the reason `code`."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


class SlackUnclear(Exception):
    """The call may have had its effect."""


class SlackBusy(Exception):
    """The call had no effect, and there is no room for it for `seconds`."""

    def __init__(self, method: str, seconds: float) -> None:
        super().__init__(f"{method}: rate limited")
        self.seconds = seconds


class SlackApi:
    def __init__(self, token: str, url: str, session: aiohttp.ClientSession) -> None:
        self.url, self.session, self.pacer = URL(url), session, Pacer()
        self.credentials, self.proxy = {"Authorization": f"Bearer {token}"}, load_http_proxy_from_env()
        self.scopes: str | None = None  # as Slack last stated them
        self._addresses = cache(self.url.joinpath)

    async def call(self, method: str, **args: object) -> Json:
        """Waits out each 429."""
        while True:
            await self.pacer.turn(method, str(args.get("channel", "")))
            if (answer := await self._try(method, args)) is not None:
                return answer

    async def post(self, rank: float, ready: Callable[[], Awaitable[None]], /, **args: object) -> Json:
        """Like `call`, for a post that waits its turn by `rank`. `ready` is awaited just before each try."""
        while True:
            await self.pacer.turn(POST, str(args["channel"]), rank)
            await ready()
            if (answer := await self._try(POST, args)) is not None:
                return answer

    async def offer(self, method: str, per_minute: int | None = None, /, **args: object) -> Json:
        """For what can be done without: raises SlackBusy rather than wait, or pass `per_minute`."""
        if not (wait := self.pacer.take(method, per_minute)) and (answer := await self._try(method, args)) is not None:
            return answer
        raise SlackBusy(method, wait or self.pacer.wait(method))

    async def _try(self, method: str, args: Json) -> Json | None:
        """None after a 429."""
        given = {name: value for name, value in args.items() if value is not None}
        # Only the methods that write take JSON, and only they have nested arguments.
        nested = any(isinstance(value, list | dict) for value in given.values())
        _CALLS.values[method] += 1
        _LIMITED.values[method] += 0  # so that the first 429 shows as a rise
        body = orjson.dumps(given) if nested else urlencode(given).encode()
        headers = self.credentials | {"Content-Type": _JSON if nested else _FORM}
        try:
            response = await self.session.post(
                self._addresses(method), data=body, headers=headers, proxy=self.proxy, allow_redirects=False
            )
            payload = await response.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise SlackUnclear(f"{method}: {type(error).__name__}") from None  # the error holds the token
        try:
            answer: Json = dict(jsontext.loads(payload))
        except (ValueError, TypeError):
            answer = {}
        if response.status == 200 and answer.get("ok"):
            self.scopes = response.headers.get("x-oauth-scopes")
            return answer
        code = answer.get("error")
        if response.status == 429 or code in ("ratelimited", "rate_limited"):
            _LIMITED.values[method] += 1
            self.pacer.hold(method, str(args.get("channel", "")), float(response.headers.get("Retry-After", 1)))
            return None
        if response.status >= 500 or code is None or code in _UNCLEAR:
            raise SlackUnclear(f"{method}: {code or response.status}")
        raise SlackRefused(code)

    async def messages(self, channel: str, root: str | None, oldest: float) -> AsyncIterator[Json]:
        """A thread's messages, or the channel's when there is no root."""
        method, cursor = "conversations.replies" if root else "conversations.history", None
        while True:
            page = await self.call(
                method,
                channel=channel,
                ts=root,
                oldest=f"{oldest:.6f}",
                include_all_metadata=1,
                limit=200,
                cursor=cursor,
            )
            for message in page["messages"]:
                yield message
            if not (cursor := page.get("response_metadata", {}).get("next_cursor")):
                return

    async def upload(self, channel: str, root: str | None, name: str, title: str, content: bytes) -> None:
        slot = await self.call("files.getUploadURLExternal", filename=name, length=len(content))
        await self.send(slot["upload_url"], data=content)
        files = [{"id": slot["file_id"], "title": title}]
        await self.call("files.completeUploadExternal", files=files, channel_id=channel, thread_ts=root)

    async def send(self, url: str, *, data: bytes | None = None, json: Json | None = None) -> None:
        """Posts to a one-off address from Slack. The address is a credential, so no error repeats it."""
        try:
            async with self.session.post(url, data=data, json=json, proxy=self.proxy, raise_for_status=True):
                pass
        except (aiohttp.ClientError, TimeoutError) as error:
            raise SlackUnclear(type(error).__name__) from None
