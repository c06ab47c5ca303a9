from dataclasses import replace

import pytest

from tests.agents.host.graphs import down, results, script
from tests.agents.host.serving import answer, settled
from threadesk.adapters.a2a.types import QUOTED, File, Message, Part
from threadesk.agents.host.runtime.attachments import with_files

CODE = "x = '한글'\ny = 2\n"
BLOCK = f"```python\n{CODE}```"
PYTHON = File("a.py", "application/octet-stream", CODE.encode())
PICTURE = File("a.png", "image/png", b"\x89PNG")


def attach(message, *files):
    return replace(message, parts=(*message.parts, *(Part(file=file) for file in files)))


@pytest.mark.parametrize("saved", [CODE.encode("utf-8-sig"), CODE.replace("\n", "\r\n").encode()])
def test_a_file_reads_the_same_however_it_was_saved(saved):
    message = attach(Message("m", ()), File("A.PY", "", saved), File("b.txt", "text/plain", saved))
    assert with_files("", message) == (f"{BLOCK}\n\n```\n{CODE}```", [])


def test_a_file_in_another_language_keeps_its_suffix():
    message = attach(Message("m", ()), File("Query.SQL", "application/sql", b"select 1\n"))
    assert with_files("", message) == ("```sql\nselect 1\n```", [])


@pytest.mark.parametrize(
    ("content", "reason"),
    [(None, "not_sent"), (b" \n", "empty"), (CODE.encode("cp949"), "not_utf8"), (CODE.encode("utf-16"), "not_utf8")],
)
def test_an_unusable_file_has_a_reason(content, reason):
    message = attach(Message("m", ()), File("a.py", "text/x-python", content))
    assert with_files("hi", message) == ("hi", [("a.py", f"host.file_{reason}")])


async def test_files_follow_the_opening_and_a_relayed_answer(chain):
    task = await settled(chain.send(attach(script(["job", "text"], down(["question", "?"])), PYTHON, PICTURE)))
    task = await settled(chain.send(attach(answer(task, "here"), PICTURE, PYTHON)))
    assert results(task) == [f"go\n\n{BLOCK}", [[f"here\n\n{BLOCK}"]]]
    notes = [(said.mark["by"], said.text) for said in task.history.values() if said.mark and said.text]
    assert notes == [(by, "`a.png` was not read: only Python and text files are.") for by in ("top", "low")]


async def test_without_a_model_a_file_from_the_quoted_thread_is_not_taken_for_the_requesters(chain):
    opening = script(["job", "text"])
    from_the_thread = Part(file=File("theirs.py", "text/x-python", b"x = 1"), metadata=QUOTED)
    task = await settled(chain.send(replace(opening, parts=(*opening.parts, from_the_thread))))
    assert results(task) == ["go"]
