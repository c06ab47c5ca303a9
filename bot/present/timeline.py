"""What each row of a timeline says."""

from dataclasses import dataclass
from typing import assert_never

from threadesk.bot.model import events
from threadesk.bot.model.deciders import deciders, escalated_to
from threadesk.bot.model.events import Entry
from threadesk.bot.model.records import Run
from threadesk.bot.present.cards import Card, present_card
from threadesk.bot.present.sentences import Sentence
from threadesk.bot.store.queries import Queries
from threadesk.config.catalogue import say

_VERDICT_LINES = {"passed": "verdict_passed", "rejected": "verdict_rejected", "unchecked": "verdict.unchecked"}


@dataclass(frozen=True)
class Item:
    """One row in words: a sentence of ours, the text of a person or an agent, a card, or several of these."""

    line: Sentence | None = None
    text: str = ""
    literal: bool = False  # the text is shown without reading Markdown
    card: Card | None = None  # as it stands now, not as it stood when the row was written
    retry_label: Sentence | None = None  # of the button that takes the run up again


async def present(queries: Queries, run: Run, entry: Entry) -> Item:
    event = entry.event
    match event:
        case events.Requested():
            return Item(text=event.text, literal=True)
        case events.Progress():
            return Item(text=event.text)
        case events.Slow():
            return Item(Sentence("slow"))
        case events.Outage():
            return Item(Sentence("delivery.outage", {"agent": run.agent, "reason": event.reason}))
        case events.Recovered():
            return Item(Sentence("delivery.recovered", {"agent": run.agent}))
        case events.Usage() | events.Delegated() | events.ToolUsed() | events.FileReturned() | events.Voted():
            return Item()  # figures and names, which need no words
        case events.Note():
            return Item(text=event.text)
        case events.Verdict():
            key = _VERDICT_LINES[event.outcome]
            return Item(Sentence(key, {"by": event.by, "round": event.round}), event.text, literal=True)
        case events.Prompted() | events.Decided() | events.PromptClosed():
            return Item(card=await _card(queries, run, event.prompt))
        case events.Reminded():
            return await _reminder(queries, run, event)
        case events.Result():
            return Item(text=event.text if event.text.strip() else say("run.empty_result", run.language))
        case events.Notice():
            return Item(Sentence(event.say, event.values), event.text)
        case events.Trouble(say="expired"):
            key = "expired_signed" if event.values.get("user") else "expired"
            return Item(Sentence(key, event.values), retry_label=Sentence("reopen"))
        case events.Trouble():
            return Item(Sentence(event.say, event.values), event.text, retry_label=Sentence("retry"))
        case events.Ended():
            return Item(Sentence(f"state_{event.state}"))
        case events.Retried():
            return Item(Sentence("reopened" if run.state == "expired" else "retried", {"user": event.user}))
        case _:
            assert_never(event)


async def _card(queries: Queries, run: Run, prompt_id: str) -> Card | None:
    prompt = await queries.prompt(prompt_id)
    return present_card(queries.policy(run), run, prompt, run.language) if prompt else None


async def _reminder(queries: Queries, run: Run, event: events.Reminded) -> Item:
    card = await _card(queries, run, event.prompt)
    if card is None or card.prompt.state != "open":
        return Item(card=card)
    policy = queries.policy(run)
    prompt = card.prompt
    if event.escalated:
        told = event.to or escalated_to(policy, run, prompt)
        return Item(Sentence("escalated", {"user": told, "deadline": prompt.deadline}), card=card)
    undecided = [who for who in deciders(policy, run, prompt) if who not in prompt.signers]
    return Item(Sentence("reminder", {"user": undecided, "deadline": prompt.deadline}), card=card)
