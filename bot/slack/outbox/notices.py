"""What only one person sees. None of it is stored, and none of it holds up an acknowledgement."""

import asyncio
import logging
from collections.abc import Coroutine
from dataclasses import dataclass

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.errors import Refusal
from threadesk.bot.present.sentences import Sentence
from threadesk.bot.slack.client.api import SlackApi, SlackRefused, SlackUnclear
from threadesk.bot.slack.views.blocks import section, written
from threadesk.bot.slack.views.home import Home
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
    def __init__(self, api: SlackApi, home: Home) -> None:
        self._api = api
        self._home = home
        self._under_way: set[asyncio.Task[None]] = set()
        # Who gave each slash command, by thread, until its root is posted. The response address is a credential,
        # so it stays out of the database.
        self.command_senders: dict[str, Recipient] = {}

    def tell(self, recipient: Recipient, text: str, more: list[Json] | None = None) -> None:
        """Shows a line of mrkdwn, with more blocks below it."""
        self.in_background(self._tell(recipient, text, [section(text), *(more or ())]))

    def refuse(self, recipient: Recipient, refusal: Refusal, language: Language) -> None:
        self.tell(recipient, written(Sentence.of(refusal), language))

    def open_dialog(self, trigger_id: str, view: Json) -> None:
        self.in_background(self._api.call("views.open", trigger_id=trigger_id, view=view))

    def show_home(self, user: str) -> None:
        self.in_background(self._publish_home(user))

    def in_background(self, work: Coroutine[None, None, object]) -> None:
        """Runs work that may fail at Slack without harm."""
        task = asyncio.create_task(_logging_failure(work))
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)

    async def _publish_home(self, user: str) -> None:
        await self._api.call("views.publish", user_id=user, view=await self._home.view(user))

    async def _tell(self, recipient: Recipient, text: str, blocks: list[Json]) -> None:
        content = {"text": text, "blocks": blocks}
        if recipient.response_url:
            response = {"response_type": "ephemeral", "replace_original": False, **content}
            await self._api.send(recipient.response_url, json=response)
        elif recipient.channel:
            place = {"channel": recipient.channel, "thread_ts": recipient.root}
            await self._api.call("chat.postEphemeral", user=recipient.user, **place, **content)
        else:
            await self._api.call("chat.postMessage", channel=recipient.user, **content)


async def _logging_failure(work: Coroutine[None, None, object]) -> None:
    try:
        await work
    except (SlackRefused, SlackUnclear) as error:
        log.warning("a private message or dialog was not shown: %s", error)
