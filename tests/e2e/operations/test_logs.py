import json
import os
import pty
import subprocess
import sys

import pytest

from tests.support.conversation import Conversation
from tests.support.daiops import Daiops
from threadesk.adapters.runtime.redaction import redact

SECRETS = {
    "SLACK_SIGNING_SECRET": "canary-signing",
    "THREADESK_TOKEN_TO_WORKER": "canary-edge",
    "DATABASE_URL_BOT": "postgresql://desk:canary%21word@127.0.0.1:1/desk",
}
CARELESS = """
import asyncio, logging, os, sys, warnings
from threadesk.adapters.jobs.local import Jobs
from threadesk.adapters.runtime.process import run
leak = " ".join([*os.environ.values(), "canary!word", "xoxb-1-canary", "wss://127.0.0.1/link?ticket=canary"])
async def main():
    tried = asyncio.Event()
    async def job(key):
        logging.getLogger("library").warning("two\\nlines \\x1b[2J %s", leak)
        tried.set()
        raise ValueError(leak)
    async with Jobs("drive-slack", job) as jobs:
        await jobs.start("run-7")
        await tried.wait()
    warnings.warn(leak)
    raise KeyError(leak)
import threadesk.bot.service
run(main(), "bot")
"""


def test_each_line_is_json_names_its_run_and_holds_no_secret():
    ended = subprocess.run([sys.executable, "-c", CARELESS], env=SECRETS, capture_output=True, text=True)
    assert "canary" not in ended.stderr
    lines = [json.loads(line) for line in ended.stderr.splitlines()]
    assert [(line["process"], line["level"], line.get("run")) for line in lines] == [
        ("bot", "warning", "run-7"),
        ("bot", "error", "run-7"),
        ("bot", "warning", None),
        ("bot", "critical", None),
    ]
    assert "ValueError: [hidden]" in lines[1]["traceback"]
    assert ("KeyError" in lines[3]["traceback"], ended.returncode) == (True, 1)


def test_a_terminal_gets_text():
    master, slave = pty.openpty()
    subprocess.run(
        [sys.executable, "-c", CARELESS.replace("import threadesk.bot.service", "")], env=SECRETS, stderr=slave
    )
    text = os.read(master, 65536).decode()
    os.close(master)
    os.close(slave)
    assert "warning bot job=drive-slack run=run-7: two" in text
    assert "canary" not in text
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("url", "said", "shown"),
    [
        ("postgresql://u:pw@h/d", "pw of upward", "[hidden] of upward"),
        ("postgresql://u:one@two@h/d", 'no host "two@h"', 'no host "[hidden]@h"'),
        ("postgresql://h/d?password=a%20b&sslmode=require", "'a b'", "'[hidden]'"),
    ],
)
def test_a_database_password_is_hidden_however_it_is_given(monkeypatch, url, said, shown):
    monkeypatch.setenv("DATABASE_URL", url)
    assert redact(said) == shown


async def test_a_provided_secret_and_an_oddly_named_token_are_hidden(closed_office, slack):
    async with Daiops() as service:
        closed_office.env = {"BILLING": service.key}
        await closed_office.start(agents=[{"name": "billing", "url": service.card_url, "token_env": "BILLING"}])
        thread = await Conversation.begin(slack, "needs a secret")
        await thread.press("Enter secret")
        await slack.until(slack.modal)
        logged, secret = [], "it's \\ mine"
        service.answers = Watched(lambda: logged.append(redact(f"{service.key} {secret!r}")))
        await slack.submit({"secret": secret})
        await thread.sees("(secret provided)")
    assert logged == ['[hidden] "[hidden]"']


class Watched(list):
    """Calls back when the service takes an answer, since the bot forgets a secret when its run ends."""

    def __init__(self, call):
        self._call = call

    def append(self, item):
        self._call()
        super().append(item)
