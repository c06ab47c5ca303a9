"""What bot.yaml names either applies, or stops the start with its fix."""

import os
from unittest.mock import patch

import pytest

from tests.support.conversation import REQUESTER, Conversation
from threadesk.adapters.playground import model
from threadesk.bot.service import serving
from threadesk.bot.slack.client import names
from threadesk.config.files import ConfigError


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(names, "FIRST_RETRY", 0.01)
    monkeypatch.setattr(names, "_PAGE", 2)


async def passes_the_gate(slack, agent, approver):
    thread = await Conversation.begin(slack, "pay", channel="CGENERAL")
    card = await thread.offered("Approve")
    assert not agent.heard
    await slack.click(card, "Approve", approver)
    await agent.next()


@pytest.mark.parametrize(
    ("channel", "approver"),
    [("*", "@approvers"), ("#general", "@Lead"), ("general", "approvers"), ("CGENERAL", "lead")],
)
async def test_a_rule_applies_as_people_write_it(closed_office, slack, agent, channel, approver):
    await closed_office.start(policies=[{"channels": [channel], "gate": True, "approvers": [approver]}])
    await passes_the_gate(slack, agent, "ULEAD")


async def test_every_key_takes_names(closed_office):
    intake = {"bots": ["@threadesk", "BALERTS"], "owner": "@lead"}
    rule = {"starters": ["@requester", "local:me"], "escalate_to": ["@second"], "card_channel": "#random"}
    await closed_office.start(channels={"#general": {"intake": intake}}, policies=[rule])
    config = closed_office.desk.config
    policy = config.policy("helper", "CGENERAL")
    assert (policy.starters, policy.escalate_to) == ((REQUESTER, "local:me"), ("USECOND",))
    assert policy.card_channel == "CRANDOM"
    assert config.channel("CGENERAL").intake.owner == "ULEAD"
    assert config.channel("CGENERAL").intake.bots == ("UBOT", "BALERTS")


async def test_a_name_and_an_id_are_one_channel_and_set_only_their_own_keys(closed_office):
    rules = [{"channels": ["#general"], "approvers": ["@lead", "@second"]}, {"channels": ["CGENERAL"], "approvals": 2}]
    await closed_office.start(policies=rules)
    policy = closed_office.desk.config.policy("helper", "CGENERAL")
    assert (policy.approvers, policy.approvals) == (("ULEAD", "USECOND"), 2)


@pytest.mark.parametrize(
    ("config", "fix"),
    [
        ({"policies": [{"channels": ["#genral"], "gate": True}]}, 'policies.0.channels: #genral: .* "#general"'),
        ({"policies": [{"channels": ["CGENERA1"], "gate": True}]}, "CGENERA1: channel_not_found. Write"),
        ({"policies": [{"approvers": ["@aprovers"]}]}, 'Did you mean "@approvers"'),
        ({"policies": [{"approvers": ["SNONE"]}]}, "no_such_subteam"),
        ({"policies": [{"starters": ["UNONE"]}]}, "Copy member ID"),
        ({"policies": [{"escalate_to": ["#general"]}]}, "Nobody has this name"),
        ({"policies": [{"card_channel": "#cards"}]}, "card_channel: #cards: No channel"),
        ({"policies": [{"approvers": ["@lead", "ULEAD"], "approvals": 2}]}, "only 1 can approve"),
        ({"channels": {"#general": {}, "CGENERAL": {}}}, "listed twice"),
        ({"channels": {"CGENERAL": {"intake": {"owner": "@approvers"}}}}, "intake.owner: @approvers: Nobody"),
    ],
)
async def test_what_does_not_exist_stops_the_start(closed_office, config, fix):
    with pytest.raises(ConfigError, match=fix):
        await closed_office.start(**config)


async def test_a_display_name_takes_nobodys_place(closed_office, monkeypatch):
    monkeypatch.setitem(model.NAMES, "USECOND", "Approvers")
    monkeypatch.setitem(model.NAMES, "UGUEST", "Lead")
    with pytest.raises(ConfigError, match=r"Several accounts .* ULEAD .* UGUEST"):
        await closed_office.start(policies=[{"approvers": ["@lead"]}])
    await closed_office.start(policies=[{"approvers": ["@approvers"]}])
    assert closed_office.desk.config.policy("helper", "CGENERAL").approvers == ("SAPPROVERS",)


async def test_people_are_found_on_a_free_plan_but_not_while_groups_cannot_be_read(closed_office, slack):
    slack.fail("usergroups.list", "missing_scope")
    with pytest.raises(ConfigError, match="threadesk manifest"):
        await closed_office.start(policies=[{"approvers": ["@lead"]}])
    slack.fail("usergroups.list", "plan_upgrade_required")
    await closed_office.start()
    assert closed_office.desk.config.policy("helper", "CGENERAL").approvers == ("ULEAD",)


async def test_what_can_change_while_it_runs_is_only_warned_of(closed_office, slack, caplog):
    slack.groups["SEMPTY"] = set()
    await closed_office.start(policies=[{"channels": ["#random"], "approvers": ["@empty"]}, {"agents": ["helper"]}])
    for warning in ("not a member", "no members", "policies.1: sets nothing"):
        assert warning in caplog.text


async def test_the_start_waits_for_slack(closed_office, slack, agent, caplog):
    slack.fail("users.conversations", "500", times=3)
    await closed_office.start(policies=[{"channels": ["#general"], "gate": True}])
    assert caplog.text.count("the start waits") == 3
    await passes_the_gate(slack, agent, REQUESTER)


@pytest.fixture
def without_slack(tmp_path):
    def start(text):
        (tmp_path / "bot.yaml").write_text(f"web_port: 0\n{text}")
        return serving(None)

    with patch.dict(os.environ, THREADESK_HOME=str(tmp_path), THREADESK_CONFIG=str(tmp_path)):
        yield start


async def test_without_slack_the_terminal_keeps_its_rules_and_gains_no_say_in_slack(without_slack):
    rules = '[{channels: ["*"], gate: true, approvers: ["local:me"]}, {channels: ["#pay"], approvers: ["@finance"]}]'
    async with without_slack(f"policies: {rules}") as bot:
        local = bot.desk.config.policy("manager", "local")
        assert (local.gate, local.approvers) == (True, ("local:me",))
        assert bot.desk.config.policy("manager", "CPAY").approvers == ()


async def test_without_slack_a_bare_name_may_be_a_mistyped_local(without_slack):
    with pytest.raises(ConfigError, match="or local for the terminal"):
        async with without_slack("policies: [{channels: [terminal], gate: true}]"):
            pass
