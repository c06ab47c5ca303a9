import io

import pytest

from threadesk.bot.cli.terminal.view import View, without_past_outages


def printed(*kinds, live=False):
    rows = [
        {"seq": seq, "run": "r", "kind": kind, "line": kind, "state": "failed"} for seq, kind in enumerate(kinds, 1)
    ]
    out = io.StringIO()
    view = View(out)
    for row in rows if live else without_past_outages(rows):
        view.row(row)
    return [line.split()[0] for line in out.getvalue().splitlines()]


def test_an_outage_that_was_printed_is_followed_by_its_end():
    assert printed("outage", "recovered", live=True) == ["outage", "recovered"]


@pytest.mark.parametrize(
    ("kinds", "expected"),
    [
        (["outage", "recovered"], []),
        (["outage", "ended"], ["ended"]),
        (["outage", "recovered", "outage"], ["outage"]),
    ],
)
def test_an_outage_that_is_over_is_not_printed(kinds, expected):
    assert printed(*kinds) == expected
