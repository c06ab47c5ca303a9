"""Buttons, and the dialogs that some of them open."""

import json

from threadesk.adapters.a2a.prompt import Answer
from threadesk.adapters.runtime.jsontext import Json, sanitized
from threadesk.bot.core.call_forms import form_named
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.refusal import Misfit, Refusal, key_of
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.views import dialogs
from threadesk.bot.slack.views.blocks import section, sentence
from threadesk.bot.slack.views.cards import private_card
from threadesk.bot.slack.views.home import Home
from threadesk.config.catalogue import say


def _reader(body: Json) -> Recipient:
    user, container = body["user"]["id"], body["container"]
    if container.get("is_ephemeral"):  # perhaps in a channel that the bot is not in
        return Recipient(user, response_url=body["response_url"])
    return Recipient(user, container.get("channel_id"), container.get("thread_ts"))


def _errors(errors: Json) -> Json:
    return {"response_action": "errors", "errors": errors}


class Clicks:
    def __init__(self, desk: Orchestrator, private: Notices, home: Home | None = None) -> None:
        self._desk, self._private, self._home = desk, private, home

    async def on_click(self, body: Json, action: Json) -> None:
        reader, value = _reader(body), json.loads(action["value"])
        if body["container"]["type"] == "view":
            value["home"] = True
        try:
            if dialog := await self._act(action["action_id"].split(":")[1:], value, reader):
                self._private.open(body["trigger_id"], dialog)
        except Refusal as refusal:
            self._private.refuse(reader, refusal, value["language"])
        self._refresh(value, reader.user)

    def _refresh(self, value: Json, user: str) -> None:
        if self._home and value.get("home"):
            self._home.show(user)

    async def _act(self, verb: list[str], value: Json, reader: Recipient) -> Json | None:
        """Returns the dialog to open, if the button has one."""
        match verb:
            case ["approve"]:
                await self._decide(value, reader.user, Answer(approved=True))
            case ["reject" | "skip"]:
                await self._decide(value, reader.user, Answer(approved=False))
            case ["choose", index]:
                ask = await self._desk.decidable(value["prompt"], reader.user)
                await self._decide(value, reader.user, Answer(text=ask.prompt.choices[int(index)]))
            case ["request_changes" | "enter_secret" | "fill_in" as which]:
                ask = await self._desk.decidable(value["prompt"], reader.user)
                if which == "fill_in":
                    return dialogs.form(ask, value)
                return dialogs.secret(value) if which == "enter_secret" else dialogs.changes(value)
            case ["form", name]:
                ask = await self._desk.decidable(value["prompt"], reader.user)
                # The form opens on the calls as they stand now, which an older card may not show.
                if value["hash"] != ask.terms and name != "reject_with_reason":
                    raise Refusal("content_changed")
                return dialogs.call_form(form_named(ask, name, value["language"]), value)
            case ["use_early"]:
                await self._desk.use_early_words(value["prompt"], value["hash"], reader.user)
            case ["show_link"]:
                ask = await self._desk.decidable(value["prompt"], reader.user)
                self._private.tell(reader, *private_card(ask, value["language"]))
            case ["finish_sign_in"]:
                await self._desk.decidable(value["prompt"], reader.user)
                return dialogs.sign_in(value)
            case ["retry"]:
                await self._desk.retry(value["run"], value["trouble"], reader.user)
            case ["stop"]:
                await self._desk.stop(value["run"], reader.user)
                if reader.response_url:
                    self._private.tell(reader, sentence("run.stopped", value["language"], user=reader.user))
        return None

    async def on_submit(self, user: str, view: Json) -> Json:
        """Returns the body of the acknowledgement."""
        value, view = json.loads(view["private_metadata"]), view | {"state": sanitized(view["state"])}
        try:
            if value["dialog"] == "call_form":
                return await self._submit_call_form(user, value, view)
            if value["dialog"] not in ("request_changes", "enter_secret"):
                return await self._submit_form(user, value, view)
            field = "comment" if value["dialog"] == "request_changes" else "secret"
            if not (text := dialogs.entered(view, field)):
                return _errors({field: say("slack.not_blank", value["language"])})
            if field == "secret":
                await self._desk.provide(value["prompt"], value["hash"], user, text)
            else:
                await self._decide(value, user, Answer(approved=False, text=text))
        except Refusal as refusal:
            why = section(sentence(key_of(refusal.say), value["language"], **refusal.values))
            return {"response_action": "update", "view": {"type": "modal", "title": view["title"], "blocks": [why]}}
        finally:
            self._refresh(value, user)
        return {}

    async def _submit_form(self, user: str, value: Json, view: Json) -> Json:
        ask = await self._desk.decidable(value["prompt"], user)
        entries = dialogs.form_values(ask.prompt.fields, view)
        answer = Answer(values=entries, approved=True if ask.prompt.kind == "approval" else None)
        try:
            await self._decide(value, user, answer)
        except Misfit as misfit:
            return _errors(dialogs.form_errors(ask.prompt.fields, misfit.problems))
        return {}

    async def _submit_call_form(self, user: str, value: Json, view: Json) -> Json:
        language = value["language"]
        form = form_named(await self._desk.decidable(value["prompt"], user), value["form"], language)
        entries = dialogs.form_values(form.fields, view)
        try:
            await self._desk.submit_form(value["prompt"], value["hash"], user, form.name, entries, language)
        except Misfit as misfit:
            return _errors(dialogs.form_errors(form.fields, misfit.problems))
        return {}

    async def _decide(self, value: Json, user: str, answer: Answer) -> None:
        await self._desk.decide(value["prompt"], value["hash"], user, answer)
