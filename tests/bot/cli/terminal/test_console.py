"""Real `threadesk` processes, in front of an agent that each test plays by hand."""

import asyncio
import json
import signal
from subprocess import PIPE

import pytest

from tests.adapters.a2a.dialects.samples import REFUND
from tests.support.daiops import Daiops
from tests.support.pausing import call_tools, resume_value
from tests.support.screen import pasted, script, terminal
from tests.support.scripted_agent import APPROVAL, ScriptedAgent
from tests.support.stack import launched


def folder(home, url):
    (home / "threadesk").mkdir()
    (home / "threadesk/bot.yaml").write_text(json.dumps({"agents": [{"name": "helper", "url": url}], "web_port": 0}))
    return home


@pytest.fixture(scope="module")
async def scripted():
    running = ScriptedAgent()
    await running.start()
    yield running
    await running.stop()


@pytest.fixture(scope="module")
async def web(scripted, tmp_path_factory):
    home = folder(tmp_path_factory.mktemp("terminal"), scripted.url)
    async with launched(home, "web", stdout=PIPE) as running:
        running.home = home
        assert b"/#token=" in await running.process.stdout.readline()
        yield running


def data(message):
    return next(part["data"] for part in message["parts"] if "data" in part)


async def test_only_a_typed_yes_approves_and_a_restart_loses_nothing(web, scripted):
    async with terminal(web.home, "ask", "deploy") as screen:
        task, _ = await scripted.next()
        screen.type("y\ry")
        task.verdict("[bold]a[/bold] \x1b]0;title\x07", 1, True)
        await screen.sees("[bold]a[/bold] ⟨U+001B⟩]0;title⟨U+0007⟩")
        web.child("bot").kill()
        task.ask("Deploy?", APPROVAL)
        for keys in ("\r", pasted("y\n"), "y\ry\r"):
            await screen.sees("changes (c)? >", then=keys)
            await screen.sees("Nothing was decided")
        assert task.state == "input-required"
        await screen.sees("changes (c)? >", then="y\r")
        assert data((await scripted.next())[1]) == {"approved": True}
        task.finish("Deployed.")
        await screen.sees("Deployed.")
        assert await screen.exit_code() == 0
        assert screen.text.count("round 1") == 1


async def test_a_conversation_takes_a_paste_a_question_a_form_and_ctrl_c(web, scripted):
    code = "def f():\n\n    return 1"
    async with terminal(web.home, "ask") as screen:
        await screen.sees(">", then=pasted(code) + "\r")
        task, message = await scripted.next()
        assert message["parts"][0]["text"] == code
        task.ask("Which one?")
        await screen.sees("Which one?", then="둘째\r")
        assert (await scripted.next())[1]["parts"][0]["text"] == "둘째"
        fields = {"size": {"type": "integer"}, "zone": {"type": "string", "enum": ["east", "west"]}}
        task.ask("Details?", {"type": "object", "properties": fields, "required": ["size", "zone"]})
        await screen.sees("a whole number", then="many\r")
        await screen.sees("2. west", then="2\r")
        await screen.sees("(a whole number)", then="3\r")
        assert data((await scripted.next())[1]) == {"size": 3, "zone": "west"}
        await screen.sees("Answered by")
        screen.process.send_signal(signal.SIGINT)
        await screen.sees("Stopped by")
        await screen.sees("\n>", then="\x04")
        assert await screen.exit_code() == 0


async def test_a_script_never_approves_and_its_run_is_taken_up_later(web, scripted):
    asking = asyncio.create_task(script(web.home, "ask", "ship it", "--json", stdin=b"y\ny\n"))
    task, _ = await scripted.next()
    task.ask("Ship?", APPROVAL)
    code, out, errors = await asking
    left = json.loads(out)
    assert (code, errors, left["waiting"]["kind"], task.state) == (3, "", "approval", "input-required")
    async with terminal(web.home, "ask", "--resume", left["run"]["id"][:8]) as screen:
        await screen.sees("changes (c)? >", then="\x03")
        await screen.sees("Stopped by")
        assert await screen.exit_code() == 130


async def test_two_that_start_at_once_share_a_bot_and_the_second_outlives_the_first(tmp_path, scripted):
    home = folder(tmp_path, scripted.url)
    both = [asyncio.create_task(script(home, "ask", "-", stdin=b"\xef\xbb\xbfwork\r\n")) for _ in range(2)]
    (first, message), (second, _) = await scripted.next(), await scripted.next()
    assert message["parts"][0]["text"] == "work"
    first.finish("one")
    await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
    second.move("failed", "two")
    assert sorted((code, errors) for code, _, errors in await asyncio.gather(*both)) == [(0, ""), (1, "")]
    _, out, _ = await script(home, "runs", "--json")
    assert sorted(run["state"] for run in json.loads(out)) == ["completed", "failed"]


async def test_a_secret_is_not_echoed(tmp_path):
    async with Daiops() as service:
        env = {"THREADESK_AGENT_URL": service.card_url, "THREADESK_AGENT_TOKEN": service.key}
        async with terminal(tmp_path, "ask", "needs a secret", env=env) as screen:
            await screen.sees("skips) >", then="s3cr3t-0042\r")
            await screen.sees("Provided by")
            assert "s3cr3t-0042" in str(service.answers)
            assert b"s3cr3t" not in screen.raw


async def test_returned_files_are_saved_only_on_request(web, scripted):
    asking = asyncio.create_task(script(web.home, "ask", "report", "--json"))
    task, _ = await scripted.next()
    task.artifacts.append({"artifactId": "a", "parts": [{"raw": "aGk=", "filename": "report.txt"}]})
    task.cut()
    task.finish("Here.")
    done = json.loads((await asking)[1])
    assert (done["saved"], list(web.home.rglob("report.txt"))) == ([], [])
    assert (await script(web.home, "runs", done["run"]["id"][:6], "--save", "out"))[0] == 0
    assert (web.home / "out/report.txt").read_bytes() == b"hi"


async def test_a_failed_run_is_retried_on_resuming(web, scripted):
    asking = asyncio.create_task(script(web.home, "ask", "try", "--json"))
    (await scripted.next())[0].move("failed", "No luck.")
    async with terminal(web.home, "ask", "--resume", json.loads((await asking)[1])["run"]["id"]) as screen:
        await screen.sees("Retry? (y/n) >", then="y\r")
        (await scripted.next())[0].finish("Second time lucky.")
        await screen.sees("Second time lucky.")
        assert await screen.exit_code() == 0


async def test_words_typed_ahead_are_only_offered_and_a_call_is_edited(web, scripted):
    async with terminal(web.home, "ask", "refund") as screen:
        task, _ = await scripted.next()
        screen.type("yes\r")
        await screen.sees("yes")
        task.ask("This drops the table. Proceed?")
        await screen.sees("typed before the question appeared")
        await screen.sees("> yes")
        assert task.state == "input-required"
        screen.type("\x15no\r")
        assert (await scripted.next())[1]["parts"][0]["text"] == "no"
        call_tools(task, REFUND)
        await screen.sees("Reject with reason (r)? >", then="e\r")
        await screen.sees("> 40", then="\x1515\r")
        await screen.sees("> 21", then="\r")
        await screen.sees("(y/n) >", then="y\r")
        [decision] = resume_value((await scripted.next())[1])["decisions"]
        assert decision["edited_action"]["args"] == {"order": 21, "amount": 15}
        task.finish("Refunded.")
        assert await screen.exit_code() == 0


async def test_help_is_answered_by_the_bot_itself(web, scripted):
    heard = len(scripted.heard)
    code, out, _ = await script(web.home, "ask", "help")
    assert (code, len(scripted.heard)) == (0, heard)
    assert "hands your request to an agent" in out
