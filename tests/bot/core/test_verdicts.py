import json

import pytest

from threadesk.adapters.a2a.types import THREADESK
from threadesk.bot.model.events import event_from_json


@pytest.mark.parametrize(
    ("mark", "heading"),
    [
        ({"passed": False, "unchecked": True}, "⚪ reviewer · round 1 · could not check"),
        ({"passed": False, "unchecked": "no"}, "❌ reviewer · round 1 · rejected"),
        ({"passed": True, "unchecked": True}, "✅ reviewer · round 1 · passed"),
    ],
)
async def test_could_not_check_is_neither_a_pass_nor_a_rejection(office, mark, heading):
    thread, task = await office.request()
    task.move("working", "why", metadata={THREADESK: {"kind": "verdict", "by": "reviewer", **mark}})
    task.finish("result")
    await thread.sees("result")
    assert thread.texts == [f"{heading}\nwhy", "result"]


def test_a_row_that_has_only_passed_still_opens():
    stored = json.loads('{"by": "reviewer", "round": 1, "passed": false, "text": "no", "code": ""}')
    assert event_from_json("verdict", stored).outcome == "rejected"
