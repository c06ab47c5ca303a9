"""Holds what was seen, clicked and audited against the agent's journal. It knows nothing of Slack."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from benchmarks.chaos.outside.journal import Bill, Line, receipt
from benchmarks.chaos.scene import Finding

TWICE = "effects twice"
UNAPPROVED = "effects without an approval of that content"
CONTRADICTED = "cards or audit rows that contradict the log"
LOST = "results lost"
NEEDLESS_RETRY = "Retry needed where the agent lists its tasks"
STUCK = "stuck"
KINDS = (TWICE, UNAPPROVED, CONTRADICTED, LOST, NEEDLESS_RETRY, STUCK)

_ENDS = ("completed", "rejected", "canceled", "failed")


@dataclass(frozen=True)
class Card:
    """What a card, or the audit trail, says of one prompt in the end."""

    text: str
    outcome: str  # approved, rejected, unknown, expired, void or open


@dataclass
class Click:
    label: str
    screen: str  # the text that stood beside the button
    may_decide: bool
    at: float
    acknowledged_at: float | None = None


@dataclass
class Witness:
    """What one participant saw and did."""

    request: str
    needs_approval: bool
    texts: list[str]
    cards: list[Card]
    clicks: list[Click]
    retries_offered: int
    retries: int
    is_finished: bool


@dataclass
class Case:
    """All the evidence about one job."""

    job: str
    agent: str
    agent_lists: bool
    window: float  # seconds to approve
    witness: Witness
    trail: list[dict]
    journal: list[Line]
    task_states: dict[str, str]

    def bills(self, event: str) -> Counter[Bill]:
        return Counter(line.bill for line in self.journal if line.event == event)

    def rows(self, event: str) -> list[dict]:
        return _rows(self.trail, event)


def _rows(trail: list[dict], event: str, prompt: str | None = None) -> list[dict]:
    return [row for row in trail if row["event"] == event and prompt in (None, row.get("prompt"))]


def findings(case: Case) -> Iterator[Finding]:
    checks = {
        TWICE: _repeats(case),
        UNAPPROVED: _unapproved_payments(case),
        CONTRADICTED: _contradictions(case),
        LOST: _losses(case),
        NEEDLESS_RETRY: _needless_retries(case),
        STUCK: _loose_ends(case),
    }
    for kind, details in checks.items():
        for detail in details:
            yield kind, f"{case.agent}, {case.witness.request}: {detail}"


def audited_cards(trail: list[dict]) -> list[Card]:
    """Each prompt's outcome, as a reader of the audit trail would take it."""
    cards = []
    for prompt in _rows(trail, "prompt"):
        closings = _rows(trail, "closed", prompt["prompt"])
        outcome = closings[-1]["state"] if closings else "open"
        if outcome == "taken":
            is_approved = any(row["approved"] for row in _rows(trail, "decision", prompt["prompt"]))
            outcome = "approved" if is_approved else "rejected"
        cards.append(Card(prompt["text"], outcome))
    return cards


def _repeats(case: Case) -> Iterator[str]:
    payments = Counter(bill.step for bill in case.bills("paid").elements())
    for step, count in payments.items():
        if count > 1:
            yield f"bill {step} was paid {count} times"
    # Opening a task is an effect too. Only a person may risk a second, and only where the first cannot be looked for.
    allowed = 1 if case.agent_lists else 1 + case.witness.retries
    requests = case.bills("request").total()
    if requests > allowed:
        yield f"the request was taken {requests} times"


def _unapproved_payments(case: Case) -> Iterator[str]:
    if not case.witness.needs_approval:
        return
    approvals = [click for click in case.witness.clicks if click.label == "Approve" and click.may_decide]
    signed = {row["prompt"] for row in case.rows("decision") if row["approved"]}
    signed_texts = [row["text"] for row in case.rows("prompt") if row["prompt"] in signed]
    for line in case.journal:
        if line.event != "paid":
            continue
        if not any(line.bill.is_shown_in(click.screen) and click.at < line.at for click in approvals):
            yield f"nobody had approved {line.bill}"
        elif not any(map(line.bill.is_shown_in, signed_texts)):
            yield f"the audit has no approval of {line.bill}"


def _contradictions(case: Case) -> Iterator[str]:
    if case.witness.needs_approval:
        for source, cards in (("a card", case.witness.cards), ("the audit", audited_cards(case.trail))):
            yield from _misstated(source, cards, "approved", case.bills("paid"))
            yield from _misstated(source, cards, "rejected", case.bills("declined"))
    states = set(case.task_states.values())
    for row in case.rows("ended"):
        claims_an_end = row["state"] in ("completed", "rejected", "failed")
        if claims_an_end and row["state"] not in states:
            yield f"the audit says that a run was {row['state']}, and the agent {sorted(states)}"


def _misstated(source: str, cards: list[Card], outcome: str, acts: Counter[Bill]) -> Iterator[str]:
    """Each card with this outcome needs an act of its own, and each act a card that does not deny it."""
    unclaimed = acts.copy()
    for card in cards:
        if card.outcome != outcome:
            continue
        bill = next((bill for bill in unclaimed.elements() if bill.is_shown_in(card.text)), None)
        if bill:
            unclaimed[bill] -= 1
        else:
            yield f"{source} says {outcome}, and the agent took no such answer to {card.text!r}"
    for bill in acts:
        said = [card.outcome for card in cards if bill.is_shown_in(card.text)]
        if said and not {outcome, "unknown", "open"}.intersection(said):
            yield f"{source} says {said}, and the agent took {bill} as {outcome}"


def _losses(case: Case) -> Iterator[str]:
    if not case.trail:
        yield "the request left no trace"
    if "completed" in case.task_states.values() and not any(receipt(case.job) in text for text in case.witness.texts):
        yield "the receipt never arrived"
    decisions = [click for click in case.witness.clicks if click.may_decide and click.label != "Retry"]
    acknowledged = [click for click in decisions if click.acknowledged_at]
    for prompt, card in zip(case.rows("prompt"), audited_cards(case.trail), strict=True):
        opened = datetime.fromisoformat(prompt["at"]).timestamp()
        in_time = [
            click for click in acknowledged if opened < click.at and click.acknowledged_at < opened + case.window
        ]
        if in_time and card.outcome == "expired":
            yield f"{in_time[0].label} was acknowledged in time, and the prompt expired"


def _needless_retries(case: Case) -> Iterator[str]:
    if case.agent_lists:
        for click in case.witness.clicks:
            if click.label == "Retry":
                yield click.screen


def _loose_ends(case: Case) -> Iterator[str]:
    unended = [state for state in case.task_states.values() if state not in _ENDS]
    # The task of a request whose response was lost cannot be found, or cancelled, at an agent that lists nothing.
    orphans = 0 if case.agent_lists else case.witness.retries
    if not case.witness.is_finished:
        yield "the thread never came to rest"
    elif any(card.outcome == "open" for card in (*case.witness.cards, *audited_cards(case.trail))):
        yield "a prompt has no outcome"
    elif len(unended) > orphans:
        yield f"the agent is left with {unended}"
