import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from threadesk.config.agent import load_agent
from threadesk.config.bot import load_bot
from threadesk.config.dotenv import load_env
from threadesk.config.files import ConfigError

TOKEN = "xoxb-1234-abcdefgh"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("polices: []", "polices: unknown key; did you mean policies?"),
        ("windows: {aproval_seconds: 1}", "windows.aproval_seconds: unknown key; did you mean approval_seconds?"),
        ("policies: [{aprovers: [U1]}]", "policies.0.aprovers: unknown key; did you mean approvers?"),
        ("files: {zzz: 1}", "the keys here are inline_bytes, uri_bytes, public_url"),
        ("policies: [{approvers: U1}]", "policies.0.approvers: must be a list"),
        ("windows: {approval_seconds: 1h}", "windows.approval_seconds: must be a number"),
        ("policies: []\nport: 1\npolicies: []", "line 3: policies: already set on line 1"),
        ("windows:\n\tresponse_seconds: 1", "line 2: indent with spaces, not tabs"),
        ("language:\xa0ko\nport: 1", "line 1 has a no-break space"),
        ("- a", "must be keys with values"),
        ("suggested_prompts: [안녕]".encode("cp949"), "save it as UTF-8"),
        (f"slack_token: {TOKEN}", "line 1: slack_token: looks like a secret"),
        (f'slack_token: "{TOKEN}', "line "),
        (f"{TOKEN}: 1", "[hidden]: unknown key"),
        ("agents: [{name: a, url: b, token_env: abcdefgh.123}]", "agents.0.token_env: must name a variable"),
    ],
)
def test_a_mistake_is_named_and_no_secret_repeated(write, text, complaint):
    write("bot.yaml", text)
    with pytest.raises(ConfigError) as caught:
        load_bot()
    assert str(caught.value).startswith("threadesk/bot.yaml: ")
    assert complaint in str(caught.value)
    assert "abcdefgh" not in str(caught.value)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*"[]{}:,-?\n\t \"'가1", "agents", "windows", "&a ", "*a", "<<", ": ", "2020-13-45"])))
def test_any_text_loads_or_is_explained(write, pieces):
    write("bot.yaml", "".join(pieces))
    try:
        assert load_bot().agents
    except ConfigError as error:
        assert "bot.yaml" in str(error)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_yaml_as_windows_saves_it(write, encoding):
    write("bot.yaml", "# 설정\r\nlanguage: 'ko' \t\r\nsuggested_prompts:\r\n  - 안녕  # 인사\r\n".encode(encoding))
    assert (load_bot().language, load_bot().suggested_prompts) == ("ko", ["안녕"])


def test_a_few_keys_are_laid_over_the_packaged_file(write):
    write("bot.yaml", "policies: [{gate: true}]\nchannels:\n  # C1: {}\n")
    write("worker.yaml", "budget: {per_task: {calls: 3}}")
    write("manager.yaml", "model: null\ndelegates: []")
    assert load_bot().policy("manager", "C1").gate
    assert [agent.name for agent in load_bot().agents] == ["manager"]
    worker, manager = load_agent("worker"), load_agent("manager")
    assert (worker.budget.per_task.calls, worker.budget.per_task.cost, worker.port) == (3, 0.25, 8002)
    assert (manager.model, manager.delegates) == (None, ())


def test_a_yml_file_is_not_ignored(write):
    write("bot.yml", "policies: [{gate: true}]")
    with pytest.raises(ConfigError, match=r"rename it to bot\.yaml"):
        load_bot()


def test_env_as_people_save_it(place, capsys):
    lines = ["export A='a$B'  ", "# 설명", 'B = "한 글" # 주석', "C=c  # note", "", TOKEN, "PATH=no"]
    (place / ".env").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    load_env()
    assert [os.environ[name] for name in "ABC"] == ["a$B", "한 글", "c"]
    assert os.environ["PATH"] != "no"
    assert capsys.readouterr().err == ".env: line 6 is skipped: write NAME=value, and close any quote\n"


def test_env_in_another_encoding_is_refused(place, capsys):
    (place / ".env").write_text("A=1", "utf-16")
    with pytest.raises(SystemExit):
        load_env()
    assert "save it as UTF-8" in capsys.readouterr().err
