"""Buttons, and the dialogs that some of them open."""

import json
from contextlib import suppress
from dataclasses import dataclass

from threadesk.adapters.runtime.jsontext import Json, sanitized
from threadesk.bot.core.desk import Desk
from threadesk.bot.model.call_forms import REJECTING, form_named
from threadesk.bot.model.content import Answer
from threadesk.bot.model.errors import InvalidAnswer, Refusal
from threadesk.bot.model.records import Prompt
from threadesk.bot.present.sentences import Sentence
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.views import dialogs
from threadesk.bot.slack.views.blocks import plain, section, sentence, written
from threadesk.bot.slack.views.cards import private_card
from threadesk.bot.slack.views.home import Kept
from threadesk.config.catalogue import say


def _clicker(body: Json) -> Recipient:
    user = body["user"]["id"]
    container = body["container"]
    if container.get("is_ephemeral"):  # perhaps in a channel that the bot is not in
        return Recipient(user, response_url=body["response_url"])
    return Recipient(user, container.get("channel_id"), container.get("thread_ts"))


def _errors(by_block: Json) -> Json:
    return {"response_action": "errors", "errors": by_block}


@dataclass
class Clicks:
    """A button's `value` names its prompt or run, the hash of what was shown, and the language."""

    desk: Desk
    notices: Notices

    async def on_click(self, body: Json, action: Json) -> None:
        clicker = _clicker(body)
        value = json.loads(action["value"])
        if body["container"]["type"] == "view":
            value["home"] = body["view"].get("private_metadata", "")
        verb = action["action_id"].split(":")[1:]
        if verb == ["refresh"]:
            self.notices.show_home(clicker.user)
            return
        if verb == ["vote"]:
            with suppress(Refusal):  # the run has been deleted, which is not worth a message
                await self.desk.vote(value["run"], clicker.user, helpful=value["helpful"])
            return
        try:
            dialog = await self._act(verb, value, clicker)
        except Refusal as refusal:
            if "home" in value and "prompt" in value:
                self._refresh_home(value, clicker.user, refusal)
                return
            self.notices.refuse(clicker, refusal, value["language"])
        else:
            if dialog:
                self.notices.open_dialog(body["trigger_id"], dialog)
        self._refresh_home(value, clicker.user)

    async def on_submit(self, user: str, view: Json) -> Json:
        """Takes a submitted dialog, and returns the body of the acknowledgement."""
        value = json.loads(view["private_metadata"])
        view = view | {"state": sanitized(view["state"])}
        try:
            return await self._submit(user, value, view)
        except Refusal as refusal:
            why = section(written(Sentence.of(refusal), value["language"]))
            close = plain(say("run.close", value["language"]))
            notice = {"type": "modal", "title": view["title"], "close": close, "blocks": [why]}
            return {"response_action": "update", "view": notice}
        finally:
            self._refresh_home(value, user)

    def _refresh_home(self, value: Json, user: str, refusal: Refusal | None = None) -> None:
        if "home" not in value:
            return
        kept = Kept(str(value["home"]).split())
        if refusal:
            kept.refusals[value["prompt"]] = refusal
        self.notices.show_home(user, kept)

    async def _act(self, verb: list[str], value: Json, clicker: Recipient) -> Json | None:
        """Does what a button says. Returns the dialog to open, if it has one."""
        user = clicker.user
        match verb:
            case ["approve"]:
                await self._decide(value, user, Answer(approved=True))
            case ["reject" | "skip"]:
                await self._decide(value, user, Answer(approved=False))
            case ["choose", position]:
                prompt = await self.desk.decidable(value["prompt"], user)
                await self._decide(value, user, Answer(text=prompt.content.choices[int(position)]))
            case ["use_early"]:
                await self.desk.use_early_words(value["prompt"], value["hash"], user)
            case ["show_link"]:
                prompt = await self.desk.decidable(value["prompt"], user)
                self.notices.tell(clicker, *private_card(prompt, value["language"]))
            case ["retry"]:
                await self.desk.retry(value["run"], value["trouble"], user)
            case ["stop"]:
                await self.desk.stop(value["run"], user)
                if clicker.response_url:
                    self.notices.tell(clicker, sentence("run.stopped", value["language"], user=user))
            case _:
                return _dialog_for(verb, await self.desk.decidable(value["prompt"], user), value)
        return None

    async def _submit(self, user: str, value: Json, view: Json) -> Json:
        match value["dialog"]:
            case "request_changes":
                return await self._submit_text(user, value, view, "comment")
            case "enter_secret":
                return await self._submit_text(user, value, view, "secret")
            case "call_form":
                return await self._submit_call_form(user, value, view)
            case _:
                return await self._submit_form(user, value, view)

    async def _submit_text(self, user: str, value: Json, view: Json, block_id: str) -> Json:
        text = dialogs.entered_text(view, block_id)
        if not text:
            return _errors({block_id: say("slack.not_blank", value["language"])})
        if block_id == "secret":
            await self.desk.provide_secret(value["prompt"], value["hash"], user, text)
        else:
            await self._decide(value, user, Answer(approved=False, text=text))
        return {}

    async def _submit_form(self, user: str, value: Json, view: Json) -> Json:
        prompt = await self.desk.decidable(value["prompt"], user)
        fields = prompt.content.fields
        answer = Answer(values=dialogs.form_entries(fields, view), approved=True if prompt.is_approval else None)
        try:
            await self._decide(value, user, answer)
        except InvalidAnswer as error:
            return _errors(dialogs.form_errors(fields, error.problems))
        return {}

    async def _submit_call_form(self, user: str, value: Json, view: Json) -> Json:
        language = value["language"]
        form = form_named(await self.desk.decidable(value["prompt"], user), value["form"], language)
        entries = dialogs.form_entries(form.fields, view)
        try:
            await self.desk.submit_form(value["prompt"], value["hash"], user, form.name, entries, language)
        except InvalidAnswer as error:
            return _errors(dialogs.form_errors(form.fields, error.problems))
        return {}

    async def _decide(self, value: Json, user: str, answer: Answer) -> None:
        await self.desk.decide(value["prompt"], value["hash"], user, answer)


def _dialog_for(verb: list[str], prompt: Prompt, value: Json) -> Json | None:
    match verb:
        case ["request_changes"]:
            return dialogs.changes(value)
        case ["enter_secret"]:
            return dialogs.secret(value)
        case ["finish_sign_in"]:
            return dialogs.sign_in(value)
        case ["fill_in"]:
            return dialogs.form(prompt, value)
        case ["form", name]:
            # The form opens on the calls as they stand now, which an older card may not show.
            if value["hash"] != prompt.terms and name not in REJECTING:
                raise Refusal("content_changed")
            return dialogs.call_form(form_named(prompt, name, value["language"]), value)
    return None
