"""The Bolt app, set up so that an input is acknowledged only once it is stored."""

import json
import logging
import os
from collections.abc import Awaitable, Callable

from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_bolt.error import BoltUnhandledRequestError
from slack_bolt.request.async_request import AsyncBoltRequest
from slack_bolt.response import BoltResponse
from slack_sdk.signature import SignatureVerifier
from slack_sdk.web.async_client import AsyncWebClient

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.slack.client.api import SlackApi
from threadesk.config.slack import SlackConfig

log = logging.getLogger(__name__)

MESSAGE_EVENTS = ("app_mention", "message")


async def _on_error(error: Exception) -> BoltResponse:
    if isinstance(error, BoltUnhandledRequestError):  # unacknowledged, it would only come again
        return BoltResponse(status=200)
    log.error("an input from Slack was not stored, and so not acknowledged", exc_info=error)
    return BoltResponse(status=500)


class Receiver(AsyncApp):
    """Messages are most of what Slack sends and need nothing of Bolt's, so they go straight to `on_message`."""

    def __init__(
        self, config: SlackConfig, api: SlackApi, me: Json, on_message: Callable[[Json], Awaitable[None]]
    ) -> None:
        identity = AuthorizeResult(
            enterprise_id=me.get("enterprise_id"),
            team_id=me["team_id"],
            bot_user_id=me["user_id"],
            bot_id=me.get("bot_id"),
        )

        async def authorize() -> AuthorizeResult:
            return identity

        for name in ("SLACK_CLIENT_ID", "SLACK_BOT_TOKEN"):  # Bolt would act on these by itself
            os.environ.pop(name, None)
        super().__init__(
            client=AsyncWebClient(base_url=config.api_url, session=api.session),
            authorize=authorize,
            request_verification_enabled=False,  # `on_request` does it, before anything is parsed
            process_before_response=True,
            raise_error_for_unhandled_request=True,
            attaching_conversation_kwargs_enabled=False,
        )
        self.error(_on_error)
        self._on_message = on_message
        self._verifier = SignatureVerifier(config.signing_secret) if config.signing_secret else None

    async def async_dispatch(self, req: AsyncBoltRequest) -> BoltResponse:
        """Socket Mode's way in."""
        status = await self._take_message(req.body)
        return BoltResponse(status=status) if status else await super().async_dispatch(req)

    async def on_request(self, request: web.Request) -> web.Response:
        body = await request.read()
        timestamp = request.headers.get("X-Slack-Request-Timestamp")
        signature = request.headers.get("X-Slack-Signature")
        if not (self._verifier and self._verifier.is_valid(body, timestamp, signature)):
            return web.Response(status=200 if b"ssl_check=1" in body[:200] else 401)  # Slack's check is not signed
        status = await self._take_message(json.loads(body)) if body.startswith(b"{") else None
        if status:
            return web.Response(status=status)
        return await to_aiohttp_response(await super().async_dispatch(await to_bolt_request(request)))

    async def _take_message(self, body: Json) -> int | None:
        """Takes a message event. Returns the status to answer with, or None for any other input."""
        event = body.get("event") or {}
        if event.get("type") not in MESSAGE_EVENTS:
            return None
        try:
            await self._on_message(event)
        except Exception as error:
            return (await _on_error(error)).status
        return 200
