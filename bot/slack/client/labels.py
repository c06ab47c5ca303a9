"""The names of the people, channels and groups that an answer mentions. No answer waits long for them."""

import asyncio
import time
from contextlib import suppress

from threadesk.bot.slack.client.api import SlackApi, SlackBusy, SlackRefused, SlackUnclear

KEPT_SECONDS = 600
PATIENCE = 2.0  # seconds for all the look-ups of one answer
MOST_LOOK_UPS = 30
_MOST_KEPT = 10_000
_LONGEST = 80


async def names_of(api: SlackApi, ids: list[str]) -> dict[str, str]:
    """The name of each id that Slack tells in time. A private channel has none."""
    if len(api.labels) > _MOST_KEPT:
        api.labels.clear()
    now = time.monotonic()
    unknown = [each for each in ids if each not in api.labels or api.labels[each][1] < now]
    groups = [each for each in unknown if each.startswith("S")]
    others = [each for each in unknown if not each.startswith("S")]
    batches = [[each] for each in others[:MOST_LOOK_UPS]]
    if groups:
        batches.append(groups)  # one call lists them all
    if batches:
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                await asyncio.gather(*(_learn(api, batch) for batch in batches))
    known = {each: api.labels[each][0] for each in ids if each in api.labels}
    return {each: name for each, name in known.items() if name}


async def _learn(api: SlackApi, ids: list[str]) -> None:
    try:
        names = await _ask(api, ids[0])
    except (SlackBusy, SlackUnclear):
        return
    except SlackRefused:
        names = {}
    for each in ids:
        name = " ".join((names.get(each) or "").split())[:_LONGEST]
        api.labels[each] = (name, time.monotonic() + KEPT_SECONDS)


async def _ask(api: SlackApi, wanted: str) -> dict[str, str | None]:
    if wanted.startswith("S"):
        groups = (await api.offer("usergroups.list", include_disabled=1)).get("usergroups", ())
        return {group["id"]: group.get("handle") for group in groups}
    if wanted.startswith(("C", "G")):
        channel = (await api.offer("conversations.info", channel=wanted)).get("channel") or {}
        is_public = not (channel.get("is_private") or channel.get("is_mpim"))
        return {wanted: channel.get("name")} if is_public else {}
    user = (await api.offer("users.info", user=wanted)).get("user") or {}
    profile = user.get("profile") or {}
    return {wanted: profile.get("display_name") or user.get("real_name") or user.get("name")}
