"""Notices, times and an approval's optional fields, on the web page."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.async_api import expect

from tests.bot.web.conftest import address, button, write
from tests.support.scripted_agent import APPROVAL
from threadesk.bot.model.events import Notice, Outage, Recovered
from threadesk.config.catalogue import area


async def test_an_outage_shows_until_it_is_over(office, page, task):
    [run] = await office.desk.queries.recent_runs(float("inf"), 1)

    async def append(event):
        async with office.engine.dispatcher.unit_of_work() as unit:
            unit.append(await unit.lock_run(run), event)

    notice = page.locator("#thread").get_by_text("cannot reach helper")
    await append(Outage("refused"))
    await expect(notice).to_be_visible()
    await append(Recovered())
    await expect(notice).to_have_count(0)
    await append(Outage("refused"))
    await expect(notice).to_be_visible()
    task.finish("Done")
    await expect(notice).to_have_count(0)


async def test_optional_fields_are_sent_as_they_stand(page, task, agent):
    optional = {name: {"type": "integer", "default": 5} for name in ("kept", "cleared", "changed")}
    task.ask("Deploy?", APPROVAL | {"properties": APPROVAL["properties"] | optional})
    await page.get_by_label("cleared").fill("")
    await page.get_by_label("changed").fill("7")
    await button(page, "Approve").click()
    assert (await agent.next())[1]["parts"][0]["data"] == {"approved": True, "kept": 5, "changed": 7}


async def test_every_time_is_on_the_readers_clock(office, agent, visit):
    page = await visit(address(office.home), timezone_id="Asia/Seoul", locale="en-GB")
    await write(page, "do it")
    task, _ = await agent.next()
    task.ask("Deploy?", APPROVAL)
    await expect(button(page, "Approve")).to_be_visible()
    [run] = await office.desk.queries.recent_runs(float("inf"), 1)
    [prompt] = await office.desk.queries.prompts_of(run.id)
    in_seoul = datetime.fromtimestamp(int(prompt.deadline), ZoneInfo("Asia/Seoul"))
    await expect(page.locator(".status")).to_contain_text(f"{in_seoul:%b %-d, %-I:%M %p}.")
    async with office.engine.dispatcher.unit_of_work() as unit:
        unit.append(await unit.lock_run(run), Notice("over_person_budget", {"meter": "calls", "cap": 5}))
    await expect(page.locator(".notice")).to_contain_text("9:00 AM")
    await expect(page.locator("#thread")).not_to_contain_text("UTC")


async def test_reopen_is_called_reopened(office, page, task):
    task.ask("Deploy?", APPROVAL)
    await expect(button(page, "Approve")).to_be_visible()
    await office.skip(10_000_000)
    await button(page, "Reopen").click()
    await expect(page.locator("#thread")).to_contain_text("Reopened by")
    await expect(page.locator("#thread")).not_to_contain_text("Retried")


def test_no_local_sentence_speaks_of_slacks_threads():
    assert area("local").keys() <= area("run").keys()
    for entries in (area("run") | area("local"), area("manager"), area("worker")):
        for entry in entries.values():
            assert not re.search("thread|buttons? above|스레드", entry["en"] + entry["ko"]), entry
