"""The Web API methods that look up users, user groups and channels."""

from threadesk.adapters.playground.methods.arguments import flag, required
from threadesk.adapters.playground.model import BOT_USER, GUEST, NAMES, PARTNER, PEOPLE, Channel, SlackError, team_of
from threadesk.adapters.playground.workspace import Workspace
from threadesk.adapters.runtime.jsontext import Json

_CONVERSATION_TYPES = {"channel": "public_channel", "group": "private_channel", "im": "im", "mpim": "mpim"}


def _describe(channel: Channel) -> Json:
    if channel.user:
        return {"id": channel.id, "is_im": True, "user": channel.user}
    flags = {"is_channel": True, "is_im": False, "is_private": channel.private, "is_member": channel.member}
    flags |= {"is_mpim": channel.is_group_dm, "is_archived": False, "is_ext_shared": False}
    return {"id": channel.id, "name": channel.name, **flags}


def _visible_channel(workspace: Workspace, args: Json) -> Channel:
    channel = workspace.channels.get(required(args, "channel"))
    if channel is None or (not channel.member and channel.private):
        raise SlackError("channel_not_found")
    return channel


def channel_info(workspace: Workspace, args: Json) -> Json:
    channel = _visible_channel(workspace, args)
    info = _describe(channel)
    if flag(args, "include_num_members"):
        info["num_members"] = sum(map(channel.has, PEOPLE)) + channel.member
    return {"channel": info}


def channel_members(workspace: Workspace, args: Json) -> Json:
    channel = _visible_channel(workspace, args)
    members = [user for user in PEOPLE if channel.has(user)]
    if channel.member:
        members.append(BOT_USER)
    start = int(args.get("cursor") or 0)
    end = start + int(args.get("limit") or 100)
    return {"members": members[start:end], "response_metadata": {"next_cursor": str(end) if end < len(members) else ""}}


def _is_listed_for(channel: Channel, user: str) -> bool:
    """Whether it is among the user's channels. A private one shows only if the bot is too."""
    if user == BOT_USER:
        return channel.member
    return channel.has(user) and (channel.member or not channel.private)


def user_channels(workspace: Workspace, args: Json) -> Json:
    user = args.get("user") or BOT_USER
    if user not in NAMES:
        raise SlackError("user_not_found")
    types = str(args.get("types") or "public_channel").split(",")
    channels = [
        channel
        for channel in workspace.channels.values()
        if _CONVERSATION_TYPES[channel.kind] in types and _is_listed_for(channel, user)
    ]
    start = int(args.get("cursor") or 0)
    end = start + int(args.get("limit") or 100)
    page = [_describe(channel) for channel in channels[start:end]]
    cursor = str(end) if end < len(channels) else ""
    return {"channels": page, "response_metadata": {"next_cursor": cursor}}


def user_info(workspace: Workspace, args: Json) -> Json:
    user = required(args, "user")
    if user not in NAMES:
        raise SlackError("user_not_found")
    name = NAMES[user]
    info = {"id": user, "team_id": team_of(user), "tz": workspace.zones.get(user, "UTC"), "deleted": False}
    info |= {"is_bot": user == BOT_USER, "is_restricted": user == GUEST, "is_ultra_restricted": False}
    profile = {"display_name": name, "real_name": name}
    if user in workspace.emails and "users:read.email" in workspace.scopes:
        profile["email"] = workspace.emails[user]
    info |= {"name": name.lower(), "real_name": name, "profile": profile}
    if user == PARTNER:
        info["is_stranger"] = True
    if flag(args, "include_locale"):
        info["locale"] = workspace.locales.get(user, "en-US")
    return {"user": info}


def group_members(workspace: Workspace, args: Json) -> Json:
    members = workspace.groups.get(required(args, "usergroup"))
    if members is None:
        raise SlackError("no_such_subteam")
    return {"users": sorted(members)}
