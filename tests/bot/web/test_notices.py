"""An outage, and an approval's optional fields, on the web page."""

from playwright.async_api import expect

from tests.bot.web.conftest import button
from tests.support.scripted_agent import APPROVAL
from threadesk.bot.model.events import Outage, Recovered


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
