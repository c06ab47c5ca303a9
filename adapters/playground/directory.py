"""The Web API methods that say who is who, and where."""

from threadesk.adapters.playground.arguments import flag, need
from threadesk.adapters.playground.model import BOT_USER, GUEST, NAMES, PARTNER, Channel, SlackError, team_of
from threadesk.adapters.playground.workspace import Workspace
from threadesk.adapters.runtime.jsontext import Json


def _describe(channel: Channel) -> Json:
    if channel.user:
        return {"id": channel.id, "is_im": True, "user": channel.user}
    flags = {"is_channel": True, "is_im": False, "is_private": channel.private, "is_member": channel.member}
    return {"id": channel.id, "name": channel.name, **flags}


def channel_info(workspace: Workspace, args: Json) -> Json:
    channel = workspace.channels.get(need(args, "channel"))
    if channel is None or (not channel.member and channel.private):
        raise SlackError("channel_not_found")
    return {"channel": _describe(channel)}


def user_channels(workspace: Workspace, args: Json) -> Json:
    """Everyone is in every channel, and a private one shows only if the bot is in it too."""
    user, types = args.get("user") or BOT_USER, str(args.get("types") or "public_channel").split(",")
    if user not in NAMES:
        raise SlackError("user_not_found")
    names = {"channel": "public_channel", "group": "private_channel", "im": "im"}
    channels = [channel for channel in workspace.channels.values() if names[channel.kind] in types]
    if user == BOT_USER:
        channels = [channel for channel in channels if channel.member]
    else:
        channels = [c for c in channels if c.user in (None, user) and (c.member or not c.private)]
    start = int(args.get("cursor") or 0)
    end = start + int(args.get("limit") or 100)
    cursor = str(end) if end < len(channels) else ""
    return {"channels": list(map(_describe, channels[start:end])), "response_metadata": {"next_cursor": cursor}}


def user_info(workspace: Workspace, args: Json) -> Json:
    user = need(args, "user")
    if user not in NAMES:
        raise SlackError("user_not_found")
    name = NAMES[user]
    info = {"id": user, "team_id": team_of(user), "tz": workspace.zones.get(user, "UTC"), "deleted": False}
    info |= {"is_bot": user == BOT_USER, "is_restricted": user == GUEST, "is_ultra_restricted": False}
    info |= {"name": name.lower(), "real_name": name, "profile": {"display_name": name, "real_name": name}}
    if user == PARTNER:
        info["is_stranger"] = True
    if flag(args, "include_locale"):
        info["locale"] = workspace.locales.get(user, "en-US")
    return {"user": info}


def group_members(workspace: Workspace, args: Json) -> Json:
    if (members := workspace.groups.get(need(args, "usergroup"))) is None:
        raise SlackError("no_such_subteam")
    return {"users": sorted(members)}
