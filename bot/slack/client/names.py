"""Asks Slack what each channel, person and group in bot.yaml is, so that no rule is left matching nothing."""

import asyncio
import logging
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

import aiohttp

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.slack.client.api import BAD_TOKEN, SlackApi, SlackRefused, SlackUnclear
from threadesk.config.bot import BotConfig
from threadesk.config.files import ConfigError, locate
from threadesk.config.names import Reference, is_name
from threadesk.config.policy import is_group
from threadesk.config.slack import SlackConfig

log = logging.getLogger(__name__)

FIRST_RETRY = 0.5
LAST_RETRY = 30.0
REINSTALL = "Paste the output of `threadesk manifest` under App Manifest, and reinstall the app."
_CALL_SECONDS = 30
_PAGE = 999
_CHANNEL_TYPES = "public_channel,private_channel"
_INVITE = "Type `/invite @threadesk` there."
_NO_GROUPS = frozenset({"paid_only", "paid_teams_only", "plan_upgrade_required"})
_MIGRATING = frozenset({"org_login_required", "team_added_to_org"})  # Slack is away for a while
_FIXES = {
    "channel_not_found": f'Write "#name", or the id (C…) from the channel\'s details. If it is private: {_INVITE}',
    "missing_scope": REINSTALL,
    "no_such_subteam": 'Write "@handle", or the id (S…) from the group\'s page.',
    "user_not_found": 'Write "@name", or use Copy member ID (U…) in the person\'s profile.',
    **dict.fromkeys(_NO_GROUPS, "User groups need a paid plan; list the people in its place."),
}


class Found(NamedTuple):
    """What a name or an id stands for."""

    id: str
    description: str
    warning: str = ""  # what keeps it from working now. That can change while the bot runs, so it stops no start


class NotFound(Exception):
    """A name or an id cannot be used. The text gives the cause, then the fix."""


def _suggestion(name: str, known: Iterable[str], sign: str) -> str:
    similar = get_close_matches(name, list(known), n=1)
    return f' Did you mean "{sign}{similar[0]}"?' if similar else ""


def _channel(about: Json) -> Found:
    warning = ""
    if about.get("is_archived"):
        warning = "It is archived. Unarchive it, or take it out of bot.yaml."
    elif not (about.get("is_member") or about.get("is_im")):
        warning = f"The bot is not a member. {_INVITE}"
    return Found(about["id"], f"#{about.get('name', about['id'])}", warning)


def _person(about: Json) -> Found:
    warning = "The account is deactivated. Name someone else in bot.yaml." if about.get("deleted") else ""
    return Found(about["id"], about.get("real_name") or about.get("name") or about["id"], warning)


def _names_of(user: Json) -> set[str]:
    """The username, and the name that Slack shows in a mention."""
    profile = user.get("profile") or {}
    names = (user.get("name"), profile.get("display_name") or profile.get("real_name"))
    return {name.casefold() for name in names if name}


class Names:
    """Looks up one reference at a time. Each of Slack's lists is read once, and only if it is needed."""

    def __init__(self, api: SlackApi) -> None:
        self._api = api
        self._lists: dict[str, list[Json]] = {}  # by method
        self._members: dict[str, list[str]] = {}  # by group

    async def find(self, reference: Reference) -> Found:
        """Raises NotFound, SlackUnclear when Slack cannot say now, and ConfigError when it refuses the token."""
        try:
            return await self._find(reference)
        except SlackRefused as error:
            if error.code in BAD_TOKEN:
                raise ConfigError(f"Slack refused SLACK_BOT_TOKEN: {error.code}.") from None
            if error.code in _MIGRATING:
                raise SlackUnclear(error.code) from None
            raise NotFound(f"{error.code}. {_FIXES.get(error.code, 'Slack refused to look it up.')}") from None

    async def _find(self, reference: Reference) -> Found:
        _, role, written = reference
        if role in ("channel", "card channel"):
            return await (self._channel_named(written) if is_name(written) else self._channel_with_id(written))
        if is_name(written):
            name = written.removeprefix("@").casefold()
            # Anyone can take a group's handle as a display name, so the group comes first.
            group = await self._group_named(name) if role == "people" else None
            return group or await self._user_named(name, is_bot=role == "bot")
        if role == "bot":
            return Found(written, "a bot's or an app's id, which is not checked")
        if is_group(written):
            return await self._group_with_id(written)
        return _person((await self._api.call("users.info", user=written))["user"])

    async def _list(self, method: str, key: str, **args: object) -> list[Json]:
        if method not in self._lists:
            self._lists[method] = [item async for item in self._api.listed(method, key, **args)]
        return self._lists[method]

    async def _own_channels(self) -> list[Json]:
        """The bot's channels. They are usually one page, where the workspace's may be hundreds."""
        listed = await self._list("users.conversations", "channels", types=_CHANNEL_TYPES, limit=_PAGE)
        return [about | {"is_member": True} for about in listed]

    async def _channel_with_id(self, channel: str) -> Found:
        if channel.startswith("D"):
            return Found(channel, "a DM, which is not checked")  # that would take a scope of its own
        for about in await self._own_channels():
            if about["id"] == channel:
                return _channel(about)
        return _channel((await self._api.call("conversations.info", channel=channel))["channel"])

    async def _channel_named(self, written: str) -> Found:
        name = written.removeprefix("#").casefold()
        channels = await self._own_channels()
        if all(about["name"] != name for about in channels):
            channels = await self._list("conversations.list", "channels", types=_CHANNEL_TYPES, limit=_PAGE)
        matches = [about for about in channels if about["name"] == name]
        if not matches:
            suggestion = _suggestion(name, (about["name"] for about in channels), "#")
            raise NotFound(f"No channel has this name.{suggestion} If it is private: {_INVITE}")
        if len(matches) > 1:
            ids = ", ".join(about["id"] for about in matches)
            raise NotFound(f"Several channels have this name. Write the id of one: {ids}.")
        return _channel(matches[0])

    async def _group_named(self, handle: str) -> Found | None:
        try:
            groups = await self._list("usergroups.list", "usergroups", include_disabled=1)
        except SlackRefused as error:
            if error.code not in _NO_GROUPS:
                raise
            groups = self._lists.setdefault("usergroups.list", [])
        for group in groups:
            if group["handle"].casefold() != handle:
                continue
            if group.get("date_delete"):
                raise NotFound("This user group is deactivated. Activate it, or name someone else.")
            return await self._group_with_id(group["id"])
        return None

    async def _group_with_id(self, group: str) -> Found:
        if group not in self._members:
            self._members[group] = (await self._api.call("usergroups.users.list", usergroup=group))["users"]
        count = len(self._members[group])
        return Found(group, f"a user group of {count}", "" if count else "It has no members. Add people to it.")

    async def _user_named(self, name: str, *, is_bot: bool) -> Found:
        """Deactivated accounts count too, so that nobody inherits a right by taking the name of someone who left."""
        everyone = await self._list("users.list", "members", limit=_PAGE)
        users = [user for user in everyone if bool(user.get("is_bot")) == is_bot]
        matches = [user for user in users if name in _names_of(user)]
        if len(matches) > 1:
            choices = ", ".join(f"{user['id']} ({_person(user).description})" for user in matches)
            raise NotFound(f"Several accounts have this name. Write the id of one: {choices}.")
        if not matches:
            known = {each for user in users for each in _names_of(user)}
            known.update(group["handle"] for group in self._lists.get("usergroups.list", ()))
            suggestion = _suggestion(name, known, "@")
            raise NotFound(f"Nobody has this name.{suggestion} Copy member ID, in a profile, gives an id (U…).")
        return _person(matches[0])


async def with_names_resolved(config: BotConfig, slack: SlackConfig) -> BotConfig:
    """The settings with an id for each name. Waits for Slack, since a rule with a name left in it would not apply."""
    references = config.references()
    if not references:
        return config
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=_CALL_SECONDS)) as session:
        names = Names(SlackApi(slack.bot_token, slack.api_url, session))
        ids = {}
        problems = []
        for reference in references:
            where = f"{locate('bot')}: {reference.key}: {reference.written}"
            try:
                found = await _find_patiently(names, reference)
            except NotFound as error:
                problems.append(f"{where}: {error}")
                continue
            ids[reference] = found.id
            if found.warning:
                log.warning("%s: %s", where, found.warning)
            elif found.id != reference.written:
                log.info("%s is %s (%s)", where, found.id, found.description)
    if problems:
        raise ConfigError("\n".join(problems))
    return config.with_ids(ids)


async def _find_patiently(names: Names, reference: Reference) -> Found:
    wait = FIRST_RETRY
    while True:
        try:
            return await names.find(reference)
        except SlackUnclear as error:
            log.warning("the start waits until Slack says what %s is (%s)", reference.written, error)
        await asyncio.sleep(wait)
        wait = min(2 * wait, LAST_RETRY)
