"""Makes requests to one agent with its credential: a fixed token, or OAuth tokens that are renewed."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import TYPE_CHECKING

import aiohttp
from yarl import URL

from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.wire.card import AgentCard, fetch_card
from threadesk.adapters.a2a.wire.http import exchange
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.peers import PeerConfig

if TYPE_CHECKING:
    from threadesk.adapters.a2a.wire.oauth import Tokens

type Replies = AsyncGenerator[tuple[str, Json]]

_WANTS_OAUTH = "its card asks for OAuth client credentials, so it needs `oauth` in its settings"


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


class Access:
    """The credential goes with every request, so give it only addresses on the agent's own origin."""

    def __init__(self, config: PeerConfig, session: aiohttp.ClientSession) -> None:
        self.fixed_headers = config.credentials()
        self.has_credential = bool(self.fixed_headers or config.oauth)
        self._session = session
        self._secrets = tuple(value.removeprefix("Bearer ") for value in self.fixed_headers.values())
        self._lacks_oauth = False
        self._is_card_guarded = False
        self._tokens: Tokens | None = None
        if config.oauth:
            from threadesk.adapters.a2a.wire import oauth  # imported late: most agents never need the library

            self._tokens = oauth.Tokens(config.oauth, config.client_secret())

    async def headers(self) -> dict[str, str]:
        """The headers that identify the caller now."""
        return _bearer(await self._tokens.current()) if self._tokens else self.fixed_headers

    def exchange(
        self, method: str, url: str | URL, headers: dict[str, str], body: Json | None = None, *, may_block: bool = False
    ) -> Replies:
        """Yields the answer, or each event of a stream after its id."""
        if self._tokens:
            return self._exchange_renewing(self._tokens, method, url, headers, body, may_block)
        headers = headers | self.fixed_headers
        replies = exchange(self._session, method, url, headers, body, self._secrets, may_block=may_block)
        return _advising_oauth(replies) if self._lacks_oauth else replies

    async def card(self, url: URL, likely_places: Sequence[URL]) -> AgentCard:
        """Reads the agent's card, and from it which scopes to ask for."""
        if self._tokens is None:
            card = await fetch_card(self._session, url, self.fixed_headers, likely_places)
            self._lacks_oauth = card.oauth_scopes is not None and not self.has_credential
            return card
        card = await self._card_renewing(self._tokens, url, likely_places)
        self._tokens.require(card.oauth_scopes or ())
        return card

    async def _card_renewing(self, tokens: "Tokens", url: URL, likely_places: Sequence[URL]) -> AgentCard:
        """Tries without a token first, since only the card says which scopes a token needs."""
        if not self._is_card_guarded:
            try:
                return await fetch_card(self._session, url, {}, likely_places)
            except Refused as error:
                if error.advice != "credentials":
                    raise
                self._is_card_guarded = True
        token = await tokens.current()
        try:
            return await fetch_card(self._session, url, _bearer(token), likely_places)
        except Refused as error:
            if error.status != 401:
                raise
        tokens.discard(token)
        return await fetch_card(self._session, url, await self.headers(), likely_places)

    async def _exchange_renewing(
        self, tokens: "Tokens", method: str, url: str | URL, headers: dict[str, str], body: Json | None, may_block: bool
    ) -> Replies:
        """A request that gets HTTP 401 ran nothing, so it is repeated, once, with a new token."""
        for is_last_try in (False, True):
            token = await tokens.current()
            signed = headers | _bearer(token)
            replies = exchange(self._session, method, url, signed, body, (token,), may_block=may_block)
            try:
                async with aclosing(replies):
                    async for reply in replies:
                        yield reply
                return
            except Refused as error:
                if error.status != 401 or is_last_try:
                    raise
                tokens.discard(token)


async def _advising_oauth(replies: Replies) -> Replies:
    try:
        async with aclosing(replies):
            async for reply in replies:
                yield reply
    except Refused as error:
        if error.advice == "credentials":
            error.args = (f"{error}; {_WANTS_OAUTH}",)
        raise
