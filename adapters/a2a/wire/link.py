"""The way to one agent: its card, its credential, and the version that it really speaks."""

import asyncio
import time
import uuid
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from dataclasses import replace

import aiohttp
from yarl import URL

from threadesk.adapters.a2a.errors import (
    INTERNAL,
    INVALID_REQUEST,
    NO_SUCH_METHOD,
    TASK_NOT_FOUND,
    WRONG_VERSION,
    PauseClosed,
    PeerError,
    Refused,
    Unclear,
    Unreachable,
)
from threadesk.adapters.a2a.retry import Backoff, Retry, delays
from threadesk.adapters.a2a.wire import bindings
from threadesk.adapters.a2a.wire.access import Access
from threadesk.adapters.a2a.wire.card import AgentCard
from threadesk.adapters.a2a.wire.origin import at_home, named, named_with_path
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.peers import PeerConfig

_CARD_SECONDS = 300
_RETURN_GAP_SECONDS = 0.05  # between callers after an outage: all at once, they could bring the agent down again
# A request is turned away with these before anything runs, so it is safe to put it another way.
_NOT_UNDERSTOOD = (NO_SUCH_METHOD, INVALID_REQUEST, WRONG_VERSION)


class Link:
    """Makes calls to one agent.

    `card_places` gives further addresses for its card. `extensions` are activated when the card lists them.
    """

    def __init__(
        self,
        config: PeerConfig,
        session: aiohttp.ClientSession,
        card_places: Callable[[URL], list[URL]],
        extensions: frozenset[str],
    ) -> None:
        self.url = URL(config.address())
        self.access = Access(config, session)
        self._config = config
        self._extensions = extensions
        self.tries_other_version = True
        self._card_places = card_places(self.url)
        self._stated_card: AgentCard | None = None
        self._card: AgentCard | None = None  # as stated, but with the version that proved right
        self._fresh_until = 0.0
        self._probing = asyncio.Lock()

    async def wait_until_reachable(self) -> None:
        """Returns once the agent's address answers. However many wait, only one at a time calls it."""
        began = time.monotonic()
        async with self._probing:
            for delay in delays(first=0.1):
                if self._fresh_until - _CARD_SECONDS > began:
                    await asyncio.sleep(_RETURN_GAP_SECONDS)
                    return
                try:
                    await self._refresh_card()
                except Refused:
                    return
                except PeerError:
                    await asyncio.sleep(delay)

    async def card(self) -> AgentCard:
        """The agent's card, read again every few minutes."""
        if self._card and time.monotonic() > self._fresh_until:
            with suppress(PeerError):  # the old card serves until a new one can be read
                await self._refresh_card()
        if self._card:
            return self._card
        retry = Retry(self._config.patience_seconds)
        backoff = Backoff(self._config.busy_seconds)
        while True:
            try:
                return await self._refresh_card()
            except (Unreachable, Unclear) as error:
                await retry.wait(Unreachable(str(error)))
            except Refused as error:
                await backoff.wait(error)

    async def read_card(self) -> AgentCard:
        """The card as the agent states it now, in one try."""
        return await self.access.card(self.url, self._card_places)

    async def call(self, call: bindings.Call) -> AsyncGenerator[tuple[str, Json]]:
        """Yields each result after its event id. A call is repeated here only when the agent ran nothing."""
        card = await self.card()
        backoff = Backoff(self._config.busy_seconds)
        tried: list[AgentCard] = []
        while True:
            request = bindings.build(card, call, self._extensions)
            replies = self._exchange(request, may_block=call.message is not None)
            has_response = False
            try:
                async with aclosing(replies):
                    async for event_id, reply in replies:
                        if call.message and not reply:
                            raise Refused(f"what answers at {named_with_path(URL(request.url))} does not speak A2A")
                        if tried:
                            self._card = card
                        has_response = True
                        yield event_id, reply.get("result", reply)
                return
            except (Unreachable, Unclear):
                self._fresh_until = 0  # it may come back changed
                raise
            except Refused as error:
                if error.code == INTERNAL and card.deduplicates:  # as when its database restarts; a repeat is harmless
                    raise Unclear(str(error)) from error
                if has_response:
                    raise
                if card.rest and call.operation == "SubscribeToTask" and error.status == 405 and not call.verb:
                    call = call._replace(verb="GET")  # the specification's text says POST, and its proto says GET
                elif not call.url and (error.code in _NOT_UNDERSTOOD or error.unsupported):
                    tried.append(card)
                    card = await self._another_way(call, tried, error)
                else:
                    await backoff.wait(error)

    async def ask(self, call: bindings.Call) -> Json:
        """Makes a call that is safe to repeat."""
        return await self._last_result(lambda: self.call(call))

    async def get(self, url: str) -> Json:
        """Reads JSON from outside A2A. `url` must be built on the card's, since the credential goes with it."""
        return await self._last_result(lambda: self.access.exchange("GET", url, {}))

    def listen(self, url: str, cursor: str) -> AsyncGenerator[tuple[str, Json]]:
        """Reads an event stream from outside A2A. `url` must be built on the card's, as for `get`."""
        headers = {"Accept": "text/event-stream"}
        if cursor:
            headers["Last-Event-ID"] = cursor
        return self.access.exchange("GET", url, headers)

    def _exchange(self, request: bindings.HttpRequest, *, may_block: bool = False) -> AsyncGenerator[tuple[str, Json]]:
        return self.access.exchange(request.verb, request.url, request.headers, request.body, may_block=may_block)

    async def _last_result(self, request: Callable[[], AsyncGenerator[tuple[str, Json]]]) -> Json:
        retry = Retry(self._config.patience_seconds)
        while True:
            try:
                results = [result async for _, result in request()]
                return results[-1] if results else {}
            except (Unreachable, Unclear) as error:
                await retry.wait(Unreachable(str(error)))

    async def post(self, address: str, body: Json, *, confidential: bool) -> None:
        """Posts JSON to an address that the agent named, which has to be its own."""
        url = self._own_address(address)
        retry = Retry(self._config.patience_seconds)
        backoff = Backoff(self._config.busy_seconds)
        while True:
            try:
                replies = self.access.exchange("POST", url, {}, body)
                async with aclosing(replies):
                    await anext(replies, None)
                return
            except Unreachable as error:
                await retry.wait(error)
            except Refused as error:
                if confidential:  # its own words could quote the secret, in any spelling
                    error.args = (f"it did not take the secret (HTTP {error.status})",)
                if error.status in (404, 409) and not error.advice:
                    raise PauseClosed(str(error), status=error.status) from None
                await backoff.wait(error)

    def _own_address(self, address: str) -> URL:
        try:
            stated = self.url.join(URL(address))
            url = at_home(stated, self.url)
        except ValueError:
            raise Refused("the address for the answer is malformed") from None
        if url is None:
            raise Refused(f"it wants the answer at {named(stated)}, and answers go only to {named(self.url)}")
        return url

    async def _refresh_card(self) -> AgentCard:
        stated = await self.read_card()
        if self._card is None or stated != self._stated_card:
            self._card = await self._locate(stated)
            self._stated_card = stated
        self._fresh_until = time.monotonic() + _CARD_SECONDS
        return self._card

    async def _locate(self, card: AgentCard) -> AgentCard:
        """The card with the address to call. With a credential, that is always on the configured origin."""
        if card.nearer_url:
            nearer = replace(card, url=card.nearer_url)
            if await self._is_agent(nearer):
                return nearer
        endpoint = URL(card.url)
        if self.access.has_credential and at_home(endpoint, self.url) is None:
            raise Refused(f"its card points to {named(endpoint)}, and its credential goes only to {named(self.url)}")
        return card

    async def _is_agent(self, card: AgentCard) -> bool:
        """Asks for a task that cannot exist, which runs nothing, and which only an agent answers in A2A's terms."""
        probe = bindings.Call("GetTask", {"id": str(uuid.uuid4())})
        request = bindings.build(card, probe, self._extensions)
        try:
            async with aclosing(self._exchange(request)) as replies:
                await anext(replies, None)
        except Refused as error:
            return error.code == TASK_NOT_FOUND
        except Unclear:
            pass
        return False

    async def _another_way(self, call: bindings.Call, tried: list[AgentCard], error: Refused) -> AgentCard:
        """The card as it is now, if it has changed, and then the other version, once."""
        if len(tried) == 1:
            self._fresh_until = 0
            card = await self.card()
            if card not in tried:
                return card
        other = replace(tried[-1], legacy=not tried[-1].legacy)
        if error.code not in _NOT_UNDERSTOOD or other.rest or not self.tries_other_version:
            raise error
        if other not in tried:
            return other
        if call.message:
            reason = f"it understands neither A2A 1.0 nor 0.3 at {named_with_path(URL(other.url))} ({error})"
            raise Refused(reason, code=NO_SUCH_METHOD, status=error.status, advice="version")
        raise Refused(f"it does not offer {call.operation}", code=NO_SUCH_METHOD, status=error.status)
