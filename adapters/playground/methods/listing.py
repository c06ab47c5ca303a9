"""The Web API methods that list a whole workspace's channels, users and user groups."""

from threadesk.adapters.playground.methods.directory import channel_info, user_info
from threadesk.adapters.playground.model import NAMES, PARTNER, group_handle
from threadesk.adapters.playground.workspace import Workspace
from threadesk.adapters.runtime.jsontext import Json


def _page(key: str, items: list[Json], args: Json) -> Json:
    start = int(args.get("cursor") or 0)
    end = start + int(args.get("limit") or 100)
    cursor = str(end) if end < len(items) else ""
    return {key: items[start:end], "response_metadata": {"next_cursor": cursor}}


def list_channels(workspace: Workspace, args: Json) -> Json:
    """Every public channel, and the private ones that the bot is in."""
    types = str(args.get("types") or "public_channel").split(",")
    listed = []
    for channel in workspace.channels.values():
        is_public = channel.kind == "channel" and "public_channel" in types
        is_private = channel.kind == "group" and channel.member and "private_channel" in types
        if is_public or is_private:
            listed.append(channel_info(workspace, {"channel": channel.id})["channel"])
    return _page("channels", listed, args)


def list_users(workspace: Workspace, args: Json) -> Json:
    members = [user_info(workspace, {"user": user})["user"] for user in NAMES if user != PARTNER]
    return _page("members", members, args)


def list_groups(workspace: Workspace, args: Json) -> Json:
    return {
        "usergroups": [{"id": group, "handle": group_handle(group), "date_delete": 0} for group in workspace.groups]
    }
