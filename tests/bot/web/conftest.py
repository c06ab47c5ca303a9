import json

import pytest
from playwright.async_api import expect

from tests.bot.conftest import agent, closed_office, office, slack  # noqa: F401
from tests.support.browser import browsing

expect.set_options(timeout=20_000)


def address(home):
    found = json.loads((home / "console.json").read_text())
    return f"{found['url']}/#token={found['token']}"


def button(page, name):
    return page.locator("#thread").get_by_role("button", name=name, exact=True)


async def write(page, text):
    await page.locator("#text").fill(text)
    await page.keyboard.press("Control+Enter")


@pytest.fixture(scope="package")
async def browser():
    async with browsing("about:blank") as page:
        yield page.context.browser


@pytest.fixture
async def visit(browser):
    """Opens a page, which must raise no script error and break no rule of its content policy."""
    pages, faults = [], []

    async def open_page(url, **options):
        pages.append(page := await browser.new_page(**options))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
        await page.goto(url)
        return page

    yield open_page
    for page in pages:
        await page.close()
    assert not faults


@pytest.fixture
async def page(office, visit):  # noqa: F811
    return await visit(address(office.home))


@pytest.fixture
async def task(page, agent):  # noqa: F811
    await write(page, "do it")
    await expect(page.locator("article")).to_be_visible()
    return (await agent.next())[0]
