"""Markdown, Copy and Download on the web page."""

from playwright.async_api import expect

from tests.bot.web.conftest import button
from tests.support.pausing import draft
from tests.support.scripted_agent import APPROVAL

CODE = 'def area(r):\n\treturn "<b>" * r**2'
ANSWER = f"""# Report

1. **First**
   - nested
2. See [the docs](https://example.com/docs), not [this](javascript:alert(1))

| Region | Sales |
|---|--:|
| East | 12 |

x**2 + y**2 in src/**/*.py and C:\\temp\\_old <b>as text</b> ![chart](https://example.com/c.png)

```python
{CODE}
```"""


async def copied(page, name):
    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await button(page, name).click()
    await expect(button(page, name)).to_have_text("Copied")
    return await page.evaluate("navigator.clipboard.readText()")


async def downloaded(page, name):
    async with page.expect_download() as started:
        await button(page, name).click()
    download = await started.value
    return download.suggested_filename, (await download.path()).read_text()


async def test_an_answer_is_rendered_and_can_be_taken_away(page, task):
    task.finish(ANSWER)
    result = page.locator(".result")
    await expect(result.get_by_role("heading")).to_have_text("Report")
    await expect(result.locator("ol > li > ul > li")).to_have_text("nested")
    await expect(result.locator("th, td")).to_have_text(["Region", "Sales", "East", "12"])
    await expect(result).to_contain_text("x**2 + y**2 in src/**/*.py and C:\\temp\\_old <b>as text</b>")
    await expect(result.locator(".code-keyword")).to_have_text(["def", "return"])
    addresses = await result.locator("a").evaluate_all("all => all.map(each => each.href)")
    assert addresses == ["https://example.com/docs", "https://example.com/c.png"]
    assert not await result.locator("img, b").count()
    assert await copied(page, "Copy code") == CODE
    assert await copied(page, "Copy answer") == ANSWER
    assert await downloaded(page, "Download code") == ("code.py", f"{CODE}\n")
    assert (await downloaded(page, "Download answer"))[1] == f"{ANSWER}\n"


async def test_an_approval_shows_every_character_and_its_result_is_not_printed_twice(page, task, agent):
    text = "# Pay **now**\n\nUse `a*b` at [the bank](https://example.com/pay) &amp; \\*go\\*\n\n| a |\n|---|\n| 1 |"
    draft(task, text)
    task.ask("Send it?", APPROVAL)
    content = page.locator(".card > .content").first
    await expect(content).to_contain_text("Send it?")
    assert "".join((await content.text_content()).split()) == "".join(f"{text} Send it?".split())
    await expect(content.get_by_role("link")).to_have_text("https://example.com/pay")
    await button(page, "Approve").click()
    await agent.next()
    task.artifacts.clear()
    task.finish(text)
    assert await copied(page, "Copy answer") == text
    await expect(page.locator("#thread").get_by_text("the bank")).to_have_count(1)
    await page.get_by_text("what was approved above").click()
    await expect(page.locator(".result").get_by_role("heading")).to_have_text("Pay now")


async def test_a_text_file_is_copied(page, task):
    task.artifacts.append({"artifactId": "file", "parts": [{"raw": "YSxiCg==", "filename": "out.csv"}]})
    task.emit_artifact()
    task.move("completed")
    assert await copied(page, "Copy out.csv") == "a,b\n"
