"""The workspace's state, and the events that changing it sends."""

import asyncio
import copy
import itertools
import mimetypes
import secrets
import time
from collections import defaultdict
from urllib.parse import quote

from threadesk.adapters.playground.changes import Changes
from threadesk.adapters.playground.delivery import Delivery
from threadesk.adapters.playground.model import (
    APP,
    BOT_ID,
    BOT_USER,
    PEOPLE,
    SCOPES,
    TEAM,
    Channel,
    File,
    ResponseUrl,
    SlackError,
    team_of,
    without,
)
from threadesk.adapters.runtime.jsontext import Json

FROM_BOT = {"user": BOT_USER, "bot_id": BOT_ID, "app_id": APP}
_MESSAGE_EVENTS = {"channel": "message.channels", "group": "message.groups", "im": "message.im", "mpim": "message.mpim"}


class Workspace:
    """The channels, messages, views and files of one workspace."""

    def __init__(self) -> None:
        self.url = ""
        self.bot_token = f"xoxb-{secrets.token_hex(12)}"
        self.app_token = f"xapp-{secrets.token_hex(12)}"
        self.changes = Changes()
        self.delivery = Delivery(self.changes)
        self.channels = {
            "CGENERAL": Channel("CGENERAL", "general"),
            "CRANDOM": Channel("CRANDOM", "random", member=False),
        }
        for user in PEOPLE:
            self.channels[self.dm(user)] = Channel(self.dm(user), "directmessage", user=user)
        self.ephemeral: defaultdict[str, list[Json]] = defaultdict(list)
        self.modals: dict[str, Json] = {}
        self.homes: dict[str, Json] = {}
        self.groups = {"SAPPROVERS": {"ULEAD", "UTEAMMATE"}}
        self.locales: dict[str, str] = {}
        self.zones: dict[str, str] = {}
        self.emails = {user: f"{name.lower()}@example.com" for user, name in PEOPLE.items()}
        self.subscriptions: set[str] | None = None  # the manifest's `bot_events`; every event, if None
        self.commands = {"/desk"}
        self.refused_blocks: set[str] = set()
        self.page_size = 1000  # the most messages that one call lists
        self.scopes = set(SCOPES.split())
        self.files: dict[str, File] = {}
        self.triggers: dict[str, tuple[str, float] | None] = {}  # user and deadline; None once used
        self.trigger_lifetime = 3.0
        self.response_urls: dict[str, ResponseUrl] = {}
        self._ids = itertools.count(1)
        self._last_ts = 0

    def new_id(self, prefix: str) -> str:
        return f"{prefix}{next(self._ids):08d}"

    def new_ts(self) -> str:
        """A timestamp in Slack's form, later than every one before it."""
        self._last_ts = max(self._last_ts + 1, time.time_ns() // 1000)
        seconds, microseconds = divmod(self._last_ts, 1_000_000)
        return f"{seconds}.{microseconds:06d}"

    def dm(self, user: str) -> str:
        """The id of this user's DM with the bot."""
        if user not in PEOPLE:
            raise SlackError("user_not_found")
        return f"D{user[1:]}"

    def joined(self, channel_id: str) -> Channel:
        """A channel that the bot may read and write."""
        if channel_id in PEOPLE:
            channel_id = self.dm(channel_id)
        channel = self.channels.get(channel_id)
        if channel is None or (channel.private and not channel.member):
            raise SlackError("channel_not_found")
        if not channel.member:
            raise SlackError("not_in_channel")
        return channel

    def post(self, channel: Channel, content: Json, thread_ts: str | None) -> tuple[Json, list[asyncio.Task[None]]]:
        """Stores a message. Also returns the deliveries of its events, which are under way."""
        team = team_of(content.get("user", ""))
        message = {"type": "message", "ts": self.new_ts(), "team": team, "channel": channel.id, **content}
        parent = channel.messages.get(thread_ts or "")
        if parent:
            root = channel.messages.get(parent.get("thread_ts", ""), parent)
            root.update(thread_ts=root["ts"], reply_count=root.get("reply_count", 0) + 1, latest_reply=message["ts"])
            message.update(thread_ts=root["ts"], parent_user_id=root.get("user"))
        channel.messages[message["ts"]] = message
        self.changes.notify()
        if not channel.member:
            return message, []
        events = []
        if mentions_bot(channel, message):
            events.append(without(message, "subtype") | {"type": "app_mention"})
        events.append({**message, "channel_type": channel.kind})
        return message, [self._emit(event) for event in events]

    def update(self, channel: Channel, message: Json, content: Json) -> list[asyncio.Task[None]]:
        previous = dict(message)
        rewrite(message, content | {"edited": {"user": message.get("user"), "ts": self.new_ts()}})
        return self._announce_change(channel, message, previous)

    def delete(self, channel: Channel, message: Json) -> list[asyncio.Task[None]]:
        del channel.messages[message["ts"]]
        root = channel.messages.get(message.get("thread_ts", ""))
        if root:
            root["reply_count"] -= 1
        previous = without(message, "channel")
        return self._announce(channel, subtype="message_deleted", deleted_ts=message["ts"], previous_message=previous)

    def permalink(self, message: Json) -> str:
        link = f"{self.url}/archives/{message['channel']}/p{message['ts'].replace('.', '')}"
        if "thread_ts" in message:
            return f"{link}?thread_ts={message['thread_ts']}&cid={message['channel']}"
        return link

    def whisper(self, channel: Channel, user: str, content: Json, thread_ts: str | None) -> Json:
        """Stores an ephemeral message from the bot, which only this user sees."""
        message = {"type": "message", "ts": self.new_ts(), "channel": channel.id, "is_ephemeral": True}
        message |= FROM_BOT | content
        if thread_ts:
            message["thread_ts"] = thread_ts
        self.ephemeral[user].append(message)
        self.changes.notify()
        return message

    def _announce_change(self, channel: Channel, message: Json, previous: Json) -> list[asyncio.Task[None]]:
        versions = {"message": without(message, "channel"), "previous_message": without(previous, "channel")}
        return self._announce(channel, subtype="message_changed", **versions)

    def _announce(self, channel: Channel, **fields: object) -> list[asyncio.Task[None]]:
        """Sends the hidden message event that reports an edit or a deletion, and returns its delivery."""
        self.changes.notify()
        if not channel.member:
            return []
        where = {"channel": channel.id, "channel_type": channel.kind}
        return [self._emit({"type": "message", "hidden": True, "ts": self.new_ts(), **where, **fields})]

    def _emit(self, event: Json) -> asyncio.Task[None]:
        if self.subscriptions is not None and _subscription(event) not in self.subscriptions:
            return asyncio.create_task(asyncio.sleep(0))
        authorization = {"enterprise_id": None, "team_id": TEAM, "user_id": BOT_USER, "is_bot": True}
        return self.delivery.emit(
            {
                "type": "event_callback",
                "team_id": TEAM,
                "api_app_id": APP,
                "event": {"event_ts": event.get("ts") or self.new_ts()} | copy.deepcopy(event),
                "event_id": f"Ev{secrets.token_hex(6).upper()}",
                "event_time": int(time.time()),
                "authorizations": [authorization | {"is_enterprise_install": False}],
                "is_ext_shared_channel": False,
            }
        )

    def new_file(self, name: str, user: str) -> File:
        file_id = self.new_id("F")
        url = f"{self.url}/files-pri/{file_id}/{quote(name, safe='')}"
        info = {
            "id": file_id,
            "name": name,
            "title": name,
            "user": user,
            "created": int(time.time()),
            "mode": "hosted",
            "mimetype": mimetypes.guess_type(name)[0] or "text/plain",
            "is_external": False,
            "file_access": "visible",
            "url_private": url,
            "url_private_download": url,
            "permalink": url,
        }
        self.files[file_id] = File(info)
        return self.files[file_id]

    def new_trigger(self, user: str) -> str:
        trigger = secrets.token_hex(12)
        self.triggers[trigger] = (user, time.monotonic() + self.trigger_lifetime)
        return trigger

    def new_response_url(self, channel: Channel, user: str, source: Json | None) -> str:
        key = secrets.token_hex(12)
        self.response_urls[key] = ResponseUrl(channel, user, source, time.monotonic() + 30 * 60)
        return f"{self.url}/respond/{key}"


def mentions_bot(channel: Channel, message: Json) -> bool:
    """Whether Slack reports the message as `app_mention`."""
    return channel.member and not channel.user and f"<@{BOT_USER}>" in message["text"]


def _subscription(event: Json) -> str:
    """The name under which a manifest subscribes to the event."""
    if event["type"] == "message":
        return _MESSAGE_EVENTS[event["channel_type"]]
    return str(event["type"])


def rewrite(message: Json, content: Json) -> None:
    """Changes a message in place; empty blocks or metadata clear the old ones."""
    message.update(content)
    for key in ("blocks", "metadata"):
        if not message.get(key):
            message.pop(key, None)


def store_content(file: File, content: bytes) -> None:
    """Gives an uploaded file its bytes."""
    file.content = content
    # Slack's preview is only the first lines; the whole text lets `shown` work from the message alone.
    file.info.update(size=len(content), preview=content.decode(errors="replace"))
