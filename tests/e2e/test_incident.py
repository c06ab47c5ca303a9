"""Four people work through an incident of 200 messages on the playground's page, with the real bot."""

import base64

import pytest
from playwright.async_api import expect

from tests.bot.conftest import agent, closed_office, office, slack  # noqa: F401
from tests.support.browser import browsing
from tests.support.conversation import LEAD, REQUESTER, TEAMMATE
from tests.support.playground_page import DESKTOP, PHONE, act_as, fits_the_screen, paste, send
from threadesk.adapters.playground import pings

PEOPLE = [REQUESTER, TEAMMATE, LEAD, "USECOND"]
REMARKS = ["p99 is at {} ms", "{} requests are queued", "the pool has {} waiters", "{} carts have failed so far"]
VENDOR = "Payments vendor: we cut your connection limit to 20 at 09:02"
PRIVATE = "The vendor contract is up for renewal"
TABLE = "host\terrors\tp99 ms\nweb-1\t4127\t9300\nweb-2\t38\t410\n"
LOGS = {"web-1.log": "09:03:11 ERROR pool timeout after 30s", "db.log": "09:03:09 FATAL too many connections"}
ANSWER = f"""## Cause
The vendor cut the connection limit, and **web-1** ran out. <@{TEAMMATE}> found it first :white_check_mark:

| host | errors | action |
|---|--:|---|
| web-1 | 4127 | shrink the pool |
| web-2 | 38 | none |

```python
pool = Pool(max_size=10)
```"""


def everything_in(message):
    """All the text that the agent was given, that of files included."""
    parts = message["parts"]
    return "\n".join(part.get("text") or base64.b64decode(part.get("raw", "")).decode() for part in parts)


async def chatter(workspace, root, numbers):
    remarks = [REMARKS[number % 4].format(7000 + number) for number in numbers]
    for number, remark in zip(numbers, remarks, strict=True):
        await workspace.say("CGENERAL", remark, PEOPLE[number % 4], root["ts"])
    return remarks


async def bring_the_evidence(page, workspace, root):
    """Adds five messages to the thread: two forwards, a table and two logs."""
    thread = page.get_by_role("complementary", name="Thread")
    reply = page.get_by_role("textbox", name="Reply")
    private = workspace.add_channel(member=False, private=True, people=[LEAD])
    await workspace.forward(await workspace.say(private, PRIVATE, LEAD), "CGENERAL", "", LEAD, root["ts"])
    await workspace.forward(await workspace.say("CRANDOM", VENDOR, LEAD), "CGENERAL", "", LEAD, root["ts"])
    await expect(thread).to_contain_text("From a private conversation")

    await act_as(page, "Teammate")
    await paste(reply, TABLE)
    await send(reply, "errors by host")
    await expect(thread.get_by_role("cell", name="4127")).to_be_visible()

    await act_as(page, "Second")
    for name, line in LOGS.items():
        log = {"name": name, "mimeType": "text/plain", "buffer": line.encode()}
        await thread.get_by_label("Attach files").set_input_files(log)
        await reply.press("Enter")
        await expect(thread).to_contain_text(line)


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_the_agent_gets_the_whole_incident_and_answers_natively(office, viewport, tmp_path):  # noqa: F811
    workspace = office.slack
    root = await workspace.say("CGENERAL", "Checkout is failing for about a third of customers")
    remarks = await chatter(workspace, root, range(100))
    async with browsing(workspace.permalink(root), viewport=viewport) as page:
        thread = page.get_by_role("complementary", name="Thread")
        reply = page.get_by_role("textbox", name="Reply")
        await bring_the_evidence(page, workspace, root)
        await page.screenshot(path=tmp_path / "1-evidence.png")
        remarks += await chatter(workspace, root, range(100, 194))
        await expect(thread.get_by_role("article")).to_have_count(200)

        await act_as(page, "Requester")
        await send(reply, "@threadesk what is the cause?")
        task, message = await office.agent.next()
        given = everything_in(message)
        expected = [root["text"], *remarks, VENDOR, "4127", "9300", *LOGS.values(), "Teammate", "Lead", "Second"]
        assert [words for words in expected if words not in given] == []
        assert PRIVATE not in given  # the requester cannot open the original

        task.finish(ANSWER)
        await expect(thread.get_by_role("cell", name="shrink the pool")).to_be_visible()
        await expect(thread).to_contain_text("Teammate found it first ✅")
        await page.screenshot(path=tmp_path / "2-answer.png")
        assert await fits_the_screen(page)
        assert f"<@{TEAMMATE}>" not in [
            ping for post in workspace.replies("CGENERAL", root["ts"]) for ping in pings(post)
        ]
        await thread.locator(".feedback button").first.click()

        await send(reply, "ok everyone, let's roll back prod")
        await expect(thread.locator(".private").filter(has_text="mention")).to_be_visible()
        await workspace.say("CGENERAL", "rolled back, errors are falling", LEAD, root["ts"])
        await office.idle()
        assert len(office.agent.heard) == 1

        await send(reply, "@threadesk are we done?")
        task, message = await office.agent.next()
        assert "errors are falling" in everything_in(message)
        assert remarks[0] not in everything_in(message)
        task.finish("Yes, once the queue is empty.")
        await expect(thread).to_contain_text("once the queue is empty")
        await page.screenshot(path=tmp_path / "3-follow-up.png")
    assert set(workspace.refusals) <= {("conversations.info", "channel_not_found")}  # the private forward's source
