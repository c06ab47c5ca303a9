"""The whole chain from the terminal: a result, closed doors, unedited verdicts, and consoles that are only shells."""

import asyncio
import json
import os
import shutil
import sys
from pathlib import Path
from subprocess import PIPE

import aiohttp
import pytest

from tests.e2e.test_package import FOLDERS, ROOT
from tests.support.conversation import Conversation, eventually
from tests.support.databases import query
from tests.support.ports import free_port
from tests.support.screen import script, terminal
from tests.support.stack import clean_env, launched
from threadesk.adapters.playground import Playground
from threadesk.agents.host import wire


@pytest.fixture(scope="module")
async def stack(tmp_path_factory):
    home = tmp_path_factory.mktemp("promises")
    async with launched(home, "web", stdout=PIPE) as running:
        await running.process.stdout.readline()
        running.home = home
        yield running


@pytest.fixture(scope="module")
async def login(stack):
    """The screen after the request was approved."""
    async with terminal(stack.home, "ask", "로그인 검증 함수를 만들어줘") as screen:
        await screen.sees("(c) >", then="y\r")
        await screen.sees("완료 · ")
        assert await screen.exit_code() == 0
        return screen


def stored(stack, agent, sql):
    return [row[0] for row in query(stack.home / "data", agent, sql)]


async def test_a_korean_request_ends_in_an_approved_salted_hash(login):
    before, _, result = login.text.partition("승인함")
    assert all(words in before for words in ("통과", "salt", "hashlib", "compare_digest"))
    assert all(words in result for words in (".py", "규칙 기반", "비용 0원"))


@pytest.mark.parametrize(
    ("agent", "caller", "claim", "holder", "edge"),
    [("reviewer", "worker", "manager", "manager", "WORKER"), ("worker", "manager", "human", "bot", "MANAGER")],
)
async def test_a_caller_is_not_who_it_says_it_is(stack, login, agent, caller, claim, holder, edge):
    own = stack.variables(caller)
    url, other = own[f"THREADESK_URL_OF_{agent.upper()}"], stack.variables(holder)[f"THREADESK_TOKEN_TO_{edge}"]
    tasks = stored(stack, agent, "SELECT id FROM tasks")
    async with aiohttp.ClientSession() as session:
        for name in (claim, caller):
            message = {"role": "ROLE_USER", "messageId": "m1", "metadata": {"issued_by": name}}
            message |= dict.fromkeys(("content", "parts"), ({"text": "검사해줘"},))
            call = {"jsonrpc": "2.0", "id": "t1", "method": "SendMessage", "params": {"message": message}}
            for headers in ({}, {"Authorization": f"Bearer {other}"}):
                async with session.post(url, json=call, headers=headers) as response:
                    assert response.status in (401, 403)
    assert tasks
    assert stored(stack, agent, "SELECT id FROM tasks") == tasks


async def test_the_terminal_shows_each_verdict_as_the_reviewer_stored_it(stack, login):
    (stack.home / "add.py").write_text("def addNumbers(a, b):\n    return a + b\n")
    code, out, _ = await script(stack.home, "ask", "addNumbers(2, 3) == 5", "--file", "add.py")
    last_words = "SELECT body FROM messages JOIN tasks ON tasks.id = task_id WHERE sender = '' ORDER BY created"
    bodies = stored(stack, "reviewer", last_words)
    verdicts = [said.text for said in map(wire.unpack, bodies) if said.mark.get("kind") == "verdict"]
    assert (code, len(verdicts) >= 3, "docstring" in verdicts[-2]) == (3, True, True)
    assert f"rejected\n{verdicts[-2]}\n" in out
    assert f"passed\n{verdicts[-1]}\n" in out
    assert all(f"\n{verdict}\n" in login.text for verdict in verdicts[:-2])


def copied(folder):
    """The environment in which a copy of the package stands before the installed one."""
    for name in FOLDERS:
        shutil.copytree(ROOT / name, folder / "threadesk" / name)
    # The editable install's finder would still supply what the copy lacks.
    (folder / "sitecustomize.py").write_text(
        "import sys\nsys.meta_path[:] = [each for each in sys.meta_path if 'editable' not in repr(each)]\n"
    )
    return {"PYTHONPATH": str(folder)}


async def test_the_import_contract_fails_when_a_console_calls_an_agent(tmp_path):
    env, consoles = copied(tmp_path), ("bot.web", "bot.cli.terminal", "bot.slack")
    for name in consoles:
        (tmp_path / "threadesk" / name.replace(".", "/") / "direct.py").write_text("import threadesk.adapters.a2a.peer")
    command = (Path(sys.executable).with_name("lint-imports"), "--no-cache", ROOT / "pyproject.toml")
    lint = await asyncio.create_subprocess_exec(*command, cwd=tmp_path, env=os.environ | env, stdout=PIPE)
    report = " ".join((await lint.communicate())[0].decode().split())
    assert lint.returncode == 1
    assert all(f"threadesk.{name}.direct -> threadesk.adapters.a2a.peer" in report for name in consoles)


@pytest.mark.parametrize("removed", ["web", "cli/terminal", "slack"])
async def test_the_other_consoles_work_without_one(stack, tmp_path, removed):
    bot = stack.child("bot").environ()
    env = copied(tmp_path / "copy") | {name: bot[name] for name in bot if name.endswith("_MANAGER")}
    shutil.rmtree(tmp_path / "copy/threadesk/bot" / removed)
    async with Playground() as slack, aiohttp.ClientSession() as session:
        env |= slack.env(socket_mode=True) | {"PORT": str(free_port()), "THREADESK_WEB_PORT": str(free_port())}
        command = ("-P", "-m", "threadesk.bot", "--no-slack" if removed == "slack" else "127.0.0.1")
        process = await asyncio.create_subprocess_exec(sys.executable, *command, env=clean_env(tmp_path) | env)
        try:
            await eventually((tmp_path / "data/console.json").exists, 60)
            async with session.get(json.loads((tmp_path / "data/console.json").read_text())["url"]) as page:
                assert page.status == (404 if removed == "web" else 200)
            code, out, errors = await script(tmp_path, "ask", "abc", env=env)
            if removed == "cli/terminal":
                assert "No such command" in errors
            else:
                assert (code, "manager asks" in out) == (3, True)
            if removed != "slack":
                await slack.until(lambda: slack.connections)
                await (await Conversation.begin(slack, "abc")).sees("manager asks")
        finally:
            process.terminate()
            await process.wait()
