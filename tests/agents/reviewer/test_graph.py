import pytest

from tests.agents.host.serving import calling, in_process, request, settled
from tests.agents.reviewer.conftest import function
from threadesk.agents.host import data_of
from threadesk.agents.review import Verdict
from threadesk.agents.reviewer.checks import CHECKS
from threadesk.agents.reviewer.graph import agent
from threadesk.config.agent import load_agent
from threadesk.config.files import ConfigError


async def test_the_packaged_reviewer_over_a2a(sandbox_home):
    config = load_agent("reviewer").model_copy(update={"port": 0})
    async with in_process(config, sandbox_home) as url, calling("reviewer", url, caller="worker") as peer:
        code = function("return n")
        passed = await settled(peer.send(request("Review", {"code": code, "examples": ["f(1) == 1"]})))
        only_text = await settled(peer.send(request(code)))
        malformed = await settled(peer.send(request("Review", {"code": 1})))
    verdict = Verdict(**data_of(passed))
    assert (verdict.outcome, verdict.text.splitlines()[0]) == ("passed", "This pass rests on your example.")
    assert (only_text.state, Verdict(**data_of(only_text)).untested) == ("completed", True)
    assert malformed.state == "failed"
    assert "code: Input should be a valid string" in malformed.message.text


async def test_each_check_is_a_node():
    async with agent(load_agent("reviewer").options) as reviewer:
        assert list(reviewer.graph.nodes) == [*CHECKS, "verdict"]


async def test_an_unknown_check_is_named():
    with pytest.raises(ConfigError, match="unknown check speling"):
        async with agent({"checks": ["speling"]}):
            pass
