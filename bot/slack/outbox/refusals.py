"""Finds out which newer kind of block Slack refuses, and does without it for a while."""

import logging
import time
from collections.abc import Awaitable, Callable

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.slack.client.api import SlackApi, SlackRefused
from threadesk.bot.slack.text import literal
from threadesk.bot.slack.views.stand_ins import kinds_in, without

log = logging.getLogger(__name__)

REMEMBERED_SECONDS = 3600  # the fault may have been one message's, and Slack may learn the block
_BAD_BLOCK = frozenset({"invalid_blocks", "invalid_blocks_format", "invalid_attachments", "invalid_arguments"})
_TOO_LONG = frozenset({"msg_blocks_too_long", "msg_too_long"})


async def send_blocks[T](api: SlackApi, blocks: list[Json], send: Callable[[list[Json]], Awaitable[T]]) -> T:
    """Sends the blocks. After a refusal it gives up one more kind each time, and remembers the one that helped."""
    now = time.monotonic()
    blocks = _plainer(blocks, [kind for kind, until in api.refused_blocks.items() if until > now])
    suspect = None
    while True:
        try:
            sent = await send(blocks)
        except SlackRefused as error:
            kinds = kinds_in(blocks)
            if error.code in _TOO_LONG and "table" in kinds:
                suspect = None  # it says nothing of other tables
                blocks = _plainer(blocks, ["table"])
            elif error.code in _BAD_BLOCK and kinds:
                suspect = kinds[0]
                blocks = _plainer(blocks, [suspect])
            else:
                raise
        else:
            if suspect:
                log.warning("Slack refused a block (%s), so Threadesk does without that kind for an hour", suspect)
                api.refused_blocks[suspect] = time.monotonic() + REMEMBERED_SECONDS
            return sent


def _plainer(blocks: list[Json], kinds: list[str]) -> list[Json]:
    return without(blocks, kinds) or literal("…")  # an edit with no blocks would show the notification's text
