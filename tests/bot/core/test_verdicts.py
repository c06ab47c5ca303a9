import json

import pytest

from threadesk.adapters.a2a.types import THREADESK
from threadesk.bot.model.events import event_from_json
from threadesk.bot.store.audit import trail


@pytest.mark.parametrize(
    ("mark", "heading", "outcome"),
    [
        ({"passed": False, "unchecked": True}, "⚪ reviewer · round 1 · could not check", "unchecked"),
        ({"passed": False, "unchecked": "no"}, "❌ reviewer · round 1 · rejected", "rejected"),
        ({"passed": True, "unchecked": True}, "✅ reviewer · round 1 · passed", "passed"),
    ],
)
async def test_could_not_check_is_neither_a_pass_nor_a_rejection(office, mark, heading, outcome):
    thread, task = await office.request()
    task.move("working", "why", metadata={THREADESK: {"kind": "verdict", "by": "reviewer", **mark}})
    task.finish("result")
    await thread.sees("result")
    assert thread.texts == [f"{heading}\nwhy", "result"]
    [record] = [row async for row in trail(office.database, None, None, None, None) if row["event"] == "verdict"]
    assert (record["passed"], record["outcome"]) == (mark["passed"], outcome)


def test_a_row_that_has_only_passed_still_opens():
    stored = json.loads('{"by": "reviewer", "round": 1, "passed": false, "text": "no", "code": ""}')
    assert event_from_json("verdict", stored).outcome == "rejected"
