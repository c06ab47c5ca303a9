"""What people do in the workspace, and what they see there."""

from threadesk.adapters.playground import mrkdwn
from threadesk.adapters.playground.content import respond, show_modal
from threadesk.adapters.playground.forms import form_state
from threadesk.adapters.playground.model import APP, BOT_USER, NAMES, REQUESTER, TEAM, team_of, without
from threadesk.adapters.playground.reading import buttons, find_buttons, find_feedback
from threadesk.adapters.playground.writing import Writing
from threadesk.adapters.runtime.jsontext import Json


class People(Writing):
    """The workspace as a person uses it. Each action returns once the app has acked it."""

    def messages(self, channel: str) -> list[Json]:
        """Every message in the channel, threads included, oldest first."""
        return list(self.channels[channel].messages.values())

    def replies(self, channel: str, thread_ts: str) -> list[Json]:
        """The bot's messages in the thread, without the root."""
        thread = [message for message in self.messages(channel) if message.get("thread_ts") == thread_ts]
        return [message for message in thread if message["ts"] != thread_ts and message.get("user") == BOT_USER]

    def private(self, user: str = REQUESTER) -> list[Json]:
        """The messages that only this user saw."""
        return list(self.ephemeral[user])

    def modal(self, user: str = REQUESTER) -> Json | None:
        return self.modals.get(user)

    def home(self, user: str = REQUESTER) -> Json | None:
        """The view last published to this user's Home tab."""
        return self.homes.get(user)

    def status(self, channel: str, thread_ts: str) -> str | None:
        return self.channels[channel].statuses.get(thread_ts)

    def suggested(self, channel: str) -> list[Json]:
        """The suggested prompts, each with its title and message."""
        return self.channels[channel].suggested

    async def open_home(self, user: str = REQUESTER, tab: str = "home") -> None:
        """Opens one of the app's tabs: "home" or "messages"."""
        event: Json = {"type": "app_home_opened", "user": user, "channel": self.dm(user), "tab": tab}
        if tab == "home" and user in self.homes:
            event["view"] = self.homes[user]
        await self._emit(event)

    async def press_stop(self, channel: str, thread_ts: str, user: str = REQUESTER) -> None:
        """Slack's own Stop button. It ends the thread's streams, and leaves the status to the app."""
        where = self.channels[channel]
        thread = [message["ts"] for message in self.replies(channel, thread_ts)]
        streaming = [ts for ts in thread if where.streams.get(ts) == "open"]
        for ts in streaming:
            where.streams[ts] = "stopped"
        self.changes.notify()
        session = {"channel": channel, "thread_ts": thread_ts, "user": user, "streaming_message_ts": streaming}
        await self._emit({"type": "agent_session_stopped", **session})

    async def bot_says(
        self,
        channel: str,
        text: str,
        bot_id: str = "BALERTS",
        thread_ts: str | None = None,
        attachments: list[Json] | None = None,
        blocks: list[Json] | None = None,
    ) -> Json:
        """Another app posts, as through a webhook. The text is in Slack's wire format."""
        content: Json = {
            "text": text,
            "subtype": "bot_message",
            "bot_id": bot_id,
            "app_id": f"A{bot_id[1:]}",
            "username": bot_id[1:].title(),
        }
        if attachments:
            content["attachments"] = attachments
        if blocks:
            content["blocks"] = blocks
        return await self._post(channel, content, thread_ts)

    async def shortcut(self, message: Json, callback_id: str, user: str = REQUESTER) -> Json:
        """Runs a message shortcut, and returns the ack's body."""
        channel = self.channels[message["channel"]]
        payload = self._interaction("message_action", user) | {
            "callback_id": callback_id,
            "action_ts": self.new_ts(),
            "channel": {"id": channel.id, "name": channel.name},
            "message_ts": message["ts"],
            "message": without(message, "channel"),
            "response_url": self.new_response_url(channel, user, None),
        }
        return await self.deliver("interactive", payload)

    def check_command(self, text: str) -> None:
        """Raises ValueError for a command that no app has registered, which Slack delivers to nobody."""
        command = text.split(maxsplit=1)[0]
        if command not in self.commands:
            raise ValueError(f"{command} is not a valid command. To send it as a message, put a space before the /.")

    async def slash(self, channel: str, text: str, user: str = REQUESTER) -> Json:
        """Runs a slash command and returns the ack's body."""
        where = self.channels[channel]
        command, *rest = text.split(maxsplit=1)
        payload = {
            "command": command,
            "text": mrkdwn.encode("".join(rest)),
            "team_id": TEAM,
            "team_domain": "playground",
            "channel_id": channel,
            "channel_name": where.name,
            "user_id": user,
            "user_name": NAMES.get(user, user).lower(),
            "api_app_id": APP,
            "is_enterprise_install": "false",
            "response_url": self.new_response_url(where, user, None),
            "trigger_id": self.new_trigger(user),
        }
        ack = await self.deliver("slash_commands", payload)
        if ack.get("text") or ack.get("blocks"):
            respond(self, where, user, None, ack)
        return ack

    async def click(self, message: Json, label: str, user: str = REQUESTER) -> Json:
        """Presses a button by its label. A stale copy of the message clicks as a stale screen would."""
        for block, button in find_buttons(message):
            if button["text"]["text"] == label:
                return await self.press(message, block, button, user)
        raise LookupError(f"The message has no button {label!r}; it has {buttons(message)}")

    async def give_feedback(self, message: Json, positive: bool = True, user: str = REQUESTER) -> Json:
        """Presses the thumb up or the thumb down under a message, and returns the ack's body."""
        for block, element in find_feedback(message):
            thumb = element["positive_button" if positive else "negative_button"]
            action = {"type": "feedback_buttons", "action_id": element["action_id"]}
            return await self.press(message, block, action | {"text": thumb["text"], "value": thumb["value"]}, user)
        raise LookupError("The message has no feedback buttons")

    async def press(self, message: Json, block: Json, button: Json, user: str) -> Json:
        """Presses this button of a message or a view, and returns the ack's body."""
        payload = self._interaction("block_actions", user)
        action = without(button, "confirm") | {"block_id": block["block_id"], "action_ts": self.new_ts()}
        payload["actions"] = [action]
        if message["type"] in ("home", "modal"):
            payload |= {"container": {"type": "view", "view_id": message["id"]}, "view": message}
        else:
            payload |= self._click_source(message, user)
        return await self.deliver("interactive", payload)

    def _click_source(self, message: Json, user: str) -> Json:
        """The part of a click's payload that says which message was clicked."""
        channel = self.channels[message["channel"]]
        ts = message["ts"]
        is_ephemeral = "is_ephemeral" in message
        stored = channel.messages.get(ts)
        if stored is None:
            stored = next((each for each in self.ephemeral[user] if each["ts"] == ts), None)
        container = {"type": "message", "message_ts": ts, "channel_id": channel.id, "is_ephemeral": is_ephemeral}
        if "thread_ts" in message:
            container["thread_ts"] = message["thread_ts"]
        source: Json = {
            "container": container,
            "channel": {"id": channel.id, "name": channel.name},
            "state": {"values": {}},
            "response_url": self.new_response_url(channel, user, stored),
        }
        if not is_ephemeral:
            source["message"] = without(message, "channel")
        return source

    async def submit(self, values: Json, user: str = REQUESTER) -> Json:
        """Submits the open modal and returns the ack's body. Options go by value or label."""
        view = self.modal(user)
        if view is None:
            raise LookupError(f"{user} has no open modal")
        filled = view | {"state": {"values": form_state(view, values)}}
        payload = self._interaction("view_submission", user) | {"view": filled, "response_urls": []}
        ack = await self.deliver("interactive", payload)
        match ack.get("response_action"):
            case "errors":
                pass  # the modal stays open
            case "update" | "push":
                show_modal(self, user, ack.get("view"), view["id"])
            case _ if self.modal(user) is view:
                del self.modals[user]
        self.changes.notify()
        return ack

    async def dismiss(self, user: str = REQUESTER) -> None:
        """Closes the open modal without submitting it."""
        view = self.modals.pop(user, None)
        self.changes.notify()
        if view and view.get("notify_on_close"):
            await self.deliver("interactive", self._interaction("view_closed", user) | {"view": view})

    async def deliver(self, kind: str, payload: Json) -> Json:
        """Sends a raw `events_api`, `slash_commands` or `interactive` payload, and returns the ack's body."""
        if kind not in ("events_api", "slash_commands", "interactive"):
            raise ValueError(f"Slack delivers nothing of the kind {kind!r}")
        return await self.delivery.send(kind, payload)

    def _interaction(self, kind: str, user: str) -> Json:
        name = NAMES.get(user, user).lower()
        return {
            "type": kind,
            "user": {"id": user, "username": name, "name": name, "team_id": team_of(user)},
            "team": {"id": TEAM, "domain": "playground"},
            "api_app_id": APP,
            "enterprise": None,
            "is_enterprise_install": False,
            "trigger_id": self.new_trigger(user),
        }
