"""The Web API methods. To add one, write a function and give it a row in METHODS."""

import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

from threadesk.adapters.playground.content import message_content, show_modal
from threadesk.adapters.playground.model import BOT_ID, BOT_USER, NAMES, PEOPLE, TEAM, Channel, File, Json, SlackError
from threadesk.adapters.playground.workspace import FROM_BOT, Workspace


def _need(args: Json, name: str) -> str:
    if not args.get(name):
        raise SlackError("invalid_arguments", f"missing required field: {name}")
    return str(args[name])


def _channel(workspace: Workspace, args: Json) -> Channel:
    return workspace.joined(_need(args, "channel"))


def _message(channel: Channel, ts: str, error: str = "message_not_found") -> Json:
    if ts not in channel.messages:
        raise SlackError(error)
    return channel.messages[ts]


def _own_message(workspace: Workspace, args: Json, error: str) -> tuple[Channel, Json]:
    channel = _channel(workspace, args)
    message = _message(channel, _need(args, "ts"))
    if message["user"] != BOT_USER:
        raise SlackError(error)
    return channel, message


def _flag(args: Json, name: str) -> bool:
    return args.get(name) in (True, "1", "true")


def auth_test(workspace: Workspace, args: Json) -> Json:
    names = {"url": f"{workspace.url}/", "team": "Playground", "user": "threadesk"}
    return {**names, "team_id": TEAM, "user_id": BOT_USER, "bot_id": BOT_ID, "is_enterprise_install": False}


def open_connection(workspace: Workspace, args: Json) -> Json:
    ticket = secrets.token_hex(12)
    workspace.delivery.tickets.add(ticket)
    return {"url": f"ws{workspace.url.removeprefix('http')}/link?ticket={ticket}"}


def post_message(workspace: Workspace, args: Json) -> Json:
    channel = _channel(workspace, args)
    message, _ = workspace.post(channel, FROM_BOT | message_content(args), args.get("thread_ts"))
    return {"channel": channel.id, "ts": message["ts"], "message": message}


def update_message(workspace: Workspace, args: Json) -> Json:
    channel, message = _own_message(workspace, args, "cant_update_message")
    content: Json = {"blocks": []} | message_content(args)  # text without blocks removes the old blocks
    if len(content["text"]) > 4000:
        raise SlackError("msg_too_long")
    workspace.update(channel, message, content)
    return {"channel": channel.id, "ts": message["ts"], "text": message["text"], "message": message}


def delete_message(workspace: Workspace, args: Json) -> Json:
    channel, message = _own_message(workspace, args, "cant_delete_message")
    workspace.delete(channel, message)
    return {"channel": channel.id, "ts": message["ts"]}


def post_ephemeral(workspace: Workspace, args: Json) -> Json:
    channel, user = _channel(workspace, args), _need(args, "user")
    if user not in PEOPLE or channel.user not in (None, user):
        raise SlackError("user_not_in_channel")
    return {"message_ts": workspace.whisper(channel, user, message_content(args), args.get("thread_ts"))["ts"]}


def permalink(workspace: Workspace, args: Json) -> Json:
    channel = _channel(workspace, args)
    message = _message(channel, _need(args, "message_ts"))
    link = f"{workspace.url}/archives/{channel.id}/p{message['ts'].replace('.', '')}"
    thread = f"?thread_ts={message['thread_ts']}&cid={channel.id}" if "thread_ts" in message else ""
    return {"channel": channel.id, "permalink": link + thread}


def _page(messages: list[Json], args: Json) -> Json:
    oldest, latest = float(args.get("oldest") or 0), float(args.get("latest") or "inf")
    edges = (oldest, latest) if _flag(args, "inclusive") else ()
    messages = [m for m in messages if oldest < float(m["ts"]) < latest or float(m["ts"]) in edges]
    stamps = [message["ts"] for message in messages]
    cursor = args.get("cursor")
    if cursor and cursor not in stamps:
        raise SlackError("invalid_cursor")
    start = stamps.index(cursor) if cursor else 0
    end = start + min(int(args.get("limit") or 100), 1000)
    hidden = ("channel",) if _flag(args, "include_all_metadata") else ("channel", "metadata")
    return {
        "messages": [{key: value for key, value in m.items() if key not in hidden} for m in messages[start:end]],
        "has_more": end < len(messages),
        "response_metadata": {"next_cursor": stamps[end] if end < len(messages) else ""},
    }


def history(workspace: Workspace, args: Json) -> Json:
    messages = reversed(_channel(workspace, args).messages.values())
    return _page([m for m in messages if m.get("thread_ts", m["ts"]) == m["ts"]], args)


def replies(workspace: Workspace, args: Json) -> Json:
    channel = _channel(workspace, args)
    root = _message(channel, _need(args, "ts"), "thread_not_found")
    page = _page([m for m in channel.messages.values() if m is root or m.get("thread_ts") == root["ts"]], args)
    # The root leads every page, whatever the range.
    if not page["messages"] or page["messages"][0]["ts"] != root["ts"]:
        page["messages"][:0] = _page([root], {"include_all_metadata": args.get("include_all_metadata")})["messages"]
    return page


def channel_info(workspace: Workspace, args: Json) -> Json:
    channel = workspace.channels.get(_need(args, "channel"))
    if channel is None or (not channel.member and channel.private):
        raise SlackError("channel_not_found")
    if channel.user:
        return {"channel": {"id": channel.id, "is_im": True, "user": channel.user}}
    flags = {"is_channel": True, "is_im": False, "is_private": channel.private, "is_member": channel.member}
    return {"channel": {"id": channel.id, "name": channel.name, **flags}}


def open_dm(workspace: Workspace, args: Json) -> Json:
    return {"channel": {"id": workspace.dm(_need(args, "users"))}}


def user_info(workspace: Workspace, args: Json) -> Json:
    user = _need(args, "user")
    if user not in NAMES:
        raise SlackError("user_not_found")
    name = NAMES[user]
    flags = {"is_bot": user == BOT_USER, "is_restricted": False, "deleted": False}
    names = {"name": name.lower(), "real_name": name, "profile": {"display_name": name, "real_name": name}}
    return {"user": {"id": user, "team_id": TEAM, "tz": "UTC", "locale": "en-US", **names, **flags}}


def open_view(workspace: Workspace, args: Json) -> Json:
    trigger_id = _need(args, "trigger_id")
    if trigger_id not in workspace.triggers:
        raise SlackError("invalid_trigger_id")
    if (trigger := workspace.triggers[trigger_id]) is None:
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


def start_upload(workspace: Workspace, args: Json) -> Json:
    if int(_need(args, "length")) < 1:
        raise SlackError("invalid_arguments", "length must be at least 1")
    file_id = workspace.new_file(_need(args, "filename"), BOT_USER).info["id"]
    return {"file_id": file_id, "upload_url": f"{workspace.url}/upload/{file_id}"}


def _file(workspace: Workspace, file_id: str) -> File:
    file = workspace.files.get(file_id)
    if file is None or file.content is None:
        raise SlackError("file_not_found")
    return file


def complete_upload(workspace: Workspace, args: Json) -> Json:
    _need(args, "files")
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
    return {"file": _file(workspace, _need(args, "file")).info}


class Method(NamedTuple):
    run: Callable[[Workspace, Json], Json]
    per_minute: int
    burst: int | None = None  # by default a minute's worth
    per_channel: bool = False


METHODS = {
    "auth.test": Method(auth_test, 600),
    "apps.connections.open": Method(open_connection, 1, burst=10),
    "chat.postMessage": Method(post_message, 60, burst=5, per_channel=True),
    "chat.update": Method(update_message, 50),
    "chat.delete": Method(delete_message, 50),
    "chat.postEphemeral": Method(post_ephemeral, 100),
    "chat.getPermalink": Method(permalink, 600),
    "conversations.history": Method(history, 50),
    "conversations.replies": Method(replies, 50),
    "conversations.info": Method(channel_info, 50),
    "conversations.open": Method(open_dm, 50),
    "users.info": Method(user_info, 100),
    "views.open": Method(open_view, 100),
    "views.update": Method(update_view, 100),
    "files.getUploadURLExternal": Method(start_upload, 100),
    "files.completeUploadExternal": Method(complete_upload, 100),
    "files.info": Method(file_info, 100),
}
