from playwright.async_api import expect

from tests.adapters.a2a.dialects.samples import REFUND
from tests.bot.web.conftest import address, button, write
from tests.support.daiops import Daiops
from tests.support.pausing import call_tools, resume_value
from tests.support.scripted_agent import APPROVAL
from threadesk.bot.local.people import LOCAL
from threadesk.bot.model.requests import Place, Request
from threadesk.config.catalogue import area

MARKUP = '<img src=x onerror="alert(1)"> **bold** [a](b)'
FORM = {
    "type": "object",
    "properties": {
        "copies": {"type": "integer", "title": "Copies", "maximum": 5},
        "urgent": {"type": "boolean", "title": "Urgent"},
        "tags": {"type": "array", "title": "Tags", "items": {"enum": ["red", "blue"]}},
    },
    "required": ["copies", "urgent"],
}


def mark(task, text, **values):
    task.move("working", text, metadata={"urn:threadesk:a2a:v1": values})


async def heard(agent):
    return (await agent.next())[1]["parts"][0]


def test_the_pages_wording_hides_none_that_is_shared():
    assert not area("web").keys() & area("run").keys()


async def test_the_tree_grows_and_text_stays_text(page, task, agent):
    mark(task, "", kind="delegated", by="boss", to="worker", skill="write")
    for number in (1, 2):
        mark(task, "", kind="delegated", by="worker", to="reviewer", skill="review")
        mark(task, MARKUP, kind="verdict", by="reviewer", round=number, passed=number == 2, code=f"a = {number}")
        task.spend(calls=1, tokens=600, cost=0.001, currency="USD")
        await expect(page.locator(".tree li li li .verdict > .text")).to_have_text([MARKUP] * number)
    await expect(page.locator(".diff :is(del, ins)")).to_have_text(["-a = 1", "+a = 2"])
    await expect(page.locator(".figures")).to_contain_text("Reviews 2 · Model calls 2 · Tokens 1,200 · Cost 0.002 USD")
    code = "```\n" + "  x = '<b>'\n" * 500 + "end"
    task.ask(f"{MARKUP}\u202e\n````sh and more\n{code}\n````", APPROVAL)
    assert await page.locator(".content > *, .content pre").first.text_content() == f"{MARKUP}⟨U+202E⟩"
    assert await page.locator(".content figure > *").all_text_contents() == ["sh and more", code]
    assert not await page.locator("#thread :is(img, a, b)").count()
    await expect(page.locator("#live")).to_contain_text("helper asks for approval")
    await button(page, "Request changes").press("Enter")
    await page.keyboard.press("Control+Enter")
    await expect(page.locator(".card")).to_contain_text("Write something first.")
    await button(page, "Reject").press("Enter")
    assert (await heard(agent))["data"] == {"approved": False}
    await expect(page.locator(".card")).to_contain_text("Rejected by")
    await expect(page.locator(".card")).to_be_focused()


async def test_a_question_a_choice_and_a_form_are_answered(page, task, agent):
    task.ask("Which one?")
    await page.get_by_label("Your answer").fill("the first")
    await button(page, "Send").click()
    assert (await heard(agent))["text"] == "the first"
    task.ask("Colour?", {"type": "string", "enum": ["red", "green"]})
    await button(page, "green").click()
    assert (await heard(agent))["data"] == "green"
    task.ask("Order", FORM)
    copies = page.get_by_label("Copies")
    await copies.fill("9")
    await copies.press("Enter")
    await expect(copies).to_have_accessible_description("Enter 5 or less.")
    await expect(page.get_by_label("Urgent")).to_have_accessible_description("This needs an answer.")
    await copies.fill("3")
    await page.get_by_label("Urgent").select_option("No")
    await page.get_by_label("blue").check()
    await button(page, "Send").click()
    assert (await heard(agent))["data"] == {"copies": 3, "urgent": False, "tags": ["blue"]}
    task.complain("copies", "Only two are left.")
    await expect(copies).to_have_accessible_description("Only two are left.")


async def test_a_double_click_does_not_approve_the_next_card(page, task, agent):
    task.ask("Deploy?", APPROVAL)
    await button(page, "Approve").click()
    await heard(agent)
    task.ask("And drop the table?", APPROVAL)
    second = page.locator(".card", has_text="drop")
    await second.get_by_role("button", name="Approve").dispatch_event("click", {"detail": 2})
    await second.get_by_role("button", name="Reject").click()
    assert (await heard(agent))["data"] == {"approved": False}


async def test_a_file_is_downloaded(page, task):
    part = {"raw": "AAH/", "filename": "out.bin", "mediaType": "application/octet-stream"}
    task.artifacts.append({"artifactId": "file", "parts": [part]})
    task._emit("artifact-update", "artifactUpdate", artifact=task.artifacts[-1])
    task.move("completed")
    async with page.expect_download() as started:
        await button(page, "Download out.bin (3 bytes)").click()
    assert (await (await started.value).path()).read_bytes() == b"\x00\x01\xff"


async def test_older_runs_are_a_click_away(office, agent, visit):
    agent.react = lambda task, _: task.finish("ok")
    for number in range(52):
        await office.desk.receive(
            str(number), Place(LOCAL, LOCAL, str(number)), Request(user="local:a", text=str(number))
        )
    page = await visit(address(office.home))
    await page.get_by_role("button", name="Show older runs").click()
    await expect(page.locator("nav .title")).to_have_text([str(number) for number in reversed(range(52))])
    await expect(page.locator("nav a").nth(50)).to_be_focused()
    await expect(page.locator("#older")).to_be_hidden()


async def test_retry_follow_up_and_stop(page, task, agent):
    task.move("failed", "It broke.")
    await button(page, "Retry").click()
    again, _ = await agent.next()
    again.finish("Here it is.")
    await expect(page.locator("article .pill")).to_have_text(["failed", "done"])
    await expect(button(page, "Retry")).to_have_count(0)
    await write(page, "and more")
    assert (await agent.next())[0].context == again.context
    await button(page, "Stop").click()
    await expect(page.locator("nav .pill")).to_have_text(["stopped", "done", "failed"])


async def test_a_restart_loses_and_repeats_nothing(page, task, office, agent):
    task.verdict("first", 1, False)
    task.ask("Which one?")
    await page.get_by_label("Your answer").fill("half typed")
    await office.stop()
    await expect(page.locator("#offline")).to_contain_text("not answering")
    async with page.expect_response("**/events*") as resumed:
        await office.start(web_port=int(page.url.split(":")[2].partition("/")[0]))
    assert (await resumed.value).request.headers["last-event-id"] == "3"
    await page.keyboard.press("Control+Enter")
    assert (await heard(agent))["text"] == "half typed"
    task.verdict("second", 2, True)
    await expect(page.locator(".verdict > .text")).to_have_text(["first", "second"])
    await expect(page.locator("#offline")).to_be_empty()


async def test_sending_again_after_a_lost_reply_starts_one_run(page, agent):
    async def lose(route):
        await route.fetch()
        await route.abort()

    await page.route("**/api/messages*", lose, times=1)
    await write(page, "once")
    await expect(page.locator("#composer")).to_contain_text("Send your message once more")
    await expect(page.locator("#composer > .problem")).to_be_empty()
    await page.reload()
    await expect(page.locator("#text")).to_have_value("once")
    await expect(page.locator("#text")).to_be_focused()
    await page.keyboard.press("Control+Enter")
    await expect(page.locator("article")).to_contain_text("once")
    assert len(await page.evaluate("import('/static/api.js').then((api) => api.get('runs'))")) == 1


async def test_slacks_run_on_a_korean_phone(office, visit):
    _, task = await office.request("배포해 줘")
    task.ask("```\n" + "x" * 400 + "\n```", APPROVAL)
    page = await visit(address(office.home), locale="ko-KR", viewport={"width": 340, "height": 700})
    await page.get_by_role("button", name="작업 목록").click()
    await page.get_by_role("link", name="배포해 줘").click()
    await expect(page.locator(".card.open")).to_be_visible()
    await expect(page.locator("#elsewhere")).to_be_visible()
    assert not await page.locator("#thread .actions button").count()
    wide = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).length"
    assert not await page.locator("html, header, #scroll, pre").evaluate_all(wide)


async def test_the_token_leaves_the_address_and_a_bad_one_says_what_to_do(office, visit):
    url, _, token = address(office.home).partition("#")
    page = await visit(url)
    await expect(page.locator("#locked")).to_contain_text("needs its tokenRun threadesk web")
    await page.goto(f"{url}#token=틀림")
    await expect(page.locator("#locked")).to_contain_text("not accepted")
    await page.goto(f"{url}#{token}")
    await expect(page.get_by_label("Your request")).to_be_focused()
    assert page.url == url
    assert "default-src 'none'" in (await page.reload()).headers["content-security-policy"]
    await expect(page.get_by_label("Your request")).to_be_visible()


async def test_a_secret_goes_through_a_password_field(closed_office, visit):
    async with Daiops() as service:
        closed_office.env = {"THREADESK_AGENT_URL": service.card_url, "THREADESK_AGENT_TOKEN": service.key}
        await closed_office.start()
        page = await visit(address(closed_office.home))
        await write(page, "needs a secret")
        await page.locator("input[type=password]").fill("s3cr3t-value")
        await page.keyboard.press("Enter")
        await expect(page.locator(".card")).to_contain_text("Provided by")
        assert service.answers == [{"action": "provide", "value": "s3cr3t-value"}]
        await expect(page.locator("#thread input")).to_have_count(0)
        await closed_office.stop()


async def test_a_tool_call_is_edited_in_a_form(page, task, agent):
    call_tools(task, REFUND)
    await button(page, "Edit").click()
    await expect(button(page, "Approve")).to_have_count(0)
    await page.get_by_label("amount").fill("half")
    await button(page, "Approve as edited").click()
    await expect(page.locator(".card")).to_contain_text("Enter a number")
    await page.get_by_label("amount").fill("15")
    await button(page, "Approve as edited").click()
    [decision] = resume_value((await agent.next())[1])["decisions"]
    assert decision["edited_action"]["args"] == {"order": 21, "amount": 15}
    await expect(page.locator(".card")).to_contain_text("40 → 15")


async def test_a_draft_begun_before_a_question_does_not_answer_it(page, task, agent):
    await page.locator("#text").fill("yes")
    task.ask("This drops the table. Proceed?")
    await expect(page.locator(".card")).to_be_visible()
    await page.locator("#text").press("Control+Enter")
    await expect(button(page, "Use it as my answer")).to_be_visible()
    assert len(agent.heard) == 1
    await button(page, "Use it as my answer").click()
    assert (await heard(agent))["text"] == "yes"


async def test_a_sign_in_shows_its_link_and_goes_on(page, task):
    task.move("auth-required", "Sign in at https://id.example/s")
    await expect(page.locator(".card")).to_contain_text("https://id.example/s")
    task.finish("Booked.")
    await expect(page.locator(".result")).to_have_text("Booked.")
