import shutil

import pytest

from tests.e2e.foreign.trip import HERE, TOOLS, hold_conversation
from tests.support.conversation import Conversation

MODULES = TOOLS / "a2a-js/node_modules"

pytestmark = [
    pytest.mark.skipif(not shutil.which("node"), reason="node is not installed"),
    pytest.mark.skipif(not MODULES.exists(), reason="@a2a-js/sdk is not installed: run `make foreign`, with npm"),
]


@pytest.mark.parametrize("mode", ["streaming", "polled"])
@pytest.mark.parametrize(("binding", "version"), [("JSONRPC", "1.0"), ("JSONRPC", "0.3"), ("HTTP+JSON", "1.0")])
async def test_a_whole_conversation(slack, tmp_path, binding, version, mode):
    command = "node", HERE / "planner.cjs", binding, version, mode
    await hold_conversation(slack, tmp_path, *command, NODE_PATH=str(MODULES))


@pytest.mark.parametrize(("binding", "version"), [("HTTP+JSON", "0.3"), ("GRPC", "1.0")])
async def test_a_card_with_only_an_unsupported_binding_is_explained(slack, tmp_path, binding, version):
    async def refused(*_):
        thread = await Conversation.begin(slack, "plan a trip")
        await thread.sees("neither JSON-RPC nor A2A 1.0 over HTTP+JSON", 10)

    command = "node", HERE / "planner.cjs", binding, version, "streaming"
    await hold_conversation(slack, tmp_path, *command, script=refused, NODE_PATH=str(MODULES))
