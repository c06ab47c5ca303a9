import asyncio
import re

from playwright.async_api import expect

from tests.support.browser import browsing
from tests.support.stack import launched

UNTIDY = "```def addNumbers(a, b):\n    return a + b```\naddNumbers(2, 3) == 5"


async def walk_through(page):
    thread = page.get_by_role("complementary", name="Thread")
    await page.get_by_role("button", name="A vague request").click()
    await expect(thread).to_contain_text("manager asks", timeout=60_000)
    await page.get_by_role("textbox", name="Reply").fill(UNTIDY)
    await page.keyboard.press("Enter")
    await expect(thread).to_contain_text(
        re.compile("round 1 · rejected.*docstring.*round 2 · passed", re.S), timeout=30_000
    )
    await thread.get_by_role("button", name="Approve").click()
    await expect(thread).to_contain_text(
        re.compile("Approved by @Requester.*add_numbers.py.*Reworks 1 · Reviews 2", re.S)
    )


async def edit_a_tool_call(page):
    thread = page.get_by_role("complementary", name="Thread")
    dialog = page.get_by_role("dialog")
    await page.get_by_role("button", name="A tool call to approve").click()
    await expect(thread).to_contain_text("dollars: 48", timeout=60_000)
    await thread.get_by_role("button", name="Edit").click()
    await dialog.get_by_label("dollars").fill("12.5")
    await dialog.get_by_role("button", name="Approve").click()
    await expect(thread).to_contain_text(
        re.compile(r"48 → 12.5.*Approved by @Requester.*Refunded \$12.50 for order 1042 ", re.S), timeout=30_000
    )


async def test_the_demo_goes_from_a_vague_request_to_an_approval_and_edits_a_tool_call(tmp_path):
    async with launched(tmp_path, "demo", "--port", "0", stdout=asyncio.subprocess.PIPE) as demo:
        url = re.search(r"http://\S+", (await demo.process.stdout.readline()).decode())[0]
        async with browsing(url) as page:
            await walk_through(page)
            await edit_a_tool_call(page)
