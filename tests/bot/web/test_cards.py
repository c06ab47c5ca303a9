"""Cards on the web page: both sides are shown, and nothing that was typed is lost."""

from playwright.async_api import expect

from tests.adapters.a2a.dialects.samples import REFUND
from tests.bot.web.conftest import address, button, write
from tests.support.pausing import call_tools, resume_value
from tests.support.scripted_agent import APPROVAL, STRUCTURED
from threadesk.bot.local.people import local_user

ORDER = {
    "type": "object",
    "properties": {
        "copies": {"type": "integer", "title": "Copies"},
        "urgent": {"type": "boolean", "title": "Urgent"},
        "tags": {"type": "array", "title": "Tags", "items": {"enum": ["red", "blue"]}},
    },
    "required": ["copies"],
}
WITH_COMMENT = APPROVAL | {"properties": APPROVAL["properties"] | {"comment": {"type": "string"}}}


async def test_an_answer_and_a_comment_stay_on_their_cards(page, task, agent):
    task.ask("Which of [these](https://example.com/list)?")
    await expect(page.locator(".card")).to_contain_text("these (https://example.com/list)")
    await expect(page.locator(".card")).not_to_contain_text("thread")
    await page.get_by_label("Your answer").fill("the *first*")
    await button(page, "Send").click()
    await agent.next()
    task.ask("Deploy?", WITH_COMMENT)
    await button(page, "Request changes").click()
    await page.get_by_label("What should change?").fill("not on Friday")
    await button(page, "Send").click()
    await agent.next()
    task.finish("Very well.")
    await expect(page.locator(".card .answer")).to_have_text(["the *first*", "not on Friday"])
    await expect(page.locator(".unsent:visible")).to_have_count(0)


async def test_a_form_keeps_its_entries(page, task, agent):
    async def holds_the_entries():
        await expect(page.get_by_label("Copies")).to_have_value("3")
        await expect(page.get_by_label("blue")).to_be_checked()
        assert await page.get_by_label("Urgent").evaluate("menu => menu.selectedIndex") == 2

    task.ask("Order", ORDER)
    await page.get_by_label("Copies").fill("3")
    await page.get_by_label("Urgent").select_option("No")
    await page.get_by_label("blue").check()
    await page.locator("#new").click()
    await expect(page.locator(".card")).to_have_count(0)
    await page.go_back()
    await holds_the_entries()
    await button(page, "Send").click()
    await agent.next()
    task.complain("copies", "Only two are left.")
    await expect(page.get_by_label("Copies")).to_have_accessible_description("Only two are left.")
    await holds_the_entries()
    await page.locator("#language").click()
    await expect(button(page, "보내기")).to_be_visible()
    await holds_the_entries()


async def test_calls_are_decided_one_by_one_across_a_reload(page, task, agent):
    call_tools(task, REFUND, REFUND)
    await button(page, "Decide one by one…").click()
    await page.get_by_role("combobox").nth(0).select_option("Approve")
    await page.get_by_role("combobox").nth(1).select_option("Reject")
    await page.get_by_label("why you reject it").nth(1).fill("a duplicate")
    await page.reload()
    await button(page, "Send decisions").click()
    decisions = resume_value((await agent.next())[1])["decisions"]
    assert [decision["type"] for decision in decisions] == ["approve", "reject"]
    await expect(page.locator(".card > .content").first).to_contain_text("a duplicate")


async def test_words_outlive_their_card_and_a_secret_is_not_kept(page, task, agent):
    task.move("auth-required", "Sign in at https://id.example/s")
    await expect(page.locator(".card").get_by_role("link")).to_have_text("https://id.example/s")
    secret = {"type": "string", "title": "Key", "format": "password", "writeOnly": True}
    task.ask("Details?", {"type": "object", "properties": {"why": {"type": "string", "title": "Why"}, "key": secret}})
    await page.get_by_label("Why").fill("a long story")
    await page.locator(".card input[type=password]").fill("s3cr3t")
    assert "s3cr3t" not in await page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    await button(page, "Stop").click()
    await expect(page.locator(".unsent:visible blockquote")).to_have_text("Why: a long story")


def ask_with_offers(task, text, schema, **offers):
    """Pauses as a built-in agent does, with its offers on the text."""
    marker = {STRUCTURED: {"type": "input_schema", "id": text, "answer_from": "person"}}
    offering = {"text": text, "metadata": {"urn:threadesk:a2a:v1": offers}}
    task.move("input-required", "", offering, {"data": schema, "metadata": marker})


async def test_a_suggestion_can_be_passed_over_and_a_result_corrected(page, task, agent):
    ask_with_offers(task, "Which case?", {"type": "string"}, suggestions=["snake", "camel"])
    await expect(button(page, "snake")).to_be_visible()
    await page.get_by_label("Or write your answer").fill("kebab")
    await button(page, "Send").click()
    assert "kebab" in str((await agent.next())[1]["parts"])
    observations = [{"subject": "avg([])", "outcome": "gives 0"}]
    corrections = {"observations": observations, "value_word": "==", "error_word": "raises", "error_endings": ["Error"]}
    ask_with_offers(task, "Approve avg?", WITH_COMMENT, corrections=corrections)
    await button(page, "That's wrong").click()
    await page.get_by_label("avg([])").fill("ValueError")
    await button(page, "Check again").click()
    assert (await agent.next())[1]["parts"][0]["data"] == {"approved": False, "comment": "avg([]) raises ValueError"}
    await expect(page.locator(".card .answer")).to_have_text(["kebab", "avg([]) raises ValueError"])


async def test_a_gate_and_a_sign_off_show_the_persons_words_exactly(closed_office, agent, visit):
    await closed_office.start(policies=[{"gate": True, "approvers": [local_user()]}])
    page = await visit(address(closed_office.home))
    await write(page, "rm **/*.tmp **now**")
    await expect(page.locator(".card.open")).to_contain_text("rm **/*.tmp **now**")
    await button(page, "Approve").click()
    task, _ = await agent.next()
    task.ask("Shall I go on?")
    await page.get_by_label("Your answer").fill("yes, *all*")
    await button(page, "Send").click()
    await expect(page.locator(".card.open h3")).to_contain_text("Approve sending this answer")
    await expect(page.locator(".card.open")).to_contain_text("yes, *all*")
    await button(page, "Approve").click()
    assert (await agent.next())[1]["parts"][0]["text"] == "yes, *all*"
