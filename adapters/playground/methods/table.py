"""The Web API methods. To add one, write a function and give it a row in METHODS."""

import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

from threadesk.adapters.playground.content import message_content, show_home, show_modal
from threadesk.adapters.playground.methods import directory, listing, surface, validation
from threadesk.adapters.playground.methods.arguments import channel_of, flag, message_at, own_message, required
from threadesk.adapters.playground.model import BOT_ID, BOT_USER, PEOPLE, TEAM, File, SlackError, without
from threadesk.adapters.playground.workspace import FROM_BOT, Workspace
from threadesk.adapters.runtime.jsontext import Json


def auth_test(workspace: Workspace, args: Json) -> Json:
    names = {"url": f"{workspace.url}/", "team": "Playground", "user": "threadesk"}
    return {**names, "team_id": TEAM, "user_id": BOT_USER, "bot_id": BOT_ID, "is_enterprise_install": False}


def open_connection(workspace: Workspace, args: Json) -> Json:
    ticket = secrets.token_hex(12)
    workspace.delivery.tickets.add(ticket)
    return {"url": f"ws{workspace.url.removeprefix('http')}/link?ticket={ticket}"}


def post_message(workspace: Workspace, args: Json) -> Json:
    channel = channel_of(workspace, args)
    message, _ = workspace.post(channel, FROM_BOT | message_content(args), args.get("thread_ts"))
    return {"channel": channel.id, "ts": message["ts"], "message": message}


def update_message(workspace: Workspace, args: Json) -> Json:
    channel, message = own_message(workspace, args, "cant_update_message")
    if channel.streams.get(message["ts"]) == "open":
        raise SlackError("streaming_state_conflict")
    content: Json = {"blocks": []} | message_content(args)  # text without blocks removes the old blocks
    if len(content["text"]) > 4000:
        raise SlackError("msg_too_long")
    workspace.update(channel, message, content)
    return {"channel": channel.id, "ts": message["ts"], "text": message["text"], "message": message}


def delete_message(workspace: Workspace, args: Json) -> Json:
    channel, message = own_message(workspace, args, "cant_delete_message")
    workspace.delete(channel, message)
    return {"channel": channel.id, "ts": message["ts"]}


def post_ephemeral(workspace: Workspace, args: Json) -> Json:
    channel = channel_of(workspace, args)
    user = required(args, "user")
    if user not in PEOPLE or not channel.has(user):
        raise SlackError("user_not_in_channel")
    message = workspace.whisper(channel, user, message_content(args), args.get("thread_ts"))
    return {"message_ts": message["ts"]}


def permalink(workspace: Workspace, args: Json) -> Json:
    channel = channel_of(workspace, args)
    message = message_at(channel, required(args, "message_ts"))
    return {"channel": channel.id, "permalink": workspace.permalink(message)}


def _in_range(messages: list[Json], args: Json) -> list[Json]:
    oldest = float(args.get("oldest") or 0)
    latest = float(args.get("latest") or "inf")
    if flag(args, "inclusive"):
        return [message for message in messages if oldest <= float(message["ts"]) <= latest]
    return [message for message in messages if oldest < float(message["ts"]) < latest]


def _as_listed(message: Json, args: Json) -> Json:
    hidden = ("channel",) if flag(args, "include_all_metadata") else ("channel", "metadata")
    return without(message, *hidden)


def _page(workspace: Workspace, messages: list[Json], args: Json, default_limit: int) -> Json:
    """One page of the messages in the call's time range. A cursor is the ts of its page's first message."""
    messages = _in_range(messages, args)
    timestamps = [message["ts"] for message in messages]
    cursor = args.get("cursor")
    if cursor and cursor not in timestamps:
        raise SlackError("invalid_cursor")
    start = timestamps.index(cursor) if cursor else 0
    end = start + min(int(args.get("limit") or default_limit), workspace.page_size)
    has_more = end < len(messages)
    return {
        "messages": [_as_listed(message, args) for message in messages[start:end]],
        "has_more": has_more,
        "response_metadata": {"next_cursor": timestamps[end] if has_more else ""},
    }


def history(workspace: Workspace, args: Json) -> Json:
    messages = reversed(channel_of(workspace, args).messages.values())
    roots = [message for message in messages if message.get("thread_ts", message["ts"]) == message["ts"]]
    return _page(workspace, roots, args, 100)


def replies(workspace: Workspace, args: Json) -> Json:
    channel = channel_of(workspace, args)
    root = message_at(channel, required(args, "ts"), "thread_not_found")
    thread = [each for each in channel.messages.values() if each is root or each.get("thread_ts") == root["ts"]]
    page = _page(workspace, thread, args, 1000)
    # The root leads every page, whatever the range.
    if not page["messages"] or page["messages"][0]["ts"] != root["ts"]:
        page["messages"].insert(0, _as_listed(root, args))
    return page


def open_dm(workspace: Workspace, args: Json) -> Json:
    return {"channel": {"id": workspace.dm(required(args, "users"))}}


def open_view(workspace: Workspace, args: Json) -> Json:
    trigger_id = required(args, "trigger_id")
    if trigger_id not in workspace.triggers:
        raise SlackError("invalid_trigger_id")
    trigger = workspace.triggers[trigger_id]
    if trigger is None:
        raise SlackError("exchanged_trigger_id")
    user, deadline = trigger
    if time.monotonic() >= deadline:
        raise SlackError("expired_trigger_id")
    view = show_modal(workspace, user, args.get("view"), workspace.new_id("V"))
    workspace.triggers[trigger_id] = None
    return {"view": view}


def update_view(workspace: Workspace, args: Json) -> Json:
    for user, view in workspace.modals.items():
        if view["id"] == args.get("view_id"):
            if args.get("hash") not in (None, view["hash"]):
                raise SlackError("hash_conflict")
            return {"view": show_modal(workspace, user, args.get("view"), view["id"])}
    raise SlackError("not_found")


def publish_view(workspace: Workspace, args: Json) -> Json:
    user = required(args, "user_id")
    if user not in PEOPLE:
        raise SlackError("user_not_found")
    if user in workspace.homes and args.get("hash") not in (None, workspace.homes[user]["hash"]):
        raise SlackError("hash_conflict")
    return {"view": show_home(workspace, user, args.get("view"))}


def start_upload(workspace: Workspace, args: Json) -> Json:
    if int(required(args, "length")) < 1:
        raise SlackError("invalid_arguments", "length must be at least 1")
    file_id = workspace.new_file(required(args, "filename"), BOT_USER).info["id"]
    return {"file_id": file_id, "upload_url": f"{workspace.url}/upload/{file_id}"}


def _file(workspace: Workspace, file_id: str) -> File:
    file = workspace.files.get(file_id)
    if file is None or file.content is None:
        raise SlackError("file_not_found")
    return file


def complete_upload(workspace: Workspace, args: Json) -> Json:
    required(args, "files")
    files = [_file(workspace, entry["id"]) for entry in args["files"]]
    if any(file.completed for file in files):
        raise SlackError("file_not_found", "an upload can be completed only once")
    channel_id = args.get("channel_id") or args.get("channels")
    channel = workspace.joined(channel_id) if channel_id else None
    comment = args.get("initial_comment")
    content = message_content(args) if args.get("blocks") and not comment else {"text": comment or ""}
    for file, entry in zip(files, args["files"], strict=True):
        file.completed = True
        file.info["title"] = entry.get("title") or file.info["name"]
    infos = [file.info for file in files]
    if channel:
        workspace.post(channel, FROM_BOT | content | {"subtype": "file_share", "files": infos}, args.get("thread_ts"))
    return {"files": infos}


def file_info(workspace: Workspace, args: Json) -> Json:
    info = _file(workspace, required(args, "file")).info
    return {"file": info | _shares(workspace, info["id"])}


def _shares(workspace: Workspace, file_id: str) -> Json:
    """Where the file is shared, among the conversations that the bot can see."""
    found: Json = {"channels": [], "groups": [], "ims": [], "shares": {}}
    for channel in workspace.channels.values():
        is_public = channel.kind == "channel"
        posts = [
            {key: message[key] for key in ("ts", "thread_ts") if key in message}
            for message in channel.messages.values()
            if any(file["id"] == file_id for file in message.get("files", ()))
        ]
        if posts and (is_public or channel.member):
            found[{"channel": "channels", "im": "ims"}.get(channel.kind, "groups")].append(channel.id)
            found["shares"].setdefault("public" if is_public else "private", {})[channel.id] = posts
    return found


class Method(NamedTuple):
    """A Web API method: the function that runs it, and Slack's rate limit for it."""

    run: Callable[[Workspace, Json], Json]
    per_minute: int
    burst: int | None = None  # by default a minute's worth
    per_channel: bool = False


METHODS = {
    "auth.test": Method(auth_test, 600),
    "blocks.validate": Method(validation.validate, 50),
    "apps.connections.open": Method(open_connection, 1, burst=10),
    "chat.postMessage": Method(post_message, 60, burst=5, per_channel=True),
    "chat.update": Method(update_message, 50),
    "chat.delete": Method(delete_message, 50),
    "chat.postEphemeral": Method(post_ephemeral, 100),
    "chat.getPermalink": Method(permalink, 600),
    "conversations.history": Method(history, 50),
    "conversations.replies": Method(replies, 50),
    "conversations.info": Method(directory.channel_info, 50),
    "conversations.list": Method(listing.list_channels, 20),
    "conversations.members": Method(directory.channel_members, 100),
    "conversations.open": Method(open_dm, 50),
    "users.info": Method(directory.user_info, 100),
    "users.conversations": Method(directory.user_channels, 50),
    "users.list": Method(listing.list_users, 20),
    "usergroups.list": Method(listing.list_groups, 20),
    "usergroups.users.list": Method(directory.group_members, 20),
    "agents.sessions.setStatus": Method(surface.set_status, 50),
    "assistant.threads.setSuggestedPrompts": Method(surface.suggest_prompts, 50),
    "chat.startStream": Method(surface.start_stream, 20),
    "chat.appendStream": Method(surface.append_stream, 100),
    "chat.stopStream": Method(surface.stop_stream, 20),
    "views.publish": Method(publish_view, 100),
    "views.open": Method(open_view, 100),
    "views.update": Method(update_view, 100),
    "files.getUploadURLExternal": Method(start_upload, 100),
    "files.completeUploadExternal": Method(complete_upload, 100),
    "files.info": Method(file_info, 100),
}
