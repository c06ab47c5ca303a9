"""How each row of a timeline looks in a thread."""

from typing import assert_never

from threadesk.adapters.a2a.types import File
from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.records import Entry, Run
from threadesk.bot.core.refusal import key_of
from threadesk.bot.core.store import Store
from threadesk.bot.core.wording import reminder
from threadesk.bot.slack import posts
from threadesk.bot.slack.text import preview
from threadesk.bot.slack.views.blocks import actions, button, context, section, sentence, shorten
from threadesk.bot.slack.views.cards import card, stop_button
from threadesk.bot.slack.views.view import View
from threadesk.config.catalogue import say

SILENT = ("usage", "delegated", "ended")  # rows that a thread never shows
TRANSIENT = ("progress", "slow")  # rows whose message is deleted when the run stops working


def _notice(run: Run, entry: Entry, below: list[Json], slot: str = "") -> View:
    values = {name: value for name, value in entry.data.items() if name not in ("say", "text")}
    line = sentence(key_of(entry.data["say"]), run.language, **values)
    return View(entry.data.get("text", ""), above=[section(line)], below=below, summary=line, slot=slot)


def _verdict(run: Run, data: Json) -> View:
    key, mark = ("run.verdict_passed", "✅") if data["passed"] else ("run.verdict_rejected", "❌")
    title = sentence(key, run.language, by=data["by"], round=data["round"])
    return View(data["text"], literal=True, above=[section(f"{mark} *{title}*")], summary=title)


async def render(store: Store, run: Run, entry: Entry) -> View | None:
    """Cards are drawn as they stand now, not as they stood when the row was written."""
    data = entry.data
    match entry.kind:
        case "request" | "usage" | "delegated" | "ended":
            return None
        case "progress" | "slow" if run.state != "working":
            return None
        case "progress":
            slot = posts.working_slot(entry.kind, run.id, run.prompt_id)
            return View(
                shorten(data["text"], 500), below=actions([stop_button(run, run.language)]), slot=slot, optional=True
            )
        case "slow":
            line = say("run.slow", run.language)
            notice = section(line, accessory=stop_button(run, run.language))
            slot = posts.working_slot(entry.kind, run.id, run.prompt_id)
            return View(above=[notice], summary=line, slot=slot, optional=True)
        case "note":
            return View(data["text"], above=[context(sentence("run.by", run.language, by=data["by"]))])
        case "verdict":
            return _verdict(run, data)
        case "prompt" | "decision" | "closed":
            ask = await store.ask(data["prompt"])
            return card(store.policy(run), run, ask, run.language) if ask else None
        case "reminder":
            ask = await store.ask(data["prompt"])
            if ask is None or ask.state != "open":
                return None
            key, values = reminder(store.policy(run), run, ask, data["escalated"])
            line = sentence(key, run.language, **values)
            return View(above=[section(line)], summary=line)
        case "file":
            return View(file=File(data["name"], "", await store.file(data["file"])))
        case "result":
            return View(data["text"] if data["text"].strip() else say("run.empty_result", run.language))
        case "notice":
            return _notice(run, entry, [])
        case "trouble" if run.state == "canceled":
            return _notice(run, entry, [], posts.trouble_slot(entry.seq))
        case "trouble":
            value = {"run": run.id, "trouble": entry.seq, "language": run.language}
            retry = button(
                "retry",
                say("run.reopen" if data["say"] == "expired" else "run.retry", run.language),
                "primary",
                **value,
            )
            return _notice(
                run,
                entry,
                actions([retry] if run.ended else [retry, stop_button(run, run.language)]),
                posts.trouble_slot(entry.seq),
            )
        case "retried":
            trouble = await store.entry(entry.thread_id, data["trouble"])
            retried = context(
                sentence("run.reopened" if run.state == "expired" else "run.retried", run.language, user=data["user"])
            )
            return _notice(run, trouble, [retried], posts.trouble_slot(trouble.seq)) if trouble else None
        case _:
            assert_never(entry.kind)


def root(run: Run) -> View:
    """A slash command leaves no message, so the thread begins with ours."""
    line = sentence("slack.asked", run.language, user=run.requester)
    return View(run.request.text, above=[context(line)], summary=f"{line} {preview(run.request.text)}")
