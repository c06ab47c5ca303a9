"""Lays a prompt's card out in blocks."""

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.records import Prompt, Run
from threadesk.bot.present.cards import Card
from threadesk.bot.slack.text import literal, pages, preview
from threadesk.bot.slack.views.blocks import actions, button, context, section, written
from threadesk.bot.slack.views.layout import body
from threadesk.bot.slack.views.view import View
from threadesk.config.catalogue import Language, say

MAX_CHOICES = 75
_ANSWER_LENGTH = 1200  # of an answer that stands below the text
_EXCERPT_LENGTH = 700


def stop_button(run: Run, language: Language) -> Json:
    return button("stop", say("run.stop", language), run=run.id, language=language)


def card_view(card: Card, run: Run, language: Language) -> View:
    prompt = card.prompt
    title = written(card.title, language)
    status = " ".join(written(line, language) for line in card.status)
    text = card.text
    answer = literal(card.answer)
    if len(card.answer) > _ANSWER_LENGTH:
        text = card.text_with_answer  # only a view's text is shown whole at any length
        answer = []
    if prompt.state == "open":
        below = [
            *literal(card.complaints[:_EXCERPT_LENGTH]),
            *answer,
            context(status),
            *_early_words(card, "run.early_offered", language),
            *actions(_buttons(card, run, language)),
        ]
    else:
        below = [section(status), *answer, *_early_words(card, "run.early_unused", language)]
    return View(
        text,
        literal=card.literal,
        signed=prompt.is_approval,
        above=[section(f"*{title}*")],
        below=below,
        summary=f"{title}: {preview(card.text)}" if card.text else title,
        slot=prompt.id,
        prompt=prompt,
    )


def private_card(prompt: Prompt, language: Language) -> tuple[str, list[Json]]:
    """The heading and blocks of a sign-in's link, for the requester alone."""
    view = View(prompt.private_text, signed=True)
    return say("run.private_sign_in", language), pages(body(view, view.text))[0]


def _early_words(card: Card, heading: str, language: Language) -> list[Json]:
    words = card.early_words
    if not words:
        return []
    if len(words) > _EXCERPT_LENGTH:  # the whole stands in the thread
        words = f"{words[:_EXCERPT_LENGTH]}…"
    return [context(say(heading, language)), *literal(words)]


def _buttons(card: Card, run: Run, language: Language) -> list[Json]:
    prompt = card.prompt
    content = prompt.content

    def offer(action: str, text: str, style: str = "", seen: str = prompt.terms) -> Json:
        return button(action, text, style, prompt=prompt.id, hash=seen, language=language)

    def named(verb: str, style: str = "", action: str = "") -> Json:
        return offer(action or verb, say(f"run.{verb}", language), style)

    choices = [offer(f"choose:{position}", choice) for position, choice in enumerate(content.choices[:MAX_CHOICES])]
    match content.kind:
        case "approval":
            takes_values = bool(content.fields) and not prompt.signers
            needs_values = takes_values and (content.calls or any(field.required for field in content.fields))
            buttons = [named("approve", "primary", "fill_in" if needs_values else ""), named("reject", "danger")]
            if takes_values and not needs_values:
                buttons.append(named("fill_in_and_approve", action="fill_in"))
            buttons += [offer(f"form:{form.name}", say(f"calls.{form.name}", language)) for form in card.forms]
            if card.takes_changes:
                buttons.append(named("request_changes"))
            return buttons
        case "sign_in":
            buttons = [named("show_link")] if prompt.private_text else []
            buttons.append(named("finish_sign_in") if content.takes_secret else named("signed_in", action="approve"))
        case "question" if prompt.typed_early:
            buttons = [offer("use_early", say("run.use_early", language), seen=prompt.early_words_hash), *choices]
        case "secret":
            buttons = [named("enter_secret", "primary"), named("skip")]
        case "form":
            buttons = [named("fill_in", "primary")]
        case _:
            buttons = choices
    return [*buttons, stop_button(run, language)] if run.is_for_a_person else buttons
