from playwright.async_api import expect

from tests.adapters.playground.blocks import ANSWER
from tests.adapters.playground.conftest import running
from tests.support.browser import browsing
from tests.support.playground_page import DESKTOP, PHONE, act_as, choose, fits_the_screen, open_channel, paste, send
from threadesk.adapters.playground import tables


async def test_the_page_keeps_the_person_and_their_drafts_and_refuses_unknown_commands(slack, client):
    for name in ("first", "second"):
        root = await slack.say("CRANDOM", name)
        await slack.say("CRANDOM", "reply", thread_ts=root["ts"])
    async with running(slack, client, "http") as requests, browsing(slack.url, viewport=DESKTOP) as page:
        threads = page.get_by_role("button", name="1 reply")
        reply = page.get_by_role("textbox", name="Reply")
        await act_as(page, "Lead")
        await open_channel(page, "# random")
        await threads.first.click()
        await reply.fill("for the first")
        await threads.last.click()
        await expect(reply).to_have_value("")
        await threads.first.click()
        await page.reload()
        await expect(page.get_by_label("Acting as")).to_have_value("ULEAD")
        await expect(reply).to_have_value("for the first")
        await act_as(page, "Second")
        await expect(reply).to_have_value("")

        box = page.get_by_role("textbox", name="Message")
        await send(box, "/foo bar")
        await expect(page.get_by_role("alert")).to_contain_text("/foo is not a valid command")
        await expect(box).to_have_value("/foo bar")
        await send(box, " /foo bar")
        await slack.until(lambda: slack.messages("CRANDOM")[-1]["text"] == "/foo bar")
        assert requests == []


async def test_on_a_phone_a_person_pastes_forwards_edits_deletes_and_votes(slack, client):
    async with running(slack, client, "http") as requests, browsing(slack.url, viewport=PHONE) as page:
        main = page.get_by_role("main")
        box = page.get_by_role("textbox", name="Message")
        assert (await main.bounding_box())["width"] == PHONE["width"]
        await act_as(page, "Teammate")
        await open_channel(page, "# random")
        assert not await paste(box, "\tindented\n\tcode")
        assert await paste(box, "host\t" + "wide " * 30 + "\nweb-1\t412\n")
        await main.get_by_label("Attach files").set_input_files(
            {"name": "web.log", "mimeType": "text/plain", "buffer": b"timeout"}
        )
        await send(box, "numbers for @Lead")
        await expect(main.get_by_role("cell", name="412")).to_be_visible()
        assert await fits_the_screen(page)

        dialog = await choose(main, "numbers", "Edit")
        await expect(dialog.get_by_label("Text")).to_have_value("numbers for @Lead")
        await dialog.get_by_label("Text").fill("new numbers")
        await dialog.get_by_role("button", name="Save").click()
        await choose(main, "new numbers", "Forward")
        await dialog.get_by_label("To").select_option("# general")
        await dialog.get_by_role("button", name="Forward").click()
        [forward] = await slack.until(lambda: slack.messages("CGENERAL"))
        assert tables(forward)[0][1] == ["web-1", "412"]
        await choose(main, "new numbers", "Delete")
        await dialog.get_by_role("button", name="Delete").click()
        await expect(main.get_by_role("article")).to_have_count(0)

        await open_channel(page, "# general")
        await slack.share_canvas("CGENERAL", "Runbook", "Restart it")
        await slack.send_voice_clip("CGENERAL", "roll it back")
        await client.chat_postMessage(channel="CGENERAL", text="-", blocks=ANSWER)
        for words in ("From # random", "web.log", "Runbook", "roll it back", "Read the logs", "✅"):
            await expect(main).to_contain_text(words)
        await expect(main).not_to_contain_text("not drawn")
        await main.get_by_role("button", name="Good").click()
        votes = await slack.until(lambda: [each.body["actions"] for each in requests if "actions" in each.body])
        assert votes[0][0]["value"] == "up"


async def test_only_the_author_edits_or_deletes(slack, client):
    message = await slack.say("CRANDOM", "mine")
    for action in ("edit", "delete"):
        body = {"ts": message["ts"], "text": "yours"}
        assert (await client.session.post(f"{slack.url}/page/{action}?user=ULEAD", json=body)).status == 400
    assert [each["text"] for each in slack.messages("CRANDOM")] == ["mine"]
