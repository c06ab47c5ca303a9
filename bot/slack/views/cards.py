"""A prompt as a card, drawn as it stands now."""

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core import wording
from threadesk.bot.core.call_forms import forms_of
from threadesk.bot.core.records import GATE, Ask, Run
from threadesk.bot.slack.text import literal, pages, preview
from threadesk.bot.slack.views.blocks import actions, button, context, section, sentence
from threadesk.bot.slack.views.layout import body
from threadesk.bot.slack.views.view import View
from threadesk.config.catalogue import Language, say
from threadesk.config.policy import Policy

MAX_CHOICES = 75
_EXCERPT = 700


def stop_button(run: Run, language: Language) -> Json:
    return button("stop", say("run.stop", language), run=run.id, language=language)


def _buttons(run: Run, ask: Ask, language: Language) -> list[Json]:
    prompt = ask.prompt
    value = {"prompt": ask.id, "hash": ask.terms, "language": language}

    def labelled(verb: str, style: str = "", action: str = "") -> Json:
        return button(action or verb, say(f"run.{verb}", language), style, **value)

    match prompt.kind:
        case "approval":
            yes = labelled("approve", "primary", "fill_in" if prompt.fields and not ask.signers else "")
            others = [
                button(f"form:{form.name}", say(f"calls.{form.name}", language), "", **value)
                for form in forms_of(ask, language)
            ]
            if prompt.takes_comment and not prompt.calls:
                others.append(labelled("request_changes"))
            return [yes, labelled("reject", "danger"), *others]
        case "sign_in":
            own = [labelled("show_link")] if ask.private_text else []
            own.append(labelled("finish_sign_in") if prompt.takes_secret else labelled("signed_in", action="approve"))
        case "question" if ask.typed_early:
            own = [button("use_early", say("run.use_early", language), "", **value | {"hash": ask.early_words_hash})]
        case "secret":
            own = [labelled("enter_secret", "primary"), labelled("skip")]
        case "form":
            own = [labelled("fill_in", "primary")]
        case _:
            own = [button(f"choose:{n}", choice, "", **value) for n, choice in enumerate(prompt.choices[:MAX_CHOICES])]
    return [*own, stop_button(run, language)]


def _early_words(ask: Ask, heading: str, language: Language) -> list[Json]:
    words = wording.early_words(ask)
    if not words:
        return []
    excerpt = words if len(words) <= _EXCERPT else f"{words[:_EXCERPT]}…"  # the whole stands in the thread
    return [context(say(heading, language)), *literal(excerpt)]


def private_card(ask: Ask, language: Language) -> tuple[str, list[Json]]:
    """A sign-in's link and how to go on, for the requester alone."""
    view = View(ask.private_text, signed=True)
    heading = say("run.private_sign_in", language)
    return heading, pages(body(view, view.text))[0]


def card(policy: Policy, run: Run, ask: Ask, language: Language) -> View:
    title, *lines = (sentence(key, language, **values) for key, values in wording.card_lines(policy, run, ask))
    status, quoted = " ".join(lines), literal(wording.quoted(ask)[:1200])
    if ask.state == "open":
        complaints = literal(wording.complaints(ask, language)[:700])
        early = _early_words(ask, "run.early_offered", language)
        below = [*complaints, *quoted, context(status), *early, *actions(_buttons(run, ask, language))]
    else:
        below = [section(status), *quoted, *_early_words(ask, "run.early_unused", language)]
    text = wording.content(ask, language)
    return View(
        text,
        literal=ask.prompt.dialect == GATE,
        signed=ask.prompt.kind == "approval",
        above=[section(f"*{title}*")],
        below=below,
        summary=f"{title}: {preview(text)}" if text else title,
        slot=ask.id,
    )
