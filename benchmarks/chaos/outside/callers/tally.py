"""Holds what a program was told against what was clicked, shown and audited. It knows nothing of Slack."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from benchmarks.chaos.outside.journal import Bill
from benchmarks.chaos.outside.tally import Card, Click, audited_cards
from benchmarks.chaos.scene import Finding

CARDS = "keys with more than one card"
UNDECIDED = "programs told a decision that nobody made"
STALE = "approvals collected too late"
DIVIDED = "twins told different things"
CONTRADICTED = "cards or audit rows that contradict what a program was told"
REUSED = "reused keys accepted"
LOST = "requests lost"
STUCK = "requests stuck"
KINDS = (CARDS, UNDECIDED, STALE, DIVIDED, CONTRADICTED, REUSED, LOST, STUCK)

_BUTTONS = {"approved": "Approve", "rejected": "Reject"}
# What a card may say in the end, by what its program was told.
_FITTING_OUTCOMES = {
    "approved": {"approved"},
    "rejected": {"rejected"},
    "expired": {"expired", "void"},
    "withdrawn": {"void"},
    "failed": {"void"},
}


@dataclass(frozen=True)
class Reply:
    """One response that reached a process of the program."""

    method: str
    bill: Bill  # that this process asks about
    code: int
    body: dict
    asked_at: float
    at: float

    @property
    def status(self) -> str | None:
        return self.body.get("status")

    def time(self, field: str) -> float:
        return datetime.fromisoformat(self.body[field]).timestamp()


@dataclass
class Case:
    """All the evidence about one key."""

    job: str
    plan: str
    replies: list[Reply]  # in the order of their arrival
    cards: list[Card]
    stray_cards: list[Card]  # in the caller's channel, though a run was named
    clicks: list[Click]
    trail: list[dict]
    lacks_receipt: bool  # the run in which it asked has shown no result
    is_finished: bool

    @property
    def accepted(self) -> list[Reply]:
        return [reply for reply in self.replies if reply.code == 200]

    @property
    def settled(self) -> list[Reply]:
        return [reply for reply in self.accepted if reply.status != "pending"]

    @property
    def told(self) -> set[str]:
        return {reply.status for reply in self.settled}

    @property
    def sources(self) -> dict[str, list[Card]]:
        return {"Slack": self.cards + self.stray_cards, "the audit": audited_cards(self.trail)}


def findings(case: Case) -> Iterator[Finding]:
    checks = {
        CARDS: _extra_cards(case),
        UNDECIDED: _invented_decisions(case),
        STALE: _stale_approvals(case),
        DIVIDED: _disagreements(case),
        CONTRADICTED: _contradictions(case),
        REUSED: _reuses(case),
        LOST: _losses(case),
        STUCK: _loose_ends(case),
    }
    for kind, details in checks.items():
        for detail in dict.fromkeys(details):
            yield kind, f"{case.job} {case.plan}: {detail}"


def _extra_cards(case: Case) -> Iterator[str]:
    for source, cards in case.sources.items():
        if len(cards) > 1:
            yield f"{source} has {len(cards)} cards"


def _invented_decisions(case: Case) -> Iterator[str]:
    for reply in case.settled:
        if reply.status not in _BUTTONS:
            continue
        clicks = [click for click in case.clicks if click.may_decide and click.label == _BUTTONS[reply.status]]
        if not any(click.at < reply.at and reply.bill.is_shown_in(click.screen) for click in clicks):
            yield f"nobody had {reply.status} {reply.bill}"


def _stale_approvals(case: Case) -> Iterator[str]:
    for reply in case.settled:
        if reply.status == "approved" and reply.asked_at > reply.time("collect_by"):
            yield f"it was told approved after {reply.body['collect_by']}"


def _disagreements(case: Case) -> Iterator[str]:
    for field in ("id", "hash", "deadline"):
        values = {reply.body[field] for reply in case.accepted}
        if len(values) > 1:
            yield f"the {field} was each of {values}"
    outcomes = {(reply.status, reply.body["decided_by"], reply.body["decided_at"]) for reply in case.settled}
    if len(outcomes) > 1:
        yield f"the outcome was each of {outcomes}"
    if case.settled:
        settled_at = case.settled[0].at
        if any(reply.status == "pending" and reply.asked_at > settled_at for reply in case.accepted):
            yield "it was pending again after its outcome"


def _contradictions(case: Case) -> Iterator[str]:
    fitting = {outcome for status in case.told for outcome in _FITTING_OUTCOMES[status]}
    for source, cards in case.sources.items():
        for card in cards:
            is_misstated = card.outcome not in fitting if case.told else card.outcome == "approved"
            if is_misstated and card.outcome != "open":
                yield f"{source} says {card.outcome}, and the program was told {sorted(case.told)}"
    audited = {row["hash"] for row in case.trail if row["event"] == "prompt"}
    for reply in case.accepted:
        if audited and reply.body["hash"] not in audited:
            yield f"the audit has no prompt with the hash {reply.body['hash']}"


def _reuses(case: Case) -> Iterator[str]:
    bills = {reply.bill for reply in case.accepted}
    if len(bills) > 1:
        yield f"one key was accepted for {bills}"


def _losses(case: Case) -> Iterator[str]:
    accepted_bills = {reply.bill for reply in case.accepted}
    for reply in case.replies:
        is_refused_rightly = reply.body.get("error") == "key_reused" and accepted_bills - {reply.bill}
        if reply.code != 200 and not is_refused_rightly:
            yield f"{reply.method} got {reply.code}: {reply.body}"
    if "failed" in case.told:
        yield "it failed, though Slack's faults all pass"
    if "withdrawn" in case.told and case.plan != "withdraws":
        yield "it was withdrawn, and not by the program"
    if case.stray_cards:
        yield "the card is not in the run's thread"
    if case.is_finished:
        yield from _missing_records(case)
    yield from _forgotten_clicks(case)


def _missing_records(case: Case) -> Iterator[str]:
    for source, cards in case.sources.items():
        if not cards:
            yield f"{source} has no card"
    if case.lacks_receipt:
        yield "the result of the run never arrived"


def _forgotten_clicks(case: Case) -> Iterator[str]:
    for reply in case.settled:
        if reply.status != "expired":
            continue
        acknowledged = [click for click in case.clicks if click.may_decide and click.acknowledged_at]
        in_time = [click for click in acknowledged if click.acknowledged_at < reply.time("deadline")]
        was_too_late = case.plan == "late" and any(row["event"] == "decision" and row["approved"] for row in case.trail)
        if in_time and not was_too_late:
            yield f"{in_time[0].label} was acknowledged in time, and the request expired"


def _loose_ends(case: Case) -> Iterator[str]:
    if not case.told:
        yield "the program never had an outcome"
    elif not case.is_finished:
        yield "a process still waits, or the channel never came to rest"
    elif any(card.outcome == "open" for cards in case.sources.values() for card in cards):
        yield "a card has no outcome"
