import pytest
from playwright.async_api import expect

from tests.adapters.playground.conftest import running
from tests.support.browser import browsing


@pytest.fixture
async def page(slack, client):
    async with running(slack, client, "socket"), browsing(slack.url) as opened:
        yield opened


async def test_a_person_can_go_from_a_request_to_an_approval(slack, page):
    thread, modal = page.get_by_role("complementary", name="Thread"), page.get_by_role("dialog")
    await page.get_by_role("button", name="Say hello").click()
    await thread.get_by_role("button", name="Change").click()
    await modal.get_by_role("textbox", name="Comment").fill("no")
    await modal.get_by_role("button", name="Send").click()
    await expect(modal).to_contain_text("Say more.")
    await modal.get_by_role("textbox", name="Comment").fill("Rename it")
    await page.keyboard.press("Tab")
    await page.keyboard.press("Enter")
    await expect(modal).to_be_hidden()

    markup = "<img src=x> & <b>text</b>"
    await page.get_by_role("textbox", name="Reply").fill(markup)
    await page.keyboard.press("Shift+Enter")
    await page.keyboard.type("next")
    await page.keyboard.press("Enter")
    await expect(thread).to_contain_text(f"{markup}\nnext")
    await page.get_by_role("textbox", name="Message").fill("/desk help")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("You said help")).to_be_visible()

    await page.get_by_label("Acting as").select_option("Lead")
    await expect(page.get_by_text("You said help")).to_be_hidden()
    await thread.get_by_role("button", name="Approve").click()
    await expect(thread).to_contain_text("Approved by @Lead")


@pytest.mark.parametrize("headers", [{"Origin": "http://example.com"}, {"Origin": "null"}, {"Host": "example.com"}])
async def test_other_sites_are_refused(slack, client, headers):
    body = {"channel": "CRANDOM", "text": "hi"}
    refused = await client.session.post(f"{slack.url}/page/say?user=ULEAD", json=body, headers=headers)
    assert (refused.status, slack.messages("CRANDOM")) == (403, [])
    assert (await client.session.get(slack.url, headers=headers)).status == 403
