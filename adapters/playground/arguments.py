"""Reads a Web API call's arguments, refusing as Slack does."""

from threadesk.adapters.playground.model import BOT_USER, Channel, SlackError
from threadesk.adapters.playground.workspace import Workspace
from threadesk.adapters.runtime.jsontext import Json


def need(args: Json, name: str) -> str:
    if not args.get(name):
        raise SlackError("invalid_arguments", f"missing required field: {name}")
    return str(args[name])


def flag(args: Json, name: str) -> bool:
    return args.get(name) in (True, "1", "true", "True")


def channel_of(workspace: Workspace, args: Json, name: str = "channel") -> Channel:
    return workspace.joined(need(args, name))


def message_at(channel: Channel, ts: str, error: str = "message_not_found") -> Json:
    if ts not in channel.messages:
        raise SlackError(error)
    return channel.messages[ts]


def own_message(workspace: Workspace, args: Json, error: str) -> tuple[Channel, Json]:
    channel = channel_of(workspace, args)
    message = message_at(channel, need(args, "ts"))
    if message.get("user") != BOT_USER:
        raise SlackError(error)
    return channel, message
