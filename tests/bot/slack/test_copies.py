import base64

import pytest

from tests.support import pausing
from tests.support.conversation import LEAD, REQUESTER, TEAMMATE, Conversation, eventually, told
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground import buttons, shown
from threadesk.bot.slack.client import people

SECOND = "USECOND"


async def sees(slack, channel, words):
    return await slack.until(lambda: next((each for each in slack.messages(channel) if words in shown(each)), None))


async def caught_up(office):
    await office.idle()

    async def nothing_owed():
        return not await office.database.all("SELECT 1 FROM slack_owed_copies")

    await eventually(nothing_owed)


def uploads(slack, channel):
    files = [file for message in slack.messages(channel) for file in message.get("files", ())]
    return [(file["name"], slack.files[file["id"]].content) for file in files if file["user"] == slack.bot_user]


def attach(task, content):
    part = {"raw": base64.b64encode(content).decode(), "filename": "m.sql", "mediaType": "text/plain"}
    task.artifacts = [{"artifactId": "file", "parts": [part]}]
    task.emit_artifact()


@pytest.fixture
def by_dm(closed_office, slack):
    async def request(**policy):
        await closed_office.start(policies=[{"approvers": [LEAD]} | policy])
        return await closed_office.request(channel=slack.dm(REQUESTER))

    return request


async def test_every_copy_shows_progress_and_the_outcome(by_dm, closed_office, slack):
    channel = slack.add_channel()
    thread, task = await by_dm(approvers=["SAPPROVERS"], approvals=2, card_channel=channel)
    task.ask("Deploy v2?", APPROVAL)
    places = [slack.dm(LEAD), slack.dm(TEAMMATE), channel]
    copies = [await sees(slack, place, "Deploy v2?") for place in places]
    assert "Requested by @Requester" in shown(copies[0])
    await slack.click(copies[0], "Approve", LEAD)
    for place in places:
        await sees(slack, place, "1 of 2")
    await slack.click(copies[1], "Approve", TEAMMATE)
    await thread.sees("Approved by")
    for place in places:
        assert buttons(await sees(slack, place, "Approved by")) == []
        assert len(slack.messages(place)) == 1
    task.finish("done")
    await caught_up(closed_office)
    assert not await closed_office.database.all("SELECT 1 FROM slack_copy_parts")


@pytest.mark.parametrize(
    ("private", "refused", "expected"),
    [
        (False, None, set()),
        (True, None, {LEAD}),
        (True, "conversations.members", {LEAD, TEAMMATE}),
        (False, "conversations.info", {LEAD, TEAMMATE}),
    ],
)
async def test_those_not_known_to_read_the_thread_get_one(closed_office, slack, private, refused, expected):
    slack.groups["SAPPROVERS"].add("UGUEST")  # whom the policy turns away
    await closed_office.start(policies=[{"approvers": ["SAPPROVERS"]}])
    if refused:
        slack.fail(refused, "missing_scope", times=99)
    thread, task = await closed_office.request(channel=slack.add_channel(private=private, people=[REQUESTER, TEAMMATE]))
    task.ask("Deploy v2?", APPROVAL)
    await thread.offered("Approve")
    await caught_up(closed_office)
    assert {user for user in (LEAD, TEAMMATE, "UGUEST") if slack.messages(slack.dm(user))} == expected


async def test_files_and_a_long_card_arrive_once_across_lost_responses_and_a_restart(by_dm, closed_office, slack):
    _, task = await by_dm()
    dm = slack.dm(LEAD)
    slack.fail("files.completeUploadExternal", "drop", times=2, channel=dm)
    slack.fail("chat.postMessage", "drop", channel=dm)
    attach(task, b"DROP TABLE a;")
    task.ask("step\n" * 9000 + "the end", APPROVAL)
    await sees(slack, dm, "only the beginning")
    await closed_office.restart()
    await caught_up(closed_office)
    file, text = uploads(slack, dm)
    assert file == ("m.sql", b"DROP TABLE a;")
    assert b"the end" in text[1]
    assert ["Approve" in buttons(message) for message in slack.messages(dm)] == [False, False, True]


async def test_a_dialog_works_in_a_copy_and_the_next_card_brings_only_its_own_file(by_dm, closed_office, slack):
    _, task = await by_dm()
    dm = slack.dm(LEAD)
    attach(task, b"one")
    task.ask("Run it?", APPROVAL)
    await slack.click(await sees(slack, dm, "Run it?"), "Request changes", LEAD)
    await slack.until(lambda: slack.modal(LEAD))
    await slack.submit({"comment": "use two"}, LEAD)
    await sees(slack, dm, "use two")
    attach(task, b"two")
    task.ask("And now?", APPROVAL)
    await sees(slack, dm, "And now?")
    assert [content for _, content in uploads(slack, dm)] == [b"one", b"two"]


async def test_a_gate_brings_the_requesters_file(closed_office, slack):
    await closed_office.start(policies=[{"approvers": [LEAD], "gate": True}])
    await Conversation.begin(slack, "pay these", slack.dm(REQUESTER), files={"pay.csv": b"a,1"})
    await sees(slack, slack.dm(LEAD), "pay these")
    assert uploads(slack, slack.dm(LEAD)) == [("pay.csv", b"a,1")]


async def test_the_reminder_and_the_escalation_reach_them(by_dm, closed_office, slack):
    thread, task = await by_dm(escalate_to=[SECOND], approval_seconds=1000)
    task.ask("Deploy v2?", APPROVAL)
    card = await sees(slack, slack.dm(LEAD), "Deploy v2?")
    await closed_office.skip(600)
    assert (await sees(slack, slack.dm(LEAD), "Reminder"))["thread_ts"] == card["ts"]
    assert slack.messages(slack.dm(SECOND)) == []
    await closed_office.skip(200)
    await sees(slack, slack.dm(SECOND), "you may now decide")
    await slack.click(await sees(slack, slack.dm(SECOND), "Deploy v2?"), "Reject", SECOND)
    await thread.sees("Rejected by @Second")
    await sees(slack, slack.dm(LEAD), "Rejected by @Second")
    assert [len(slack.messages(slack.dm(user))) for user in (LEAD, SECOND)] == [3, 2]


async def test_a_copy_that_cannot_be_delivered_holds_up_nothing_and_the_thread_is_told(by_dm, closed_office, slack):
    channel = slack.add_channel()
    thread, task = await by_dm(approvers=["SAPPROVERS"], card_channel=channel)
    slack.channels[channel].member = False
    slack.fail("conversations.open", "user_disabled")
    task.ask("Deploy v2?", APPROVAL)
    await thread.sees("@Lead (user_disabled)")
    await thread.sees("not_in_channel")
    await slack.click(await sees(slack, slack.dm(TEAMMATE), "Deploy v2?"), "Approve", TEAMMATE)
    await thread.sees("Approved by")
    task.finish("done")
    await caught_up(closed_office)
    assert sum("could not" in text for text in thread.texts) == 2
    assert slack.messages(slack.dm(LEAD)) == []


async def test_a_group_that_cannot_be_read_is_tried_again(by_dm, slack, monkeypatch):
    monkeypatch.setattr(people, "GROUP_SECONDS", 0)
    thread, task = await by_dm(approvers=["SAPPROVERS"])
    slack.groups["SLATER"] = slack.groups.pop("SAPPROVERS")
    task.ask("Deploy v2?", APPROVAL)
    await thread.sees("I could not send this card")
    slack.groups["SAPPROVERS"] = {LEAD}
    await sees(slack, slack.dm(LEAD), "Deploy v2?")


async def test_a_parked_thread_still_has_its_card_copied(by_dm, slack):
    _, task = await by_dm()
    slack.fail("chat.postMessage", "restricted_action", times=99, channel=slack.dm(REQUESTER))
    task.ask("Deploy v2?", APPROVAL)
    await slack.click(await sees(slack, slack.dm(LEAD), "Deploy v2?"), "Approve", LEAD)
    await sees(slack, slack.dm(LEAD), "Approved by")


async def test_a_yes_typed_under_a_copy_goes_nowhere(by_dm, closed_office, agent, slack):
    _, task = await by_dm()
    task.ask("Deploy v2?", APPROVAL)
    card = await sees(slack, slack.dm(LEAD), "Deploy v2?")
    await caught_up(closed_office)
    await slack.say(slack.dm(LEAD), "yes", LEAD, card["ts"])
    await told(slack, "decide with the buttons", LEAD)
    assert len(agent.heard) == 1


async def test_a_sign_in_and_a_plain_answer_are_not_copied_and_cost_no_call(by_dm, closed_office, slack):
    channel = slack.add_channel()
    thread, task = await by_dm(card_channel=channel)
    before = len(slack.calls)
    task.move("auth-required", "Sign in at https://example.com/login?code=1")
    await thread.offered("Stop")
    task.finish("done")
    await thread.sees("done")
    await caught_up(closed_office)
    assert slack.messages(channel) == slack.messages(slack.dm(LEAD)) == []
    assert not [method for method, _ in slack.calls[before:] if method.startswith("conversations.")]


async def test_a_long_card_is_attached_again_only_when_an_edit_changes_it(by_dm, slack):
    thread, task = await by_dm(approvers=["SAPPROVERS", SECOND], approvals=3)
    dm = slack.dm(LEAD)
    pausing.call_tools(task, {"amount": 10, "memo": "line " * 4000})
    card = await sees(slack, dm, "only the beginning")
    await slack.click(card, "Approve", LEAD)
    await sees(slack, dm, "1 of 3")
    await thread.sees("1 of 3")
    assert len(uploads(slack, dm)) == len(uploads(slack, thread.channel)) == 1
    await slack.click(card, "Edit", TEAMMATE)
    await slack.until(lambda: slack.modal(TEAMMATE))
    await slack.submit({"field0": "4321"}, TEAMMATE)
    for channel in (dm, thread.channel):
        edited = await sees(slack, channel, "approvals: @Teammate")
        _, (name, content) = uploads(slack, channel)
        assert b"4321" in content
        assert name in shown(edited)
