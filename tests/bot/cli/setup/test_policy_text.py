import pytest

from threadesk.config.bot import load_bot
from threadesk.config.files import ConfigError

TWO_AGENTS = "agents: [{name: a, url: 'http://127.0.0.1:1'}, {name: b, url: 'http://127.0.0.1:1'}]\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("policies:\n  - channels: #general\n    gate: true", 'line 2: policies.0.channels: has no value.*"#name"'),
        ("policies:\n  - card_channel: #cards", "card_channel: has no value"),
        ("policies:\n  - approvers:\n    # - ULEAD", "approvers: has no value"),
        ("policies:\n  - channels:\n    - #general\n    gate: true", "has an empty item"),
        ("policies:\n  - channels: [#general]\n    gate: true", "quote text that has"),
        ("policies:\n  - channels: [C1,\n      #general,\n    ]\n    gate: true", "#general is left out"),
        ("policies:\n  - approvers: [@approvers]", "quote text that has"),
        ("channels:\n  #general: {language: ko}\nport: 1", "line 2: channels: #general is left out"),
        ("policies: [{channels: [], gate: true}]", "leave it out for all channels"),
        ("policies: [{agents: [], gate: true}]", "leave it out for all agents"),
        ("policies: [{approvers: []}]", "only 0 can approve"),
        ("policies: [{starters: []}]", "nobody can start"),
        ("policies: [{approvers: ['*']}]", "list people"),
        ("policies: [{card_channel: local}]", "one Slack channel"),
        ("channels: {C1: {intake: {owner: SLEADS}}}", "one person"),
        (TWO_AGENTS + "channels: {C1: {agents: [a]}}\npolicies: [{agents: [b], channels: [C1]}]", "never applies"),
    ],
)
def test_a_rule_that_would_not_say_what_was_meant_is_refused(write, text, fix, encoding):
    write("bot.yaml", text.encode(encoding))
    with pytest.raises(ConfigError, match=fix):
        load_bot()


def test_real_comments_stay_comments(write):
    channels = "channels:\n  C1: #general\n    #default: x\n    language: ko\n  #C2: {}\n  # random: {}\n"
    write("bot.yaml", channels + "policies:\n  - channels: [C1] #general\n    #approvals: 2\n    gate: true")
    assert load_bot().policy("manager", "C1").gate


def test_a_star_means_all_and_overrides_an_earlier_list(write):
    write("bot.yaml", "policies: [{starters: [U1]}, {agents: ['*'], channels: [C1, '*'], starters: ['*'], gate: true}]")
    policy = load_bot().policy("manager", "C2")
    assert (policy.gate, policy.starters) == (True, None)
