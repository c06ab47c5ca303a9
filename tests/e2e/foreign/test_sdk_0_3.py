import pytest

from tests.e2e.foreign.trip import HERE, TOOLS, hold_conversation

PYTHON = TOOLS / "a2a-0.3/bin/python"


@pytest.mark.skipif(not PYTHON.exists(), reason="a2a-sdk 0.3.26 is not installed: run `make foreign`")
@pytest.mark.parametrize("mode", ["streaming", "polled"])
async def test_a_whole_conversation(slack, tmp_path, mode):
    await hold_conversation(slack, tmp_path, PYTHON, HERE / "planner.py", "JSONRPC", "0.3", mode)
