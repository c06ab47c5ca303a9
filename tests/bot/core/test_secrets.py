import hashlib
import html
import json
import random
from types import SimpleNamespace
from urllib.parse import quote, quote_plus

import pytest

from tests.support.conversation import LEAD, REQUESTER, TEAMMATE
from tests.support.databases import everything_stored, query
from threadesk.adapters.a2a.forms.fields import field_specs
from threadesk.adapters.a2a.forms.schema import simplified
from threadesk.bot.model.content import Answer
from threadesk.bot.model.errors import InvalidAnswer
from threadesk.bot.model.fingerprints import digest, rekeyed
from threadesk.bot.model.secrets import MASK, Secrets
from threadesk.bot.store.keys import fingerprint_keys
from threadesk.config.files import ConfigError

KEY = b"k" * 32
PASSWORD = {"type": "string", "format": "password", "minLength": 6}
SPELLINGS = [
    str,
    str.strip,
    json.dumps,
    lambda secret: json.dumps(secret, ensure_ascii=False),
    lambda secret: json.dumps(json.dumps(secret)),
    repr,
    quote,
    quote_plus,
    lambda secret: quote(json.dumps(secret), safe="!*'()"),
    html.escape,
]


def given(secret, keys=(KEY,)):
    run = SimpleNamespace(id="r", agent="helper", masks="")
    run.masks = Secrets({"helper": {}}, keys).hold(run, "p", secret)
    return run


def test_a_secret_is_masked_in_any_spelling_by_a_process_that_never_held_it():
    rng = random.Random(1)
    for _ in range(200):
        secret = "Z" + "".join(rng.choices("ab\"\\'/ %+&<é한😀\n0", k=rng.randint(1, 8))) + "Q" + rng.choice(["", " "])
        run = given(secret)
        for spell in SPELLINGS:
            masked = Secrets({}, [KEY]).masked(run, f"a%20\\n {spell(secret)} +b")
            assert masked.startswith("a%20\\n "), (secret, masked)
            assert masked.endswith(" +b"), (secret, masked)
            assert (masked.count(MASK), {"Z", "Q"} & set(masked)) == (1, set()), (secret, masked)


def test_a_pin_cannot_be_guessed_without_the_key():
    run = given("4821")
    every_pin = " ".join(f"{pin:04}" for pin in range(10_000))
    assert Secrets({"helper": {}}).masked(run, every_pin) == every_pin
    assert Secrets({}, [b"newer", KEY]).masked(run, every_pin) == every_pin.replace("4821", MASK)


def test_a_fingerprint_of_the_first_release_still_masks_once_it_is_keyed():
    old_key = hashlib.sha256(b"{}").digest()
    old = f"4:{digest(old_key, '4')}:{digest(old_key, '4821')}"
    run = SimpleNamespace(id="r", agent="helper", masks=rekeyed(KEY, old))
    assert digest(old_key, "4821") not in run.masks
    assert Secrets({"helper": {}}, [KEY]).masked(run, "pin 4821") == f"pin {MASK}"


def test_a_pin_that_occurs_in_an_id_leaves_the_id_alone():
    event = {"prompt": "ab4821cd", "text": "4821", "values": {"note": "is 4821"}}
    masked = Secrets({}, [KEY]).masked_event(given("4821"), event)
    assert masked == {"prompt": "ab4821cd", "text": MASK, "values": {"note": f"is {MASK}"}}


def test_the_key_outlasts_a_restart_and_replicas_share_it(tmp_path, monkeypatch):
    monkeypatch.delenv("SLACK_BOT_TOKEN", raising=False)
    monkeypatch.setenv("THREADESK_HOME", str(tmp_path / "one"))
    [from_file] = fingerprint_keys()
    assert (tmp_path / "one/secret.key").stat().st_mode & 0o777 == 0o600
    monkeypatch.setenv("SLACK_BOT_TOKEN", "xoxb-made-up")
    from_token, kept = fingerprint_keys()
    assert kept == from_file
    monkeypatch.setenv("THREADESK_HOME", str(tmp_path / "two"))
    assert fingerprint_keys() == [from_token]
    monkeypatch.setenv("THREADESK_SECRET_KEY", "short")
    with pytest.raises(ConfigError, match="at least 16"):
        fingerprint_keys()


@pytest.mark.parametrize(
    "marked",
    [
        PASSWORD | {"default": "hunter2"},
        {"type": "integer", "writeOnly": True},
        {"anyOf": [PASSWORD, {"type": "null"}]},
        {"$ref": "#/$defs/password"},
        {"type": "object", "properties": {"inner": PASSWORD}},
        {"type": "object", "additionalProperties": PASSWORD},
        {"type": "array", "items": PASSWORD},
    ],
)
def test_a_field_is_secret_wherever_its_schema_says_so(marked):
    schema = {"properties": {"it": marked, "name": {"type": "string"}}, "$defs": {"password": PASSWORD}}
    specs, _ = field_specs(simplified(schema))
    assert (specs["it"].field.secret, specs["it"].field.default, specs["name"].field.secret) == (True, None, False)


async def open_prompt(office):
    [(prompt_id,)] = query(office.home, "bot", "SELECT id FROM prompts WHERE state = 'open'")
    return await office.desk.queries.prompt(prompt_id)


@pytest.mark.parametrize("others", [{}, {"name": "kim"}])
async def test_a_password_field_reaches_the_agent_and_nothing_else(office, agent, others):
    properties = {"password": PASSWORD, **{name: {"type": "string"} for name in others}}
    thread, task = await office.request()
    task.ask("Log in", {"type": "object", "properties": properties, "required": list(properties)})
    await thread.offered("Fill in")
    await thread.reply("zebra typed by mistake")
    prompt = await open_prompt(office)
    with pytest.raises(InvalidAnswer):
        await office.desk.decide(prompt.id, prompt.hash, REQUESTER, Answer(values={"password": "abc", **others}))
    values = {"password": 'zebra"9\\ ', **others}
    await office.desk.decide(prompt.id, prompt.hash, REQUESTER, Answer(values=values))
    _, message = await agent.next()
    assert message["parts"][0]["data"] == values

    await office.attached()
    await office.restart()
    task.finish(f"got {json.dumps(values['password'])} at ?p={quote(values['password'].strip())} and done")
    await thread.sees("and done")
    assert "zebra" not in json.dumps(thread.posts)
    assert b"zebra" not in everything_stored(office.home, "bot")


async def test_the_first_of_two_approvers_gives_a_pin(closed_office, agent):
    office = closed_office
    await office.start(policies=[{"approvers": [TEAMMATE, LEAD], "approvals": 2}])
    properties = {"approved": {"type": "boolean"}, "pin": {"type": "integer", "writeOnly": True}}
    thread, task = await office.request()
    task.ask("Pay?", {"type": "object", "properties": properties, "required": list(properties)})
    await thread.sees("Pay?")
    prompt = await open_prompt(office)
    await office.desk.decide(prompt.id, prompt.terms, TEAMMATE, Answer(approved=True, values={"pin": "48214821"}))
    prompt = await open_prompt(office)
    await office.desk.decide(prompt.id, prompt.terms, LEAD, Answer(approved=True))
    _, message = await agent.next()
    assert message["parts"][0]["data"] == {"approved": True, "pin": 48214821}
    assert b"48214821" not in everything_stored(office.home, "bot")


async def test_a_password_that_a_restart_lost_is_asked_for_again_and_its_mask_is_never_sent(office, agent):
    thread, task = await office.request()
    task.ask("Log in", {"type": "object", "properties": {"password": PASSWORD}, "required": ["password"]})
    await thread.offered("Fill in")
    await agent.stop()
    prompt = await open_prompt(office)
    await office.desk.decide(prompt.id, prompt.hash, REQUESTER, Answer(values={"password": "correct horse"}))
    await office.stop()
    await agent.start()
    await office.start()
    await thread.sees("Please enter it again")
    assert len(agent.heard) == 1
