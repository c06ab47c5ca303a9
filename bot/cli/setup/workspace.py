"""The doctor's checks of Slack. None of them posts anything."""

import asyncio
from collections.abc import AsyncIterator

import aiohttp

from threadesk.bot.cli.setup.findings import Finding
from threadesk.bot.local.people import LOCAL
from threadesk.bot.slack.client.api import SlackApi, SlackBusy, SlackRefused, SlackUnclear
from threadesk.bot.slack.manifest import named_in_policies, scopes
from threadesk.config.bot import BotConfig
from threadesk.config.policy import is_group
from threadesk.config.slack import APP_TOKEN_PLACE, BOT_TOKEN_PLACE, SlackConfig, load_slack

NETWORK = "Check the network, HTTPS_PROXY and SLACK_API_URL, and try again."
_REINSTALL = "Paste the output of `threadesk manifest` under App Manifest, and reinstall the app."
_INVITE = "Type `/invite @threadesk` there."
_FIXES = {
    "missing_scope": _REINSTALL,
    "not_in_channel": f"The bot is not a member. {_INVITE}",
    "channel_not_found": f"Use the id (C…) from the channel's details, not its name. If it is private: {_INVITE}",
    "is_archived": "Unarchive it, or take it out of bot.yaml.",
    "no_such_subteam": "Use the id (S…) from the group's page, not its handle.",
    "no_members": "Add people to the group.",
    "plan_upgrade_required": "User groups need a paid plan; list member ids in its place.",
    "user_not_found": "Use Copy member ID (U…) in the person's profile, not their name.",
    "deactivated": "Name someone else in bot.yaml.",
}


async def _describe_channel(api: SlackApi, channel: str) -> str:
    about = (await api.call("conversations.info", channel=channel))["channel"]
    if about.get("is_archived"):
        raise SlackRefused("is_archived")
    if not (about.get("is_member") or about.get("is_im")):
        raise SlackRefused("not_in_channel")
    return f"The bot is in #{about.get('name', channel)}."


async def _describe_group(api: SlackApi, group: str) -> str:
    members = (await api.call("usergroups.users.list", usergroup=group))["users"]
    if not members:
        raise SlackRefused("no_members")
    return f"Members: {len(members)}."


async def _describe_person(api: SlackApi, user: str) -> str:
    about = (await api.call("users.info", user=user))["user"]
    if about.get("deleted"):
        raise SlackRefused("deactivated")
    return f"Is {about.get('name', user)}."


async def _look_up(api: SlackApi, kind: str, name: str) -> Finding:
    subject = f"{kind} {name}"
    describe = {"channel": _describe_channel, "group": _describe_group, "person": _describe_person}[kind]
    try:
        return Finding("ok", subject, await describe(api, name))
    except SlackRefused as error:
        return Finding("FAIL", subject, f"{error.code}. {_FIXES.get(error.code, 'Check this id in bot.yaml.')}")
    except SlackUnclear:
        return Finding("FAIL", subject, f"Slack did not answer. {NETWORK}")


def _named(config: BotConfig) -> list[tuple[str, str]]:
    """The kind and id of each Slack channel, group and person that bot.yaml names."""
    channels = set(config.channels)
    for rule in config.policies:
        channels.update(rule.channels or ())
    channels.discard("*")
    owners = {own.intake.owner for own in config.channels.values() if own.intake and own.intake.owner}
    named = {("channel", channel) for channel in channels}
    named |= {("group" if is_group(who) else "person", who) for who in named_in_policies(config) | owners}
    # The terminal's and the web page's places and people are not Slack's.
    return sorted((kind, name) for kind, name in named if name.partition(":")[0] != LOCAL)


async def _check_app_token(slack: SlackConfig, session: aiohttp.ClientSession) -> Finding:
    if not slack.app_token:
        return Finding("skip", "signing secret", "It is set, but only a request from Slack can prove it.")
    try:
        # The address is not used: a second connection would take events from a running bot.
        await SlackApi(slack.app_token, slack.api_url, session).call("apps.connections.open")
    except SlackRefused as error:
        return Finding("FAIL", "app token", f"{error.code}. Turn Socket Mode on; SLACK_APP_TOKEN is {APP_TOKEN_PLACE}.")
    except SlackUnclear:
        return Finding("FAIL", "app token", f"Slack did not answer. {NETWORK}")
    return Finding("ok", "app token", "Socket Mode can connect.")


def _check_scopes(config: BotConfig, header: str | None) -> Finding:
    """Compares the scopes that the configuration needs with those in Slack's comma-separated header."""
    if header is None:
        return Finding("warn", "scopes", "Slack did not list them. Compare them with `threadesk manifest`.")
    granted = {scope.strip() for scope in header.split(",")}
    missing = sorted(set(scopes(config)) - granted)
    if missing:
        return Finding("FAIL", "scopes", f"Missing {', '.join(missing)}. {_REINSTALL}")
    return Finding("ok", "scopes", "The app has all that it needs.")


async def check_slack(config: BotConfig, session: aiohttp.ClientSession) -> AsyncIterator[Finding]:
    """Checks the tokens, the scopes, and every channel, group and person that bot.yaml names."""
    slack = load_slack()
    api = SlackApi(slack.bot_token, slack.api_url, session)
    try:
        me = await api.offer("auth.test")
    except SlackRefused as error:
        yield Finding("FAIL", "bot token", f"{error.code}. Set SLACK_BOT_TOKEN to {BOT_TOKEN_PLACE}.")
        yield await _check_app_token(slack, session)
        return
    except (SlackUnclear, SlackBusy):
        yield Finding("FAIL", "Slack", f"It did not answer. {NETWORK}")
        return
    yield Finding("ok", "bot token", f"@{me.get('user')} in {me.get('team')}.")
    yield await _check_app_token(slack, session)
    yield _check_scopes(config, api.scopes)
    lookups = [_look_up(api, kind, name) for kind, name in _named(config)]
    for finding in await asyncio.gather(*lookups):
        yield finding
