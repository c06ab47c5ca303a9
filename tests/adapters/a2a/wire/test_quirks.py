"""Servers' quirks, where a canned reply can show what the real server in tests/frameworks cannot."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.adapters.a2a.wire.talking import canned, request, settled, snapshot, status
from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.quirks.flatten import flatten
from threadesk.adapters.a2a.reading import result
from threadesk.adapters.a2a.types import QUOTED, File, Message, Part

LANGGRAPH = {"url": "/a2a/1", "skills": [{"id": "main", "tags": ["assistant", "langgraph"]}]}
NOTES = Part(file=File("notes.txt", "text/plain", b"hello"))


@given(st.text(min_size=1), st.text(), st.binary())
def test_flattening_loses_nothing_and_ends_with_the_request(asked, quoted, content):
    file = Part(file=File("a.bin", "application/octet-stream", content))
    text, *others = flatten(Message("m", (Part(text=asked), Part(text=quoted, metadata=QUOTED), file))).parts
    assert text.text.startswith(quoted)
    assert text.text.endswith(asked)
    assert others == [file] or content.decode("utf-8-sig").rstrip() in text.text


@pytest.mark.parametrize(
    ("modes", "dialect", "kind"),
    [("text", "auto", "text"), ("text", "standard", "file"), ("text/plain", "auto", "file")],
)
async def test_a_text_file_goes_as_text_to_an_agent_that_takes_only_that(connect, modes, dialect, kind):
    async with canned({"message/stream": [[snapshot("completed")]]}, defaultInputModes=[modes]) as agent:
        await settled(connect(agent.url, dialect=dialect).send(replace(request(), parts=(NOTES,))))
    [part] = agent.params[0]["message"]["parts"]
    assert part["kind"] == kind


async def test_a_resume_may_go_on_under_a_new_task_id(connect):
    async with canned({"message/stream": [[snapshot("completed", "done", id="next")]]}, **LANGGRAPH) as agent:
        task = await settled(connect(agent.url).send(request(task_id="t"), answering="interrupt:1"))
    assert (task.id, result(task)) == ("next", "done")


async def test_a_graph_may_ask_the_same_thing_again(connect):
    artifact = {"artifactId": "i", "name": "Interrupt", "parts": [{"data": {"id": "1", "value": "Sure?"}}]}
    async with canned({"message/stream": [[snapshot("input-required", artifacts=[artifact])]]}, **LANGGRAPH) as agent:
        peer = connect(agent.url)
        first = await settled(peer.send(request()))
        again = await settled(peer.send(request(task_id="t"), answering=first.pause))
    assert (again.state, agent.calls) == ("input-required", ["message/stream"] * 2)


async def test_an_interrupt_that_cannot_be_read_does_not_pass_for_a_question(connect):
    async with canned({"tasks/get": [snapshot("input-required")]}, **LANGGRAPH) as agent:
        with pytest.raises(Refused, match="its thread cannot be read"):
            await settled(connect(agent.url).follow("t"))


async def test_agnos_files_follow_its_last_status(connect):
    events = [status("working"), status("completed"), snapshot("completed", "picture")]
    async with canned({"message/stream": [events]}, url="/v1/message:stream") as agent:
        task = await settled(connect(agent.url).send(request()))
    assert list(task.artifacts) == ["picture"]
