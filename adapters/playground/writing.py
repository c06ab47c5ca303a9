"""How people write: they type, attach, forward, edit and delete."""

import asyncio
import uuid

from threadesk.adapters.playground import mrkdwn, payloads
from threadesk.adapters.playground.model import REQUESTER, File, without
from threadesk.adapters.playground.workspace import Workspace, mentions_bot, store_content
from threadesk.adapters.runtime.jsontext import Json

_TOMBSTONE = {"subtype": "tombstone", "text": "This message was deleted.", "user": "USLACKBOT", "hidden": True}
_KEPT_BY_TOMBSTONE = ("type", "ts", "channel", "thread_ts", "reply_count", "latest_reply")


class Writing(Workspace):
    """A person's messages. Each action returns once the app has acked it or the retries have run out."""

    async def say(
        self,
        channel: str,
        text: str,
        user: str = REQUESTER,
        thread_ts: str | None = None,
        files: dict[str, bytes] | None = None,
        *,
        table: payloads.Rows | None = None,
        through_app: str | None = None,
    ) -> Json:
        """Types a message. `table` is pasted below it; `through_app` is the bot id of an app that posts as them."""
        content = self._typed(text, user)
        uploads = [self._upload(name, data, user) for name, data in (files or {}).items()]
        if uploads:
            content |= _sharing(*uploads)
        if table:
            content["attachments"] = [payloads.pasted_table(table, self.new_id("b")) | {"id": 1}]
        if through_app:
            app_id = f"A{through_app[1:]}"
            profile = {"id": through_app, "app_id": app_id, "name": through_app[1:].title()}
            content = without(content, "client_msg_id")
            content |= {"bot_id": through_app, "app_id": app_id, "bot_profile": profile}
        return await self._post(channel, content, thread_ts)

    async def forward(
        self, message: Json, channel: str, comment: str = "", user: str = REQUESTER, thread_ts: str | None = None
    ) -> Json:
        """Forwards a message with its files. Only the forwarder needs to be able to read the original."""
        attachment = self._preview(message, user) | {"is_share": True, "id": 1}
        return await self._post(channel, self._typed(comment, user) | {"attachments": [attachment]}, thread_ts)

    async def unfurl(self, message: Json, linked: Json) -> None:
        """Adds the preview of a linked message, as Slack does a moment after the link is posted."""
        previous = dict(message)
        earlier = message.get("attachments", [])
        preview = self._preview(linked, message["user"])
        message["attachments"] = [*earlier, preview | {"original_url": preview["from_url"], "id": len(earlier) + 1}]
        await _acked(self._announce_change(self.channels[message["channel"]], message, previous))

    async def share_canvas(
        self, channel: str, title: str, body: str, text: str = "", user: str = REQUESTER, thread_ts: str | None = None
    ) -> Json:
        """Shares a canvas. Its body is only in its download."""
        file = self._upload("canvas", payloads.canvas_html(title, body), user)
        file.info = without(file.info, "preview") | payloads.CANVAS | {"name": title.replace(" ", "_"), "title": title}
        file.served_as = "text/html"
        return await self._post(channel, self._typed(text, user) | _sharing(file), thread_ts)

    async def send_voice_clip(
        self, channel: str, transcript: str, text: str = "", user: str = REQUESTER, thread_ts: str | None = None
    ) -> Json:
        """Records a clip. With an empty transcript, Slack has made none."""
        file = self._upload("audio_message.m4a", payloads.AUDIO, user)
        seconds = payloads.CUE_SECONDS * max(len(payloads.cues(transcript)), 1)
        file.info = without(file.info, "preview") | payloads.VOICE_CLIP
        file.info |= {"duration_ms": seconds * 1000, "transcription": {"status": "none"}}
        if transcript.strip():
            captions = self._upload("file.vtt", payloads.web_vtt(transcript), user)
            file.info |= {"transcription": payloads.transcription(transcript), "vtt": captions.info["url_private"]}
        return await self._post(channel, self._typed(text, user) | _sharing(file), thread_ts)

    async def edit_message(self, message: Json, text: str) -> Json:
        """The author changes the text. A mention that the edit adds also comes as `app_mention`."""
        channel = self.channels[message["channel"]]
        stored = channel.messages[message["ts"]]
        was_mentioned = mentions_bot(channel, stored)
        typed = self._typed(text, stored["user"])
        deliveries = self.update(channel, stored, {"text": typed["text"], "blocks": typed.get("blocks")})
        if mentions_bot(channel, stored) and not was_mentioned:
            mention = without(stored, "subtype") | {"type": "app_mention", "event_ts": self.new_ts()}
            deliveries.append(self._emit(mention))
        await _acked(deliveries)
        return stored

    async def delete_message(self, message: Json) -> None:
        """The author deletes it. A root with replies becomes a tombstone, which goes with its last reply."""
        channel = self.channels[message["channel"]]
        stored = channel.messages[message["ts"]]
        for file in stored.get("files", ()):
            self.files.pop(file["id"], None)
        if stored.get("reply_count"):
            tombstone = {key: stored[key] for key in _KEPT_BY_TOMBSTONE} | _TOMBSTONE
            channel.messages[stored["ts"]] = tombstone
            await _acked(self._announce_change(channel, tombstone, stored))
            return
        deliveries = self.delete(channel, stored)
        root = channel.messages.get(stored.get("thread_ts", ""))
        if root and root.get("subtype") == "tombstone" and not root["reply_count"]:
            deliveries += self.delete(channel, root)
        await _acked(deliveries)

    def _typed(self, text: str, user: str) -> Json:
        content: Json = {"user": user, "text": mrkdwn.encode(text), "client_msg_id": str(uuid.uuid4())}
        if text:
            content["blocks"] = [mrkdwn.parse(content["text"]) | {"block_id": self.new_id("b")}]
        return content

    def _upload(self, name: str, data: bytes, user: str) -> File:
        file = self.new_file(name, user)
        store_content(file, data)
        file.completed = True
        return file

    def _preview(self, message: Json, reader: str) -> Json:
        source = self.channels[message["channel"]]
        if source.kind != "channel" and not source.has(reader):
            raise LookupError(f"{reader} cannot read {source.id}")
        return payloads.message_preview(message, source, self.permalink(message))

    async def _post(self, channel: str, content: Json, thread_ts: str | None) -> Json:
        if thread_ts and thread_ts not in self.channels[channel].messages:
            raise LookupError(f"There is no message {thread_ts} in {channel}")
        message, deliveries = self.post(self.channels[channel], content, thread_ts)
        await _acked(deliveries)
        return message


def _sharing(*files: File) -> Json:
    return {"subtype": "file_share", "files": [file.info for file in files]}


async def _acked(deliveries: list[asyncio.Task[None]]) -> None:
    if deliveries:
        await asyncio.wait(deliveries)
