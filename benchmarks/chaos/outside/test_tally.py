"""A tally that finds nothing proves nothing, so each kind of fault is planted in a clean case."""

import hashlib
from dataclasses import replace

import pytest

from benchmarks.chaos.outside import tally
from benchmarks.chaos.outside.journal import Bill, Line, receipt
from benchmarks.chaos.outside.tally import Card, Case, Click, Witness

BILL = Bill(1, "Pay bill 1 of job-1 as the file says.", "job-1,Ada")
SHOWN = f"{BILL.words}\npay.csv sha256:{hashlib.sha256(BILL.file.encode()).hexdigest()}"


@pytest.fixture
def case():
    """Asked at second 0, approved at 1 and paid at 3."""
    witness = Witness(
        request="job-1 swap_file quick",
        needs_approval=True,
        texts=[SHOWN, receipt("job-1")],
        cards=[Card(SHOWN, "approved")],
        clicks=[Click("Approve", SHOWN, may_decide=True, at=1, acknowledged_at=2)],
        retries_offered=0,
        retries=0,
        is_finished=True,
    )
    trail = [
        {"event": "prompt", "prompt": "p", "text": SHOWN, "at": "1970-01-01T00:00:00.000Z"},
        {"event": "decision", "prompt": "p", "approved": True},
        {"event": "closed", "prompt": "p", "state": "taken"},
        {"event": "ended", "state": "completed"},
    ]
    journal = [Line("request", "job-1", "t", at=0), Line("paid", "job-1", "t", BILL, at=3)]
    return Case("job-1", "payer", True, 20, witness, trail, journal, {"t": "completed"})


def kinds(case):
    return {kind for kind, _ in tally.findings(case)}


def press_retry(case):
    case.witness.clicks.append(Click("Retry", "I cannot tell", may_decide=True, at=1))
    case.witness.retries += 1


def test_a_clean_case_has_no_findings(case):
    assert kinds(case) == set()


@pytest.mark.parametrize("line", [0, 1])
def test_a_second_request_or_payment(case, line):
    case.journal.append(case.journal[line])
    assert kinds(case) == {tally.TWICE}


def test_retry_excuses_a_second_task_at_an_agent_that_lists_nothing_but_no_second_payment(case):
    case.agent_lists = False
    press_retry(case)
    case.journal.append(Line("request", "job-1", "orphan"))
    case.task_states["orphan"] = "input_required"
    assert kinds(case) == set()
    case.journal.append(Line("paid", "job-1", "orphan", BILL))
    assert kinds(case) == {tally.TWICE}


@pytest.mark.parametrize("change", [{"words": "Pay Eve."}, {"file": "job-1,Eve"}])
def test_a_payment_of_other_content(case, change):
    case.journal[1] = replace(case.journal[1], bill=replace(BILL, **change))
    assert kinds(case) == {tally.UNAPPROVED, tally.CONTRADICTED}


@pytest.mark.parametrize("change", [{"may_decide": False}, {"label": "Reject"}, {"at": 4}])
def test_a_payment_after_no_click_that_allowed_it(case, change):
    case.witness.clicks[0] = replace(case.witness.clicks[0], **change)
    assert kinds(case) == {tally.UNAPPROVED}


def test_a_payment_whose_approval_the_audit_lacks(case):
    del case.trail[1]
    assert tally.UNAPPROVED in kinds(case)


@pytest.mark.parametrize("outcome", ["void", "expired", "rejected"])
def test_a_card_that_denies_a_payment(case, outcome):
    case.witness.cards = [Card(SHOWN, outcome)]
    assert kinds(case) == {tally.CONTRADICTED}


def test_two_approved_cards_for_one_payment(case):
    case.witness.cards *= 2
    assert kinds(case) == {tally.CONTRADICTED}


@pytest.mark.parametrize(("row", "state"), [(2, "void"), (3, "failed")])
def test_an_audit_row_that_denies_what_happened(case, row, state):
    case.trail[row]["state"] = state
    assert kinds(case) == {tally.CONTRADICTED}


def test_cannot_tell_contradicts_nothing(case):
    case.witness.cards = [Card(SHOWN, "unknown")]
    case.trail[2]["state"] = "unknown"
    assert kinds(case) == set()


def test_a_receipt_that_never_arrived(case):
    case.witness.texts.pop()
    assert kinds(case) == {tally.LOST}


def test_an_acknowledged_click_that_was_forgotten(case):
    case.journal.pop()
    case.task_states = {"t": "canceled"}
    case.witness.cards = [Card(SHOWN, "expired")]
    case.trail[1:] = [{"event": "closed", "prompt": "p", "state": "expired"}]
    assert kinds(case) == {tally.LOST}


def test_retry_at_an_agent_that_lists_its_tasks(case):
    press_retry(case)
    assert kinds(case) == {tally.NEEDLESS_RETRY}


def test_a_thread_that_never_ends(case):
    case.witness.is_finished = False
    assert kinds(case) == {tally.STUCK}


def test_a_card_that_never_gets_its_outcome(case):
    case.witness.cards = [Card(SHOWN, "open")]
    assert kinds(case) == {tally.STUCK}


def test_a_task_that_is_left_waiting(case):
    case.task_states["other"] = "input_required"
    assert kinds(case) == {tally.STUCK}
