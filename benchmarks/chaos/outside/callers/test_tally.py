"""A tally that finds nothing proves nothing, so each kind of fault is planted in a clean history."""

from dataclasses import replace

import pytest

from benchmarks.chaos.outside.callers import tally
from benchmarks.chaos.outside.callers.tally import Case, Reply
from benchmarks.chaos.outside.journal import Bill
from benchmarks.chaos.outside.tally import Card, Click

BILL = Bill(1, "Pay the bill of call-1 to Ada.")
OTHER_BILL = Bill(1, "Pay the bill of call-1 to Eve.")
REFUSAL = Reply("POST", OTHER_BILL, 409, {"error": "key_reused"}, asked_at=0, at=1)


def second(number):
    return f"1970-01-01T00:00:{number:02}Z"


def reply(status, asked_at=0, at=3, bill=BILL, **changes):
    body = {"id": "r", "hash": "h", "status": status, "deadline": second(20), "collect_by": second(30)}
    return Reply("POST", bill, 200, body | {"decided_by": None, "decided_at": None} | changes, asked_at, at)


@pytest.fixture
def case():
    """Twins ask at second 0, a person approves at 1, and both are told at 3."""
    trail = [
        {"event": "prompt", "prompt": "p", "text": BILL.words, "hash": "h"},
        {"event": "decision", "prompt": "p", "approved": True},
        {"event": "closed", "prompt": "p", "state": "taken"},
    ]
    return Case(
        job="call-1",
        plan="twins",
        replies=[reply("pending", at=0), reply("approved"), reply("approved")],
        cards=[Card(BILL.words, "approved")],
        stray_cards=[],
        clicks=[Click("Approve", BILL.words, may_decide=True, at=1, acknowledged_at=2)],
        trail=trail,
        lacks_receipt=False,
        is_finished=True,
    )


def kinds(case):
    return {kind for kind, _ in tally.findings(case)}


def end_undecided(case, status, outcome):
    case.replies = [reply(status)]
    case.cards = [Card(BILL.words, outcome)]
    case.trail[1:] = [{"event": "closed", "prompt": "p", "state": outcome}]


def test_a_clean_history_has_no_findings(case):
    assert kinds(case) == set()


def test_two_cards_in_slack(case):
    case.cards *= 2
    assert kinds(case) == {tally.CARDS}


def test_two_prompts_in_the_audit(case):
    case.trail += [row | {"prompt": "q"} for row in case.trail]
    assert kinds(case) == {tally.CARDS}


@pytest.mark.parametrize(
    "change", [{"may_decide": False}, {"label": "Reject"}, {"at": 4}, {"screen": OTHER_BILL.words}]
)
def test_approved_after_no_click_that_allowed_it(case, change):
    case.clicks[0] = replace(case.clicks[0], **change)
    assert kinds(case) == {tally.UNDECIDED}


def test_rejected_though_the_person_approved(case):
    case.replies = [reply("rejected")]
    case.cards = [Card(BILL.words, "rejected")]
    case.trail[1]["approved"] = False
    assert kinds(case) == {tally.UNDECIDED}


def test_an_approval_given_out_after_its_time(case):
    case.replies.append(reply("approved", asked_at=31, at=31))
    assert kinds(case) == {tally.STALE}


@pytest.mark.parametrize("change", [{"id": "s"}, {"deadline": second(21)}, {"decided_by": "U2"}])
def test_twins_told_different_details(case, change):
    case.replies.append(reply("approved", **change))
    assert kinds(case) == {tally.DIVIDED}


def test_one_twin_told_approved_and_the_other_withdrawn(case):
    case.plan = "withdraws"
    case.replies.append(reply("withdrawn"))
    assert kinds(case) == {tally.DIVIDED}


def test_pending_is_wrong_only_for_a_call_made_after_the_outcome(case):
    case.replies.append(reply("pending", asked_at=2, at=4))
    assert kinds(case) == set()
    case.replies.append(reply("pending", asked_at=4, at=5))
    assert kinds(case) == {tally.DIVIDED}


@pytest.mark.parametrize("outcome", ["void", "expired", "rejected", "unknown"])
def test_a_card_that_denies_an_approval_that_was_collected(case, outcome):
    case.cards = [Card(BILL.words, outcome)]
    assert kinds(case) == {tally.CONTRADICTED}


@pytest.mark.parametrize(("row", "change"), [(2, {"state": "void"}), (1, {"approved": False}), (0, {"hash": "g"})])
def test_an_audit_row_that_denies_what_was_told(case, row, change):
    case.trail[row] |= change
    assert kinds(case) == {tally.CONTRADICTED}


def test_approved_by_though_the_program_was_told_withdrawn(case):
    case.plan = "withdraws"
    case.replies = [reply("withdrawn")]
    assert kinds(case) == {tally.CONTRADICTED}


def test_approved_by_though_the_program_was_never_told(case):
    case.replies = [reply("pending")]
    assert kinds(case) == {tally.CONTRADICTED, tally.STUCK}


def test_a_reused_key_must_be_refused(case):
    case.replies.append(REFUSAL)
    assert kinds(case) == set()
    case.replies.append(reply("pending", bill=OTHER_BILL))
    assert kinds(case) == {tally.REUSED}


@pytest.mark.parametrize("change", [{"bill": BILL}, {"code": 404, "body": {}}, {"code": 500, "body": {}}])
def test_an_error_for_a_sound_call(case, change):
    case.replies.append(replace(REFUSAL, **change))
    assert kinds(case) == {tally.LOST}


@pytest.mark.parametrize("status", ["failed", "withdrawn"])
def test_a_request_that_ends_for_no_reason(case, status):
    end_undecided(case, status, "void")
    assert kinds(case) == {tally.LOST}


def test_a_withdrawal_may_overtake_a_click(case):
    case.plan = "withdraws"
    end_undecided(case, "withdrawn", "void")
    assert kinds(case) == set()


@pytest.mark.parametrize("plan", ["twins", "late"])
def test_expiry_is_a_loss_only_after_a_click_in_time(case, plan):
    case.plan = plan
    end_undecided(case, "expired", "expired")
    assert kinds(case) == {tally.LOST}
    case.clicks[0].acknowledged_at = 21
    assert kinds(case) == set()


def test_an_approval_may_expire_only_for_a_program_that_came_late(case):
    case.replies = [reply("expired", asked_at=31, at=31)]
    case.cards = [Card(BILL.words, "void")]
    case.trail[2]["state"] = "void"
    assert kinds(case) == {tally.LOST}
    case.plan = "late"
    assert kinds(case) == set()


@pytest.mark.parametrize("change", [{"cards": []}, {"trail": []}, {"lacks_receipt": True}])
def test_a_missing_card_audit_or_result(case, change):
    assert kinds(replace(case, **change)) == {tally.LOST}


def test_a_card_outside_the_thread_of_its_run(case):
    assert kinds(replace(case, cards=[], stray_cards=case.cards)) == {tally.LOST}


@pytest.mark.parametrize("change", [{"is_finished": False}, {"cards": [Card(BILL.words, "open")]}])
def test_a_program_or_a_card_that_is_left_waiting(case, change):
    assert kinds(replace(case, **change)) == {tally.STUCK}
