"""How schedules look: the card that asks for confirmation, its Edit dialog, and a line of the list."""

import json
from dataclasses import asdict, dataclass

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.intake.recurrence import next_firing
from threadesk.bot.core.intake.rule_reading import in_words, moment_in_words
from threadesk.bot.model.records import Schedule
from threadesk.bot.present.sentences import Sentence
from threadesk.bot.slack.text import escape, literal
from threadesk.bot.slack.views.blocks import actions, label, plain, section, sentence, shorten, written
from threadesk.config.catalogue import Language, say

CONFIRM = "schedule:confirm"
EDIT = "schedule:edit"
DIALOG = "schedule:dialog"
LONGEST_VALUE = 2000  # of a button
_TIMES_SHOWN = 3
_LONGEST_TIMING = 200


@dataclass(frozen=True)
class Draft:
    """A schedule that awaits its owner's word. It lives in its card's buttons, and nothing of it is stored."""

    key: str  # of the command. Edits keep it, so that one command makes one schedule.
    channel: str
    language: Language
    words: str
    rule: str
    zone: str
    request: str
    shown_at: float

    @property
    def value(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def of(cls, value: str) -> "Draft":
        return cls(**json.loads(value))


def draft_blocks(draft: Draft, agent: str, own_zone: str) -> list[Json]:
    """What a person checks before they confirm. `own_zone` is theirs, which need not be the schedule's."""
    language = draft.language
    lines = [
        say("schedule.reading", language, reading=in_words(draft.rule, language), zone=draft.zone),
        sentence("schedule.next_times", language, zone=own_zone),
    ]
    moment = draft.shown_at
    for _ in range(_TIMES_SHOWN):
        moment = next_firing(draft.rule, draft.zone, moment, draft.shown_at)
        lines.append(f"• {moment_in_words(moment, own_zone, language)}")
    lines.append(sentence("schedule.exact_request", language, agent=agent))
    confirm = _button(CONFIRM, say("schedule.confirm", language), draft) | {"style": "primary"}
    edit = _button(EDIT, say("schedule.edit", language), draft)
    return [section("\n".join(lines)), *literal(draft.request), *actions([confirm, edit])]


def edit_dialog(draft: Draft, response_url: str) -> Json:
    """`response_url` is that of the card, which the edited one replaces."""
    language = draft.language
    when = _input("when", say("schedule.when_label", language), f"{draft.words} {draft.zone}")
    when["element"]["max_length"] = max(_LONGEST_TIMING, len(when["element"]["initial_value"]))
    when["hint"] = plain(say("schedule.when_hint", language))
    request = _input("request", say("schedule.request_label", language), draft.request)
    request["element"]["multiline"] = True
    kept = {"key": draft.key, "channel": draft.channel, "language": language, "response_url": response_url}
    return {
        "type": "modal",
        "close": plain(say("run.cancel", language)),
        "callback_id": DIALOG,
        "private_metadata": json.dumps(kept),
        "title": plain(say("schedule.edit_title", language)),
        "submit": plain(say("schedule.review", language)),
        "blocks": [when, request],
    }


def summary(schedule: Schedule, language: Language) -> Json:
    where = "DM" if schedule.channel.startswith("D") else f"<#{schedule.channel}>"
    lines = [
        f"`{schedule.id}` · `{escape(shorten(schedule.words, 100))}` · {schedule.zone} · {where}",
        escape(shorten(schedule.request, 150)),
        sentence("schedule.next", language, when=schedule.due),
    ]
    if schedule.refusal:
        why = written(Sentence.of(schedule.refusal), language)
        lines.append(f"{sentence('schedule.last_refused', language)} {why}")
    return section("\n".join(lines))


def _button(action_id: str, text: str, draft: Draft) -> Json:
    return {"type": "button", "action_id": action_id, "text": label(text), "value": draft.value}


def _input(block_id: str, text: str, initial: str) -> Json:
    element = {"type": "plain_text_input", "action_id": "value", "initial_value": initial}
    return {"type": "input", "block_id": block_id, "label": plain(text), "element": element}
