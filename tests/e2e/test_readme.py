"""The README's three paths and the pages that they lead to, by the commands and files that they show."""

import asyncio
import re
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager

import pytest
from dotenv import dotenv_values
from playwright.async_api import expect

from tests.support.approving import calling
from tests.support.browser import browsing
from tests.support.manual import block_with, write_block
from tests.support.scripted_agent import APPROVAL, ScriptedAgent
from tests.support.stack import clean_env, launched

WAITING = 3
SHOP = """
from threadesk.agents.refunds.graph import look_up_order, refund
from threadesk.agents.refunds.model import ScriptedModel

chat_model = ScriptedModel()
tools = [look_up_order, refund]
"""


def shell(folder, script, env=None):
    """Runs a script that has `threadesk` on its PATH, and no variable of a caller's unless it is given."""
    own = {name: value for name, value in clean_env(folder).items() if name != "PATH"}
    return calling(folder, None, "sh", "-c", script, env=own | {"THREADESK_TOKEN": None} | (env or {}))


async def outcome(folder, script):
    """The script's exit code and output."""
    async with shell(folder, script) as running:
        code, printed, _ = await running.ended()
    return code, printed


async def address_printed_by(process):
    async with asyncio.timeout(120):
        line = await process.stdout.readline()
    return re.search(r"http://\S+", line.decode())[0]


@pytest.fixture
async def agent():
    running = ScriptedAgent()
    await running.start()
    yield running
    await running.stop()


@asynccontextmanager
async def demo_of_both_paths(folder, agent):
    """The demo's page and the bot's address, with the first path's agent and the second path's caller."""
    write_block(folder, block_with("README.md", "yaml", "callers"))
    make_token, start = block_with("README.md", "sh", "THREADESK_TOKEN_FROM_CI").splitlines()
    assert await outcome(folder, make_token) == (0, "")
    variable = block_with("README.md", "sh", f"9000 {start}").partition("=")[0]
    script = f"{variable}={agent.url} exec {start} --port 0"
    async with shell(folder, script, {"THREADESK_WEB_PORT": "0"}) as demo:
        try:
            page_url = await address_printed_by(demo.process)
            bot_url = await address_printed_by(demo.process)
            async with browsing(page_url) as page:
                await expect(page.get_by_text("Bot connected")).to_be_visible(timeout=120_000)
                yield page, bot_url
        finally:
            demo.process.terminate()
            await demo.process.wait()


async def approve_for_the_agent(page, agent):
    thread = page.get_by_role("complementary", name="Thread")
    await page.get_by_role("textbox", name="Message").fill("@threadesk refund order 7")
    await page.keyboard.press("Enter")
    task, _ = await agent.next()
    task.ask("Refund order 7?", APPROVAL)
    await thread.get_by_role("button", name="Approve").click(timeout=60_000)
    await agent.next()
    task.finish("Order 7 is refunded.")
    await expect(thread).to_contain_text("Order 7 is refunded.", timeout=60_000)


async def sign_off_for_the_script(page, folder, bot_url):
    (folder / "deploy").write_text("#!/bin/sh\necho Deployed\n")
    (folder / "deploy").chmod(0o755)
    env = {"THREADESK_URL": bot_url, "THREADESK_TOKEN": dotenv_values(folder / ".env")["THREADESK_TOKEN_FROM_CI"]}
    async with shell(folder, block_with("README.md", "sh", "threadesk approve"), env) as script:
        await script.says("Waiting for a decision")
        await page.get_by_label("Acting as").select_option(label="Lead")
        await page.get_by_role("button", name="Approve", exact=True).click(timeout=60_000)
        code, printed, _ = await script.ended()
    assert (code, printed) == (0, "Approved by ULEAD.\nDeployed\n")


async def test_an_agent_and_a_script_get_their_approvals_in_the_demo(tmp_path, agent):
    async with demo_of_both_paths(tmp_path, agent) as (page, bot_url):
        await approve_for_the_agent(page, agent)
        await sign_off_for_the_script(page, tmp_path, bot_url)


async def test_the_code_chain_does_what_its_pages_say(tmp_path):
    page = "docs/code-chain.md"
    write_block(tmp_path, block_with(page, "python", "# median.py"))
    expected = [
        (block_with("README.md", "sh", "threadesk ask"), "def is_valid_email"),
        (block_with(page, "sh", "--file"), "median([3, 1, 2, 3])"),
        (block_with(page, "sh", "slug"), "def slugify"),
    ]
    async with launched(tmp_path, "web", env={"THREADESK_WEB_PORT": "0"}, stdout=PIPE) as web:  # one bot for all
        await address_printed_by(web.process)
        for script, words in expected:
            code, printed = await outcome(tmp_path, script)
            assert code == WAITING, printed
            assert words in printed


async def test_the_reviewer_works_as_a_library(tmp_path):
    write_block(tmp_path, block_with("docs/code-chain.md", "python", "# review.py"))
    assert await outcome(tmp_path, "python review.py") == (0, "rejected\n")


async def test_the_langgraph_example_waits_before_its_tool(tmp_path):
    write_block(tmp_path, block_with("docs/agents.md", "python", "# langgraph_agent.py"))
    write_block(tmp_path, block_with("docs/agents.md", "yaml", "langgraph_agent.py"))
    (tmp_path / "shop.py").write_text(SHOP)
    code, printed = await outcome(tmp_path, 'threadesk ask "order 1042 is broken"')
    assert code == WAITING, printed
    assert "refunds asks for approval" in printed
    assert "Refunded" not in printed
