"""How each row of a timeline looks in a thread."""

from dataclasses import dataclass, field
from typing import assert_never

from threadesk.adapters.a2a.types import File, Json
from threadesk.bot.core.records import Ask, Entry, Run
from threadesk.bot.core.store import Store
from threadesk.bot.core.wording import complaints, quoted, standing
from threadesk.bot.slack.blocks import actions, button, context, section, sentence, shorten
from threadesk.bot.slack.text import literal, preview
from threadesk.config.catalogue import say

MAX_CHOICES = 75


@dataclass(frozen=True)
class View:
    """Our own words around an agent's or a person's text."""

    text: str = ""
    literal: bool = False  # whether the text is shown without reading Markdown
    above: list[Json] = field(default_factory=list)
    below: list[Json] = field(default_factory=list)
    summary: str = ""  # escaped, for notifications; the start of the text if empty
    slot: str = ""  # a later view with the same slot replaces this one's message
    file: File | None = None
    optional: bool = False  # left out when anything else is waiting


def _stop(run: Run) -> Json:
    return button("stop", say("run.stop", run.language), run=run.id, language=run.language)


def _buttons(run: Run, ask: Ask) -> list[Json]:
    value, prompt = {"prompt": ask.id, "hash": ask.hash, "language": run.language}, ask.prompt

    def labelled(verb: str, style: str = "", action: str = "") -> Json:
        return button(action or verb, say(f"run.{verb}", run.language), style, **value)

    match prompt.kind:
        case "approval":
            yes = labelled("approve", "primary", "fill_in" if prompt.fields else "")
            return [yes, labelled("reject", "danger"), *([labelled("request_changes")] if prompt.takes_comment else [])]
        case "secret":
            return [labelled("enter_secret", "primary"), labelled("skip"), _stop(run)]
        case "form":
            return [labelled("fill_in", "primary"), _stop(run)]
        case _:
            choices = enumerate(prompt.choices[:MAX_CHOICES])
            return [*(button(f"choose:{index}", choice, "", **value) for index, choice in choices), _stop(run)]


def card(run: Run, ask: Ask) -> View:
    asks = "run.asks_approval" if ask.prompt.kind == "approval" else "run.asks"
    title = sentence(asks, run.language, agent=ask.prompt.asked_by or run.agent)
    key, values = standing(run, ask)
    status = sentence(key, run.language, **values)
    below = [context(status), *actions(_buttons(run, ask))] if ask.state == "open" else [section(status)]
    below = [*literal(complaints(run, ask)[:700]), *below, *literal(quoted(ask)[:700])]
    summary = f"{title}: {preview(ask.prompt.text)}"
    return View(ask.prompt.text, above=[section(f"*{title}*")], below=below, summary=summary, slot=ask.id)


def _notice(run: Run, entry: Entry, below: list[Json], slot: str = "") -> View:
    values = {name: value for name, value in entry.data.items() if name not in ("say", "text")}
    line = sentence(f"run.{entry.data['say']}", run.language, **values)
    return View(entry.data.get("text", ""), above=[section(line)], below=below, summary=line, slot=slot)


def _verdict(run: Run, data: Json) -> View:
    key, mark = ("run.verdict_passed", "✅") if data["passed"] else ("run.verdict_rejected", "❌")
    title = sentence(key, run.language, by=data["by"], round=data["round"])
    return View(data["text"], literal=True, above=[section(f"{mark} *{title}*")], summary=title)


async def render(store: Store, run: Run, entry: Entry) -> View | None:
    """Cards are drawn as they stand now, not as they stood when the row was written."""
    data = entry.data
    match entry.kind:
        case "request" | "usage" | "reminder":
            return None
        case "progress" | "slow" if run.state != "working":
            return None
        case "progress":
            slot = f"progress:{run.id}:{run.prompt_id}"
            return View(shorten(data["text"], 500), below=actions([_stop(run)]), slot=slot, optional=True)
        case "slow":
            line = say("run.slow", run.language)
            return View(above=[section(line, accessory=_stop(run))], summary=line)
        case "note":
            return View(data["text"], above=[context(sentence("run.by", run.language, by=data["by"]))])
        case "verdict":
            return _verdict(run, data)
        case "prompt" | "decision" | "closed":
            ask = await store.ask(data["prompt"])
            return card(run, ask) if ask else None
        case "file":
            return View(file=File(data["name"], "", await store.file(data["file"])))
        case "result":
            return View(data["text"] if data["text"].strip() else say("run.empty_result", run.language))
        case "notice":
            return _notice(run, entry, [])
        case "trouble":
            value = {"run": run.id, "trouble": entry.seq, "language": run.language}
            retry = button("retry", say("run.retry", run.language), "primary", **value)
            return _notice(run, entry, actions([retry] if run.ended else [retry, _stop(run)]), f"trouble:{entry.seq}")
        case "retried":
            trouble = await store.entry(entry.thread_id, data["trouble"])
            retried = context(sentence("run.retried", run.language, user=data["user"]))
            return _notice(run, trouble, [retried], f"trouble:{trouble.seq}") if trouble else None
        case _:
            assert_never(entry.kind)


def root(run: Run) -> View:
    """A slash command leaves no message, so the thread begins with ours."""
    line = sentence("slack.asked", run.language, user=run.requester)
    return View(run.request.text, above=[context(line)], summary=f"{line} {preview(run.request.text)}")
