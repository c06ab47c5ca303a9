"""The form behind "That's wrong", in the terminal and on the web page."""

from playwright.async_api import expect

from tests.agents.chain.conftest import urls  # noqa: F401
from tests.agents.chain.test_card import MEDIAN, office, scripted  # noqa: F401
from tests.bot.web.conftest import address, button, write
from tests.support.browser import browsing
from tests.support.screen import terminal


async def test_the_terminal_corrects_a_result_and_saves_the_approved_code(office, tmp_path):  # noqa: F811
    env = {"THREADESK_HOME": str(office.home)}
    async with terminal(tmp_path, "ask", "write a median function", "--save", str(tmp_path), env=env) as screen:
        await screen.sees("That's wrong (w), Request changes (c)? >", then="w\r")
        await screen.sees("gave 3")
        await screen.sees(">", then="2.5\r")
        await screen.sees("raised IndexError")
        await screen.sees(">", then="\r")
        await screen.sees("Check again")
        await screen.sees(">", then="y\r")
        await screen.sees("Heard: median([1, 2, 3, 4]) == 2.5")
        await screen.sees("(c)? >", then="y\r")
        assert await screen.exit_code() == 0
    assert (tmp_path / "median.py").read_text() == f"{MEDIAN}\n"


async def test_the_page_corrects_a_result(office):  # noqa: F811
    async with browsing(address(office.home)) as page:
        await write(page, "write a median function")
        await button(page, "That's wrong").click()
        await button(page, "Check again").click()
        await expect(page.locator("#thread")).to_contain_text("at least one field")
        await page.get_by_label("median([])").fill("ValueError")
        await button(page, "Check again").click()
        await expect(page.locator("#thread")).to_contain_text("Heard: median([]) raises ValueError")
