"""Finding what waits, and writing without losing anything."""

import base64
import re

import aiohttp
from playwright.async_api import expect

from tests.bot.api.conftest import TOKENS, Program
from tests.bot.web.conftest import address, button, write
from tests.support.scripted_agent import APPROVAL
from threadesk.bot.local.people import LOCAL, local_user
from threadesk.bot.model.requests import Place, Request

HAND_OVER = """(box, [kind, name]) => {
  const data = new DataTransfer();
  data.items.add(new File(["x,y"], name, {type: "text/csv"}));
  const options = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
  box.dispatchEvent(kind === "paste" ? new ClipboardEvent(kind, options) : new DragEvent(kind, options));
}"""


def chosen_file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


async def test_an_approval_behind_newer_runs_comes_first_and_any_run_is_found(page, task, office, agent):
    task.ask("Deploy?", APPROVAL)
    await expect(page).to_have_title("(1) Threadesk")
    agent.react = lambda task, _: task.finish("ok")
    for number, text in enumerate(['100% "sure"', *(f"1000 newer {number}" for number in range(51))]):
        await office.desk.receive(str(number), Place(LOCAL, LOCAL, str(number)), Request(user="local:a", text=text))
    await page.reload()
    await expect(page.locator("#runs a")).to_have_count(50)
    await expect(page.locator("nav .title").first).to_have_text("do it")

    await page.get_by_label("Search requests").fill('100% "SURE"')
    await expect(page.locator("#runs .title")).to_have_text(['100% "sure"'])
    await page.get_by_label("State").select_option("waiting")
    await expect(page.locator("#no-runs")).to_have_text("No run matches.")
    await page.get_by_label("Search requests").clear()
    await page.get_by_label("Agent", exact=True).select_option("helper")
    await expect(page.locator("#runs .title")).to_have_text(["do it"])
    await button(page, "Approve").click()
    await expect(page).to_have_title("Threadesk")


async def test_queued_replies_show_survive_a_reload_and_come_back_after_a_stop(page, task, agent):
    await write(page, "then tidy up")
    await expect(page.locator(".queued")).to_contain_text("then tidy up")
    await write(page, "and report")
    await expect(page.locator(".queued")).to_have_count(2)
    await page.reload()
    await expect(page.locator(".queued")).to_contain_text(["then tidy up", "and report"])
    task.finish("Done.")
    await expect(page.locator(".request")).to_have_text(["do it", "then tidy up"])
    await expect(page.locator("article").last.locator(".queued")).to_contain_text(["and report"])
    await button(page, "Stop").click()
    await expect(page.locator("#text")).to_have_value("and report")
    await expect(page.locator(".queued")).to_have_count(0)


async def test_text_outlives_a_refusal_the_language_button_and_another_run(page, task, agent):
    task.ask("Deploy?", APPROVAL)
    await expect(button(page, "Approve")).to_be_visible()
    await write(page, "which cluster?")
    await expect(page.locator("#composer > .problem")).to_contain_text("Not sent")
    box = page.locator("#text")
    await expect(box).to_have_value("which cluster?")
    await page.get_by_role("link", name="New request").click()
    await expect(box).to_have_value("")
    await box.fill("something else")
    await page.get_by_role("button", name="한국어").click()
    await expect(page.get_by_label("요청 내용")).to_have_value("something else")
    await page.get_by_role("link", name="do it").click()
    await expect(box).to_have_value("which cluster?")
    assert len(agent.heard) == 1
    await box.press("Control+Enter")
    await expect(page.locator("#composer > .problem")).to_contain_text("보내지 않았습니다")
    await button(page, "승인").click()
    await expect(page.locator("#composer > .problem")).to_be_empty()


async def test_chosen_pasted_and_dropped_files_reach_the_agent(page, agent):
    await expect(page.get_by_label("Your request")).to_be_focused()
    chosen = [chosen_file("표.bin", b"\x00\xff"), chosen_file("huge", bytes(3_000_000)), chosen_file("oops", b"")]
    await page.locator("#chooser").set_input_files(chosen)
    await expect(page.locator("#composer > .problem")).to_contain_text("huge was not attached")
    await page.get_by_role("button", name="Remove oops").click()
    await page.locator("#text").evaluate(HAND_OVER, ["paste", "pasted.csv"])
    await page.locator("#text").evaluate(HAND_OVER, ["drop", "dropped.csv"])
    await expect(page.locator("#attached li")).to_have_count(3)
    await page.reload()
    await write(page, "read these")
    _, message = await agent.next()
    files = {part["filename"]: base64.b64decode(part["raw"]) for part in message["parts"] if "raw" in part}
    assert files == {"표.bin": b"\x00\xff", "pasted.csv": b"x,y", "dropped.csv": b"x,y"}
    await expect(page.locator(".request li")).to_contain_text(list(files))
    await expect(page.locator("#attached li")).to_have_count(0)


async def test_a_bot_that_stays_away_is_not_waited_for_in_silence(office, visit):
    page = await visit(address(office.home))
    await page.locator("#text").fill("half typed")
    await office.stop()
    await expect(page.locator("#offline")).to_contain_text("not answering")
    await page.clock.set_system_time(await page.evaluate("Date.now() / 1000 + 60"))
    await expect(page.locator("#offline")).to_contain_text(re.compile("another port.*threadesk web"))
    await expect(page.locator("#text")).to_have_value("half typed")


async def test_help_and_status_are_answered_and_a_caller_asks_in_the_thread(closed_office, slack, agent, visit):
    closed_office.env = {"THREADESK_TOKEN_FROM_HELPER": TOKENS["helper"]}
    rule = {"agents": ["helper"], "approvers": [local_user()]}
    await closed_office.start(callers=[{"name": "helper", "channel": slack.add_channel()}], policies=[rule])
    page = await visit(address(closed_office.home))
    await write(page, "help")
    await expect(page.locator("#reply")).to_contain_text("hands your request to an agent")
    await write(page, "do it")
    await expect(page.locator("article")).to_be_visible()
    await write(page, "Status?")
    await expect(page.locator("#reply")).to_contain_text("do it · working")
    await expect(page.locator(".queued")).to_have_count(0)

    async with aiohttp.ClientSession() as session:
        caller = Program(session, closed_office, TOKENS["helper"])
        waiting = caller.waiting(run_id=page.url.partition("#run=")[2])
        await expect(page).to_have_title("(1) Threadesk")
        await button(page, "Approve").click()
        assert (await waiting)["status"] == "approved"
    assert len(agent.heard) == 1
