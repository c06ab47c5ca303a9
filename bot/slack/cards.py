"""A prompt as a card, drawn as it stands now."""

from threadesk.adapters.a2a.types import Json
from threadesk.bot.core import wording
from threadesk.bot.core.records import GATE, Ask, Run
from threadesk.bot.slack.blocks import actions, button, context, section, sentence
from threadesk.bot.slack.text import literal, preview
from threadesk.bot.slack.view import View
from threadesk.config.catalogue import Language, say
from threadesk.config.policy import Policy

MAX_CHOICES = 75


def stop_button(run: Run, language: Language) -> Json:
    return button("stop", say("run.stop", language), run=run.id, language=language)


def _buttons(run: Run, ask: Ask, language: Language) -> list[Json]:
    value, prompt = {"prompt": ask.id, "hash": ask.hash, "language": language}, ask.prompt

    def labelled(verb: str, style: str = "", action: str = "") -> Json:
        return button(action or verb, say(f"run.{verb}", language), style, **value)

    match prompt.kind:
        case "approval":
            yes = labelled("approve", "primary", "fill_in" if prompt.fields and not ask.signers else "")
            return [yes, labelled("reject", "danger"), *([labelled("request_changes")] if prompt.takes_comment else [])]
        case "secret":
            own = [labelled("enter_secret", "primary"), labelled("skip")]
        case "form":
            own = [labelled("fill_in", "primary")]
        case _:
            own = [button(f"choose:{n}", choice, "", **value) for n, choice in enumerate(prompt.choices[:MAX_CHOICES])]
    return [*own, stop_button(run, language)]


def card(policy: Policy, run: Run, ask: Ask, language: Language) -> View:
    title, *lines = (sentence(key, language, **values) for key, values in wording.card_lines(policy, run, ask))
    status, quoted = " ".join(lines), literal(wording.quoted(ask)[:1200])
    if ask.state == "open":
        complaints = literal(wording.complaints(ask, language)[:700])
        below = [*complaints, *quoted, context(status), *actions(_buttons(run, ask, language))]
    else:
        below = [section(status), *quoted]
    text = wording.content(ask)
    return View(
        text,
        literal=ask.prompt.dialect == GATE,
        signed=ask.prompt.kind == "approval",
        above=[section(f"*{title}*")],
        below=below,
        summary=f"{title}: {preview(text)}",
        slot=ask.id,
    )
