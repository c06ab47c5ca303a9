"""Reads a Web API call's arguments, refusing as Slack does."""

from threadesk.adapters.playground.model import BOT_USER, Channel, SlackError
from threadesk.adapters.playground.workspace import Workspace
from threadesk.adapters.runtime.jsontext import Json


def required(args: Json, name: str) -> str:
    if not args.get(name):
        raise SlackError("invalid_arguments", f"missing required field: {name}")
    return str(args[name])


def flag(args: Json, name: str) -> bool:
    return args.get(name) in (True, "1", "true", "True")


def channel_of(workspace: Workspace, args: Json, name: str = "channel") -> Channel:
    """The channel that the argument `name` refers to, which the bot must be in."""
    return workspace.joined(required(args, name))


def message_at(channel: Channel, ts: str, error: str = "message_not_found") -> Json:
    if ts not in channel.messages:
        raise SlackError(error)
    return channel.messages[ts]


def own_message(workspace: Workspace, args: Json, error: str) -> tuple[Channel, Json]:
    """The message that the call refers to, and its channel. `error` is for a message that is not the bot's."""
    channel = channel_of(workspace, args)
    message = message_at(channel, required(args, "ts"))
    if message.get("user") != BOT_USER:
        raise SlackError(error)
    return channel, message
