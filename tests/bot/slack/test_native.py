"""Answers get Slack's tables, highlighted code, names and emoji, and plain text where Slack refuses those."""

import json

import pytest

from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground.methods.table import METHODS
from threadesk.adapters.playground.model import SlackError
from threadesk.bot.slack.client import api
from threadesk.bot.slack.text import markdown
from threadesk.bot.slack.views import dialogs
from threadesk.bot.slack.views.layout import Fallback, lay_out
from threadesk.bot.slack.views.samples import samples
from threadesk.bot.slack.views.stand_ins import KINDS, kinds_in, without
from threadesk.bot.slack.views.view import View

TABLE = "| host | errors |\n|---|--:|\n| web-1 | 42 |\n| **db** | |"
CODE = "```py\nx = 1\n```"


async def laid_out(text, **options):
    async def find_names(ids):
        return {"U1": "Mina", "C1": "ops", "S1": "oncall"}

    return await lay_out(View(text, **options), "tag", "en", Fallback.NONE, find_names)


def types(post):
    return [block["type"] for block in post.blocks]


def posted(slack):
    return [json.dumps(args, ensure_ascii=False) for method, args in slack.calls if method == "chat.postMessage"]


async def test_a_table_is_a_block_between_its_prose():
    [post] = await laid_out(f"before\n\n{TABLE}\n\nafter")
    assert types(post) == ["rich_text", "table", "rich_text"]
    table = post.blocks[1]
    assert [cell["text"] for cell in table["rows"][1]] == ["web-1", "42"]
    assert [column["align"] for column in table["column_settings"]] == ["left", "right"]
    assert without([table], ["table"]) == markdown(TABLE)


@pytest.mark.parametrize(
    ("rows", "columns", "cell", "fits"),
    [(100, 2, "x", True), (101, 2, "x", False), (2, 20, "x", True), (2, 21, "x", False), (50, 2, "x" * 101, False)],
)
async def test_a_table_beyond_slacks_limits_is_text(rows, columns, cell, fits):
    lines = [f"|{cell}" * columns] * rows
    lines.insert(1, "|-" * columns)
    posts = await laid_out("\n".join(lines))
    assert ("table" in types(posts[0])) == fits


async def test_each_table_has_its_own_message_unless_they_are_too_many():
    assert [types(post) for post in await laid_out(f"{TABLE}\n\n{TABLE}")] == [["table"], ["table"]]
    assert [types(post) for post in await laid_out(f"{TABLE}\n\n" * 7)] == [["rich_text"]]


async def test_code_has_its_language():
    [post] = await laid_out(CODE)
    assert post.blocks[0]["elements"][0]["language"] == "python"


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("<@U1> <#C1> <!subteam^S1|@old> <@U2> <@U3|kim>", "@Mina #ops @oncall @U2 @kim"),
        (":white_check_mark: 완료:tada: :+1::skin-tone-3: :large_green_circle:", "✅ 완료🎉 👍🏼 🟢"),
        ("10:100:5 a[:x:] std::a::b :no_such_emoji:", "10:100:5 a[:x:] std::a::b :no_such_emoji:"),
    ],
)
async def test_names_and_emoji(text, seen):
    [post] = await laid_out(text)
    assert post.blocks == markdown(seen)
    assert post.text.replace("\u2060", "") == seen


async def test_a_cell_has_names_and_a_private_channel_is_left_to_slack():
    [post] = await laid_out("|who|where|\n|-|-|\n|<@U1> :x:|<#C9>|")
    cells = [cell["elements"][0]["elements"] for cell in post.blocks[0]["rows"][1]]
    assert cells == [[{"type": "text", "text": "@Mina ❌"}], [{"type": "channel", "channel_id": "C9"}]]


async def test_code_keeps_ids_and_letters():
    text = "`<@U1> :x:`\n```\n<@U1> :x:\n```"
    [post] = await laid_out(text)
    assert post.blocks == markdown(text)
    assert "Mina" not in post.text


@pytest.mark.parametrize("option", ["signed", "literal"])
async def test_what_is_signed_and_a_verdict_keep_their_letters(option):
    [post] = await laid_out(f"<@U1> :x:\n\n{TABLE}\n\n{CODE}", **{option: True})
    assert "<@U1> :x:" in json.dumps(post.blocks)
    assert kinds_in(post.blocks) == []


async def test_an_answer_names_a_person_with_no_ping_and_asks_once(office, slack):
    for _ in range(2):
        thread, task = await office.request()
        task.finish("Assigned to <@UTEAMMATE> :white_check_mark:")
        await thread.sees("✅")
        assert "UTEAMMATE" not in posted(slack)[-1]
    assert sum(method == "users.info" and args["user"] == "UTEAMMATE" for method, args in slack.calls) == 1


async def test_a_failed_look_up_still_gives_the_answer(office, slack):
    thread, task = await office.request()
    slack.fail("users.info", "500", 5)
    task.finish("Ask <@UNOBODY> in <!subteam^SNONE>")
    await thread.sees("Ask @UNOBODY in @SNONE")


@pytest.mark.parametrize(("mark", "kept"), [('"table"', '"language"'), ('"language"', '"table"')])
async def test_a_refused_kind_falls_back_alone_and_is_remembered(office, slack, monkeypatch, mark, kept):
    post = METHODS["chat.postMessage"]

    def refuse(workspace, args):
        if mark in json.dumps(args["blocks"]):
            raise SlackError("invalid_blocks")
        return post.run(workspace, args)

    monkeypatch.setitem(METHODS, "chat.postMessage", post._replace(run=refuse))
    for _ in range(2):
        before = len(posted(slack))
        thread, task = await office.request()
        task.finish(f"{TABLE}\n\n{CODE}")
        await thread.sees("web-1")
        assert len(thread.posts) == 1
    [only_call] = posted(slack)[before:]
    assert kept in only_call and mark not in only_call


async def test_an_approval_shows_ids_as_they_are_signed(office):
    thread, task = await office.request()
    task.ask("Remove <@UTEAMMATE> :x:?", APPROVAL)
    await thread.sees("Remove <@UTEAMMATE> :x:?")


def test_every_kind_with_a_stand_in_has_a_sample():
    blocks = [block for sample in samples() if sample.optional for block in sample.value]
    assert kinds_in(blocks) == list(KINDS)
    assert kinds_in(without(blocks, KINDS)) == []
    assert "✓ A step" in json.dumps(without(blocks, ["plan"]), ensure_ascii=False)


async def test_a_post_waits_for_its_file_and_a_lost_answer_uploads_nothing_twice(office, slack, monkeypatch):
    shares = [{"public": {"C1": [{"ts": "1.0"}]}}, {}, {}]
    info = METHODS["files.info"]._replace(run=lambda workspace, args: {"file": {"shares": shares.pop()}})
    monkeypatch.setitem(METHODS, "files.info", info)
    monkeypatch.setattr(api, "SHARE_WAITS", (0,) * 5)
    _, task = await office.request()
    slack.fail("files.completeUploadExternal", "drop")
    task.finish("word " * 15_000)
    await slack.until(lambda: posted(slack))
    methods = [method for method, _ in slack.calls]
    after_upload = methods[methods.index("files.completeUploadExternal") + 1 :]
    assert after_upload[:4] == ["files.info"] * 3 + ["chat.postMessage"]


def test_a_key_of_several_lines_is_entered_intact():
    def entered(text):
        return dialogs.entered_text({"state": {"values": {"secret": {"value": {"value": text}}}}}, "secret")

    assert dialogs.secret({"language": "en"})["blocks"][0]["element"]["multiline"]
    assert entered("-----BEGIN-----\nabc\n-----END-----\n") == "-----BEGIN-----\nabc\n-----END-----\n"
    assert entered(" token\n") == "token"
