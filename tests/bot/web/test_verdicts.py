from playwright.async_api import expect

from tests.bot.web.conftest import write
from tests.bot.web.test_page import mark


async def test_three_verdicts_look_different_and_a_korean_run_is_korean(page, agent):
    await write(page, "검토해 줘")
    task, _ = await agent.next()
    mark(task, "", kind="delegated", by="worker", to="reviewer", skill="review_code")
    mark(task, "• [bugs] 3번째 줄", kind="verdict", by="reviewer", round=1, passed=False)
    mark(task, "pandas가 없습니다.", kind="verdict", by="reviewer", round=2, passed=False, unchecked=True)
    mark(task, "통과 근거", kind="verdict", by="reviewer", round=3, passed=True)
    headings = page.locator(".verdict > h3")
    await expect(headings).to_contain_text(["1차 검증 · 반려", "2차 검증 · 확인 불가", "3차 검증 · 통과"])
    colours = await headings.evaluate_all("all => all.map(each => getComputedStyle(each).color)")
    assert len(set(colours)) == 3
    await expect(page.locator("ul.tree")).not_to_contain_text("review")


async def test_a_diff_is_only_against_the_same_function(page, task):
    codes = ["def add(a, b):\n    return a - b", "def slug(text):\n    return text", "def slug(text):\n    return ''"]
    for number, code in enumerate(codes, 1):
        mark(task, "Wrong.", kind="verdict", by="reviewer", round=number, passed=False, code=code)
    await expect(page.locator(".verdict")).to_have_count(3)
    await expect(page.locator(".diff :is(del, ins)")).to_have_text(["-    return text", "+    return ''"])
