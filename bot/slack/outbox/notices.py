"""What only one person sees. None of it is stored, and none of it holds up an acknowledgement."""

import asyncio
import logging
from collections.abc import Coroutine
from dataclasses import dataclass

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.refusal import Refusal, key_of
from threadesk.bot.slack.client.api import SlackApi, SlackRefused, SlackUnclear
from threadesk.bot.slack.views.blocks import section, sentence
from threadesk.config.catalogue import Language

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recipient:
    """A person, and where they are looking. With neither channel nor response address, they get a DM."""

    user: str
    channel: str | None = None
    root: str | None = None
    response_url: str | None = None


class Notices:
    def __init__(self, api: SlackApi) -> None:
        self._api = api
        self._under_way: set[asyncio.Task[None]] = set()
        # By thread, until its root is posted. The address is a credential, so it stays out of the database.
        self.commands: dict[str, Recipient] = {}

    def tell(self, reader: Recipient, text: str, more: list[Json] | None = None) -> None:
        self.later(self._tell(reader, text, [section(text), *(more or ())]))

    def refuse(self, reader: Recipient, refusal: Refusal, language: Language) -> None:
        self.tell(reader, sentence(key_of(refusal.say), language, **refusal.values))

    def open(self, trigger_id: str, view: Json) -> None:
        self.later(self._api.call("views.open", trigger_id=trigger_id, view=view))

    async def _tell(self, reader: Recipient, text: str, blocks: list[Json]) -> None:
        content = {"text": text, "blocks": blocks}
        if reader.response_url:
            await self._api.send(
                reader.response_url, json={"response_type": "ephemeral", "replace_original": False, **content}
            )
        elif reader.channel:
            await self._api.call(
                "chat.postEphemeral", channel=reader.channel, user=reader.user, thread_ts=reader.root, **content
            )
        else:
            await self._api.call("chat.postMessage", channel=reader.user, **content)

    def later(self, call: Coroutine[None, None, object]) -> None:
        async def logged() -> None:
            try:
                await call
            except (SlackRefused, SlackUnclear) as error:
                log.warning("a private message or dialog was not shown: %s", error)

        task = asyncio.create_task(logged())
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
