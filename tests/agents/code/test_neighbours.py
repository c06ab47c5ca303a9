"""What an unreadable line does to the example beside it."""

import pytest

from threadesk.agents.code.request import read

CLEAR = "median([]) raises IndexError"


@pytest.mark.parametrize("value", ["two and a half", "no idea", "some sort of error", "2와 3의 평균"])
@pytest.mark.parametrize("order", [1, -1])
def test_only_the_unreadable_line_is_asked_about(value, order):
    request = read("\n".join([f"median([2, 3]) == {value}", CLEAR][::order]))
    assert request.examples == (CLEAR,)
    assert [doubt.call for doubt in request.doubts] == ["median([2, 3])"]


@pytest.mark.parametrize("value", ["wrong too", "garbage, why?"])
def test_a_complaint_in_its_place_still_puts_a_report_in_doubt(value):
    request = read(f"{CLEAR}\nmedian([2, 3]) == {value}")
    assert request.examples == ()
    assert [doubt.call for doubt in request.doubts] == ["median([])", "median([2, 3])"]
