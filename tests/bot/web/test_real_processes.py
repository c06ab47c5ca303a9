import os

from playwright.async_api import expect

from tests.bot.web.conftest import address, button, write
from tests.support.conversation import eventually
from tests.support.ports import free_port
from tests.support.stack import GOOD, launched


async def test_a_run_through_real_processes(slack, visit, tmp_path):
    async with launched(tmp_path, "up", env=slack.env() | {"THREADESK_WEB_PORT": str(free_port())}):
        await eventually((tmp_path / "data/console.json").exists, 60)
        page = await visit(address(tmp_path / "data"), viewport={"width": 1200, "height": 1160})
        await write(page, GOOD.replace("```def", "```python\ndef").replace("b```", "b\n```"))
        await button(page, "Request changes").click(timeout=60_000)
        await expect(page.locator(".agent strong")).to_have_text(["manager", "worker", "reviewer"])
        await page.keyboard.type("rename add to plus")
        await page.keyboard.press("Control+Enter")
        await expect(page.locator(".tree li li li ins").first).to_contain_text("def plus(")
        await expect(page.locator(".card.open pre").first).to_contain_text("def plus(")
        if picture := os.environ.get("THREADESK_SCREENSHOT"):
            await expect(page.locator("nav .pill")).to_have_text("waiting for an answer")
            await page.screenshot(path=picture)
        await button(page, "Approve").click()
        await expect(page.locator(".card").last).to_contain_text("Approved by local:")
        await expect(page.locator(".pill")).to_have_text(["done", "done"])
