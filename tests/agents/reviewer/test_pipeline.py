import pytest

from threadesk.agents.review import Finding, Submission, Trial
from threadesk.agents.reviewer.check_types import CheckInput, Report
from threadesk.agents.reviewer.pipeline import decide

TRIAL = Trial(call="f(0)", value="0")


def verdict_of(language="en", **reports):
    return decide(CheckInput(Submission(code="x = 1", language=language), None), reports)


def found(text, source="code"):
    return (Finding(check="execution", text=text, source=source),)


def test_a_pass_shows_risks_then_evidence_then_advice_and_only_carries_its_trials():
    execution = Report(basis="It rests.", evidence=("f(1) == 1",), advice=found("Slow."), trials=(TRIAL,))
    verdict = verdict_of(security=Report(risks=found("SQL.")), execution=execution)
    assert (verdict.outcome, verdict.risks, verdict.trials) == ("passed", found("SQL."), (TRIAL,))
    assert verdict.text.splitlines() == ["It rests.", "⚠️ Risks:", "• SQL.", "f(1) == 1", "Worth a look:", "• Slow."]


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(
    ("execution", "named"),
    [
        (Report(missing=("pandas",)), "pandas"),
        (Report(uncalled=("Stack.pop",), basis="It rests.", trials=(TRIAL,)), "Stack.pop"),
        (Report(findings=found("No example.", "gap"), untested=True, uncalled=("f",)), "No example."),
    ],
)
def test_what_the_review_lacks_is_named_without_blame(execution, named, language):
    verdict = verdict_of(language, execution=execution)
    assert (verdict.passed, verdict.outcome, verdict.faults, verdict.trials) == (False, "unchecked", (), ())
    [line] = verdict.text.splitlines()
    assert named in line
    assert "[execution]" not in line


def test_a_fault_rejects_whatever_else_is_lacking():
    verdict = verdict_of(docstring=Report(("No docstring.",)), execution=Report(missing=("pandas",)))
    assert verdict.outcome == "rejected"
    assert verdict.text.startswith("• [docstring] No docstring.\nThe sandbox lacks")


def test_a_korean_verdict_names_its_checks_in_korean():
    verdict = verdict_of("ko", bugs=Report(("가",)), no_globals=Report(("나",)))
    assert verdict.text.splitlines() == ["• [버그] 가", "• [no_globals] 나"]
    assert verdict.findings[0].check == "bugs"
