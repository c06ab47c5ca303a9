"""The forms in which a person does more to the calls on a card than approve or reject them all.

Every console shows the same fields and hands back what was entered, so none of them knows what a form means.
"""

from dataclasses import dataclass
from typing import Literal

from threadesk.adapters.a2a.forms.arguments import argument_fields, entered_arguments
from threadesk.adapters.a2a.forms.calls import is_same
from threadesk.adapters.a2a.prompt import Answer, CallDecision, Entries, Field, ToolCall, decisions
from threadesk.bot.model.answers import default_entries
from threadesk.bot.model.corrections import correction_fields, read_corrections
from threadesk.bot.model.errors import InvalidAnswer, Refusal
from threadesk.bot.model.records import Prompt
from threadesk.config.catalogue import Language, say

type FormName = Literal["answer", "edit", "decide_each", "reject_with_reason", "correct"]

REJECTING = ("reject_with_reason", "correct")  # the forms that can never approve
MAX_FIELDS = 90  # a Slack dialog holds 100 blocks
_NOTE_IN_LABEL = 60


@dataclass(frozen=True)
class CallForm:
    name: FormName
    fields: tuple[Field, ...]


def forms_of(prompt: Prompt, language: Language) -> list[CallForm]:
    """The forms that a prompt offers, in the order of their buttons."""
    calls = prompt.content.calls
    forms = []
    if prompt.content.corrections:
        forms.append(CallForm("correct", correction_fields(prompt.content.corrections)))
    if len(calls) == 1 and calls[0].takes_answer:
        forms.append(CallForm("answer", (_words_field("answer", "answer", language),)))
    editable = [field for number in range(len(calls)) for field in _argument_fields(prompt, number)]
    if editable:
        forms.append(CallForm("edit", tuple(editable[:MAX_FIELDS])))
    if len(calls) > 1:
        fields = [field for number in range(len(calls)) for field in _decision_fields(prompt, number, language)]
        if len(fields) <= MAX_FIELDS:
            forms.append(CallForm("decide_each", tuple(fields)))
    is_bare = all(call.takes_answer for call in calls) and not prompt.content.takes_comment
    if calls and not is_bare:
        wording = "reason" if prompt.content.takes_comment else "reason_for_record"
        forms.append(CallForm("reject_with_reason", (_words_field("reason", wording, language),)))
    return forms


def form_named(prompt: Prompt, name: str, language: Language) -> CallForm:
    form = next((form for form in forms_of(prompt, language) if form.name == name), None)
    if form is None:
        raise Refusal("content_changed")
    return form


def read_form(prompt: Prompt, name: str, entries: Entries, language: Language) -> Answer:
    """Turns what was entered into an answer. Raises Misfit, with the problems by field name."""
    form = form_named(prompt, name, language)
    missing = [field.name for field in form.fields if field.required and not _text(entries, field.name)]
    if missing:
        raise InvalidAnswer(dict.fromkeys(missing, say("answer.required", language)))
    if form.name == "correct" and prompt.content.corrections:
        return read_corrections(prompt.content.corrections, entries, language)
    if form.name == "answer":
        return Answer(approved=True, text=_text(entries, "answer"))
    if form.name == "reject_with_reason":
        return Answer(approved=False, text=_text(entries, "reason"))
    calls = tuple(_read_call(prompt, number, form, entries, language) for number in range(len(prompt.content.calls)))
    values = prompt.answer.values if prompt.answer else default_entries(prompt.content)
    if all(decision == _so_far(prompt, number) for number, decision in enumerate(calls)):
        return Answer(approved=True, values=values)  # just what the card shows
    return Answer(approved=any(each.approved for each in calls), calls=calls, values=values)


def _text(entries: Entries, name: str) -> str:
    return str(entries.get(name, "")).strip()


def _words_field(name: str, wording: str, language: Language, *, about: str = "") -> Field:
    label = say(f"calls.{wording}_label", language)
    hint = say(f"calls.{wording}_hint", language)
    return Field(name=name, label=f"{about}: {label}" if about else label, hint=hint, required=not about)


def _title(number: int, call: ToolCall) -> str:
    return f"{number + 1}. {call.name or ' '.join(call.note.split())[:_NOTE_IN_LABEL]}".strip()


def _so_far(prompt: Prompt, number: int) -> CallDecision:
    """What an earlier approver decided about a call, which is what the card shows."""
    if prompt.answer is None:
        return CallDecision(approved=True)
    _, decision = decisions(prompt.content, prompt.answer)[number]
    return decision


def _argument_fields(prompt: Prompt, number: int) -> list[Field]:
    call = prompt.content.calls[number]
    if not call.editable:
        return []
    fields = argument_fields(_so_far(prompt, number).arguments or call.arguments, f"{number}:")
    if len(prompt.content.calls) == 1:
        return fields
    return [field.model_copy(update={"label": f"{_title(number, call)}: {field.label}"}) for field in fields]


def _verdicts(language: Language) -> tuple[str, str]:
    return say("run.approve", language), say("run.reject", language)


def _decision_fields(prompt: Prompt, number: int, language: Language) -> list[Field]:
    """No choice is made in advance, so that nothing is approved by being overlooked."""
    call = prompt.content.calls[number]
    title = _title(number, call)
    choice = Field(name=f"decision{number}", label=title, kind="choice", choices=_verdicts(language))
    wording = "words" if call.takes_answer else "reason_if_rejected"
    return [choice, *_argument_fields(prompt, number), _words_field(f"words{number}", wording, language, about=title)]


def _read_call(prompt: Prompt, number: int, form: CallForm, entries: Entries, language: Language) -> CallDecision:
    call = prompt.content.calls[number]
    earlier = _so_far(prompt, number)
    approved = earlier.approved
    text = earlier.text
    if form.name == "decide_each":
        verdict = entries[f"decision{number}"]
        if verdict not in _verdicts(language):
            raise InvalidAnswer({f"decision{number}": say("answer.choice", language)})
        approved = verdict == _verdicts(language)[0]
        text = _text(entries, f"words{number}")
    if not approved:
        return CallDecision(approved=False, text=text)
    if text and not call.takes_answer:
        raise InvalidAnswer({f"words{number}": say("calls.reason_without_rejection", language)})
    prefix = f"{number}:"
    fields = [field for field in form.fields if field.name.startswith(prefix)]
    arguments, mistakes = entered_arguments(earlier.arguments or call.arguments, fields, prefix, entries)
    if mistakes:
        raise InvalidAnswer({name: mistake.describe(language) for name, mistake in mistakes.items()})
    return CallDecision(approved=True, text=text, arguments=None if is_same(arguments, call.arguments) else arguments)
