import sys

import pytest

from tests.e2e.foreign.trip import HERE, hold_conversation


@pytest.mark.parametrize(
    ("binding", "mode"), [("JSONRPC", "streaming"), ("HTTP+JSON", "streaming"), ("HTTP+JSON", "polled")]
)
async def test_a_whole_conversation(slack, tmp_path, binding, mode):
    await hold_conversation(slack, tmp_path, sys.executable, HERE / "planner.py", binding, "1.0", mode)
