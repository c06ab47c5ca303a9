"""Holds what people saw and did against the audit trail and the agents' own records."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime

from benchmarks.chaos.chain.people import APPROVED, EXPIRED, REJECTED, REQUESTER, Person
from benchmarks.chaos.scene import Finding
from threadesk.adapters.playground import shown

LOST, POSTED_TWICE, DECIDED_TWICE, RUN_TWICE = "lost", "posted twice", "decided twice", "run twice"
WRONGLY_APPROVED, STUCK = "approved late or by the wrong person", "stuck"
KINDS = (LOST, POSTED_TWICE, DECIDED_TWICE, RUN_TWICE, WRONGLY_APPROVED, STUCK)
_TASK_STATE = {APPROVED: "completed", REJECTED: "rejected", EXPIRED: "canceled"}
_RUN_STATE = _TASK_STATE | {EXPIRED: "expired"}

type Query = Callable[[str, str], list[tuple]]  # of a process's database


def unsettled(query: Query) -> list[str]:
    sources = {
        "bot": ("runs WHERE ended IS NULL OR cancel_owed = 1", "threads WHERE flushed < head"),
        **dict.fromkeys(("manager", "worker", "reviewer"), ("tasks WHERE state IN ('working', 'input-required')",)),
    }
    return [
        f"{name}: {row[0]} in {rows}"
        for name, places in sources.items()
        for rows in places
        for row in query(name, f"SELECT id FROM {rows}")
    ]


def _in_slack(person: Person, trail: list[dict]) -> Iterator[Finding]:
    texts = [shown(post) for post in person.posts]
    markers = [json.dumps(post["metadata"]) for post in person.posts if "metadata" in post]
    roots = [each for each in person.slack.messages(person.channel) if each.get("thread_ts", each["ts"]) == each["ts"]]
    if len(set(markers)) < len(markers) or len(roots) > 1 or (len(set(texts)) < len(texts) and not person.retries):
        yield POSTED_TWICE, str(texts)
    verdicts = [row for row in trail if row["event"] == "verdict"]
    expected = 2 if person.opening == "rework" else 1
    if len(verdicts) < expected or not all(any(row["text"] in text for text in texts) for row in verdicts):
        yield LOST, f"a verdict: {texts}"
    runs = {row["run"] for row in trail}
    if len(runs) > 1 + person.retries or (len(verdicts) > expected and not person.retries):
        yield RUN_TWICE, f"{len(runs)} runs, {len(verdicts)} verdicts"


def _decision(person: Person, trail: list[dict], task: tuple[str, int]) -> Iterator[Finding]:
    prompt = [row for row in trail if row["event"] == "prompt"][-1]
    decisions = [row for row in trail if row["event"] == "decision" and row["prompt"] == prompt["prompt"]]
    state, answers = task
    if len(decisions) > 1 or answers > sum(row["event"] == "decision" and row["run"] == prompt["run"] for row in trail):
        yield DECIDED_TWICE, f"{len(decisions)} decisions, {answers} answers at the manager"
    ended = [row["state"] for row in trail if row["event"] == "ended"][-1:]
    if (state, ended) != (_TASK_STATE[person.outcome], [_RUN_STATE[person.outcome]]):
        yield DECIDED_TWICE, f"the card says {person.outcome}, the manager {state}, the trail {ended}"
    deadline = datetime.fromisoformat(prompt["at"]).timestamp() + person.window + 0.001  # the trail has milliseconds
    if person.outcome == APPROVED or state == "completed":
        clicked = any((who, label) == (REQUESTER, "Approve") and at < deadline for who, label, at in person.clicks)
        signed = [row for row in decisions if row["approved"] and row["user"] == REQUESTER]
        if not (clicked and signed and datetime.fromisoformat(signed[0]["at"]).timestamp() < deadline):
            yield WRONGLY_APPROVED, f"{person.ending}: {decisions}"
    for label, acknowledged in person.acknowledged:
        if acknowledged < deadline - 0.002 and not decisions:
            yield LOST, f"{label} was acknowledged in time"


def findings(people: list[Person], trail: list[dict], query: Query) -> Iterator[Finding]:
    by_channel = defaultdict(list)
    for row in trail:
        by_channel[row["channel"]].append(row)
    task_of = dict(query("bot", "SELECT channel, task_id FROM runs ORDER BY created"))
    states = dict(query("manager", "SELECT id, state FROM tasks"))
    answers = Counter(row[0] for row in query("manager", "SELECT task_id FROM messages WHERE answers IS NOT NULL"))
    for person in people:
        own, task = by_channel[person.channel], task_of.get(person.channel)
        if person.finished:
            found = [*_in_slack(person, own), *_decision(person, own, (states[task], answers[task]))]
        else:
            found = [(STUCK if own else LOST, f"{person.opening}, {person.ending}: {[*map(shown, person.posts)]}")]
        yield from ((kind, f"{person.channel}: {detail}") for kind, detail in found)
    yield from ((STUCK, each) for each in unsettled(query))
    reviews = sum(row["event"] == "verdict" for row in trail)
    for name, most in (("manager", len({row["run"] for row in trail})), ("reviewer", reviews)):
        [(done,)] = query(name, "SELECT count(*) FROM tasks WHERE state IN ('completed', 'rejected')")
        if done > most:
            yield RUN_TWICE, f"the {name} finished {done} tasks for {most}"
