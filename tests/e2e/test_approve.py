"""A deploy script behind `threadesk approve`, and the real bot under `threadesk up`."""

import json
import shutil
import signal
from contextlib import asynccontextmanager
from types import SimpleNamespace

import psutil
import pytest
import yaml

from tests.e2e.test_promises import copied
from tests.support.approving import TOKEN, approve, approving, calling
from tests.support.conversation import LEAD, eventually
from tests.support.ports import free_port
from tests.support.stack import launched
from threadesk.adapters.playground import Playground, buttons, shown

HASTY_TOKEN = "Zt5Wn8Bq1XrK6vMs3GyD9fLc"  # of a caller whose requests expire at once


class Desk:
    def __init__(self, slack, stack, channel, url):
        self.slack = slack
        self.stack = stack
        self.channel = channel
        self.url = url

    def posts(self):
        roots = self.slack.messages(self.channel)
        replies = [reply for root in roots for reply in self.slack.replies(self.channel, root["ts"])]
        return list({post["ts"]: post for post in roots + replies}.values())

    def open_cards(self):
        return [post for post in self.posts() if "Approve" in buttons(post)]

    async def card(self, text):
        return await self.slack.until(lambda: next((c for c in self.open_cards() if text in shown(c)), None), 60)

    async def press(self, label, text):
        card = await self.card(text)
        await self.slack.until(lambda: self.slack.connections, 60)
        await self.slack.click(card, label, user=LEAD)

    async def closed(self, text):
        await self.slack.until(lambda: not [card for card in self.open_cards() if text in shown(card)], 60)

    async def kill_bot(self):
        """Returns once the bot is dead and Slack knows it. The supervisor starts the next."""
        sockets = list(self.slack.delivery.sockets)
        bot = self.stack.child("bot")
        bot.kill()
        await eventually(lambda: not bot.is_running(), 60)
        await eventually(lambda: not any(each in self.slack.delivery.sockets for each in sockets), 60)


@pytest.fixture(scope="module")
async def desk(tmp_path_factory):
    home = tmp_path_factory.mktemp("approve")
    async with Playground() as slack:
        slack.delivery.connect_timeout = 60
        channel = slack.add_channel()
        config = {
            "agents": [{"name": "helper", "url": f"http://127.0.0.1:{free_port()}"}],
            "web_port": 0,
            "callers": [{"name": "ci", "channel": channel}, {"name": "hasty", "channel": channel}],
            "policies": [
                {"agents": ["ci"], "approvers": [LEAD]},
                {"agents": ["hasty"], "approvers": [LEAD], "approval_seconds": 1},
            ],
        }
        (home / "threadesk").mkdir()
        (home / "threadesk/bot.yaml").write_text(yaml.safe_dump(config))
        (home / ".env").write_text(f"THREADESK_TOKEN_FROM_CI={TOKEN}\nTHREADESK_TOKEN_FROM_HASTY={HASTY_TOKEN}\n")
        port = free_port()
        async with launched(home, "up", env=slack.env(socket_mode=True) | {"PORT": str(port)}) as stack:
            await slack.until(lambda: slack.connections, 120)
            yield Desk(slack, stack, channel, f"http://127.0.0.1:{port}")


@asynccontextmanager
async def deploying(desk, folder, version, env=None):
    """The manual's script. `deploys()` counts how often it has deployed."""
    log = folder / "deploys"
    log.touch()
    (folder / "plan.txt").write_text("restart web-1\n")
    (folder / "deploy").write_text("#!/bin/sh\necho done >> deploys\n")
    (folder / "deploy").chmod(0o755)
    script = f'threadesk approve "Deploy {version}?" --file plan.txt --key deploy-{version} && ./deploy'
    async with calling(folder, desk.url, "sh", "-c", script, env=env) as shell:
        yield SimpleNamespace(shell=shell, deploys=lambda: log.read_text().count("done"))


def command_of(job):
    [command] = psutil.Process(job.shell.process.pid).children()
    return command


async def test_it_deploys_once_though_the_bot_is_killed_while_it_waits(desk, tmp_path):
    async with deploying(desk, tmp_path, "alpha") as job:
        await desk.card("alpha")
        await job.shell.says("Waiting for a decision")
        await desk.kill_bot()
        await job.shell.says("Trying again")
        assert job.deploys() == 0
        await desk.press("Approve", "alpha")
        code, out, errors = await job.shell.ended()
    assert (code, out, job.deploys()) == (0, f"Approved by {LEAD}.\n", 1)
    assert errors.count("Trying again") == 1
    await desk.closed("alpha")
    assert sum("Approved by" in shown(post) and "alpha" in shown(post) for post in desk.posts()) == 1


async def test_it_deploys_once_though_the_bot_is_killed_between_click_and_collection(desk, tmp_path):
    async with deploying(desk, tmp_path, "beta") as job:
        await desk.card("beta")
        await job.shell.says("Waiting for a decision")
        command = command_of(job)
        command.suspend()
        await eventually(lambda: command.status() == psutil.STATUS_STOPPED)
        await desk.kill_bot()  # ends the open poll, in whose socket the approval would wait
        await desk.press("Approve", "beta")
        await desk.closed("beta")
        await desk.kill_bot()
        assert job.deploys() == 0
        command.resume()
        code, _, _ = await job.shell.ended()
    assert (code, job.deploys()) == (0, 1)


async def test_reject_deploys_nothing(desk, tmp_path):
    async with deploying(desk, tmp_path, "gamma") as job:
        await desk.press("Reject", "gamma")
        code, out, _ = await job.shell.ended()
    assert (code, job.deploys()) == (4, 0)
    assert out.startswith(f"Rejected by {LEAD}.")


async def test_expiry_deploys_nothing(desk, tmp_path):
    async with deploying(desk, tmp_path, "delta", env={"THREADESK_TOKEN": HASTY_TOKEN}) as job:
        code, _, _ = await job.shell.ended()
    assert (code, job.deploys()) == (6, 0)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
async def test_a_signal_withdraws_the_card_and_deploys_nothing(desk, tmp_path, number):
    async with deploying(desk, tmp_path, number.name) as job:
        await desk.card(number.name)
        command_of(job).send_signal(number)  # not the shell, which must be alive to decide on `&&`
        code, out, _ = await job.shell.ended()
    assert (code, job.deploys()) == (130, 0)
    assert out.startswith("The request was withdrawn.")
    await desk.closed(number.name)
    async with deploying(desk, tmp_path, number.name) as again:
        code, _, _ = await again.shell.ended()
    assert (code, again.deploys()) == (5, 0)


async def test_two_processes_with_one_key_share_one_card(desk, tmp_path):
    arguments = ("Deploy epsilon?", "--key", "shared", "--json")
    async with approving(tmp_path, desk.url, *arguments) as one, approving(tmp_path, desk.url, *arguments) as other:
        await one.says("Waiting for a decision")
        await other.says("Waiting for a decision")
        await desk.press("Approve", "epsilon")
        first = await one.ended()
        second = await other.ended()
    assert first[:2] == second[:2]
    assert (first[0], json.loads(first[1])["approvers"]) == (0, [LEAD])
    await desk.closed("epsilon")
    assert sum("Approved by" in shown(post) and "epsilon" in shown(post) for post in desk.posts()) == 1

    code, out, errors = await approve(tmp_path, desk.url, "Deploy something else?", "--key", "shared")
    assert (code, out) == (2, "")
    assert "HTTP 409" in errors


async def test_a_wrong_token_is_bad_configuration(desk, tmp_path):
    code, _, errors = await approve(tmp_path, desk.url, "Deploy?", env={"THREADESK_TOKEN": TOKEN[::-1]})
    assert code == 2
    assert "refused THREADESK_TOKEN" in errors


async def test_it_works_without_the_terminal_console(desk, tmp_path):
    env = copied(tmp_path / "copy")
    shutil.rmtree(tmp_path / "copy/threadesk/bot/cli/terminal")
    async with approving(tmp_path, desk.url, "Deploy zeta?", env=env) as caller:
        await desk.press("Approve", "zeta")
        code, _, _ = await caller.ended()
    assert code == 0
