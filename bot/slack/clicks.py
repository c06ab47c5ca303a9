"""Buttons and dialogs."""

import json

from slack_bolt.context.ack.async_ack import AsyncAck

from threadesk.adapters.a2a.prompt import Answer
from threadesk.adapters.a2a.types import Json
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.refusal import Refusal
from threadesk.bot.slack.blocks import plain, section, sentence
from threadesk.bot.slack.private import Private, Reader
from threadesk.config.catalogue import say

CHANGES = "desk:changes"


def _changes_dialog(value: Json) -> Json:
    language = value["language"]
    field = {"type": "plain_text_input", "action_id": "comment", "multiline": True}
    label = plain(say("run.what_to_change", language))
    return {
        "type": "modal",
        "callback_id": CHANGES,
        "private_metadata": json.dumps(value),
        "title": plain(say("run.request_changes", language)),
        "submit": plain(say("run.send", language)),
        "blocks": [{"type": "input", "block_id": "comment", "label": label, "element": field}],
    }


def _reader(body: Json) -> Reader:
    user, container = body["user"]["id"], body["container"]
    if container.get("is_ephemeral"):  # perhaps in a channel that the bot is not in
        return Reader(user, response_url=body["response_url"])
    return Reader(user, container.get("channel_id"), container.get("thread_ts"))


class Clicks:
    def __init__(self, desk: Orchestrator, private: Private) -> None:
        self._desk, self._private = desk, private

    async def on_click(self, body: Json, action: Json) -> None:
        reader, value = _reader(body), json.loads(action["value"])
        try:
            match action["action_id"].split(":")[1:]:
                case ["approve" | "reject" as verb]:
                    await self._decide(value, reader.user, Answer(approved=verb == "approve"))
                case ["choose", index]:
                    ask = await self._desk.decidable(value["prompt"], reader.user)
                    await self._decide(value, reader.user, Answer(text=ask.prompt.choices[int(index)]))
                case ["request_changes"]:
                    await self._desk.decidable(value["prompt"], reader.user)
                    self._private.open(body["trigger_id"], _changes_dialog(value))
                case ["retry"]:
                    await self._desk.retry(value["run"], value["trouble"], reader.user)
                case ["stop"]:
                    await self._desk.stop(value["run"], reader.user)
                    if reader.response_url:
                        self._private.tell(reader, sentence("run.stopped", value["language"], user=reader.user))
        except Refusal as refusal:
            self._private.tell(reader, sentence(f"run.{refusal.say}", value["language"], **refusal.values))

    async def on_changes(self, ack: AsyncAck, body: Json, view: Json) -> None:
        value = json.loads(view["private_metadata"])
        comment = (view["state"]["values"]["comment"]["comment"]["value"] or "").strip()
        if not comment:
            await ack(response_action="errors", errors={"comment": say("slack.comment_needed", value["language"])})
            return
        try:
            await self._decide(value, body["user"]["id"], Answer(approved=False, text=comment))
        except Refusal as refusal:
            why = section(sentence(f"run.{refusal.say}", value["language"], **refusal.values))
            await ack(response_action="update", view={"type": "modal", "title": view["title"], "blocks": [why]})
        else:
            await ack()

    async def _decide(self, value: Json, user: str, answer: Answer) -> None:
        await self._desk.decide(value["prompt"], value["hash"], user, answer)
