"""An answer is read whole, once and clean, however it is cut and whatever carries it."""

from itertools import accumulate, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from threadesk.adapters.a2a import reading
from threadesk.adapters.a2a.errors import PeerError
from threadesk.adapters.a2a.types import Task
from threadesk.adapters.a2a.wire import decode
from threadesk.bot.core.driver.progress import NewMessages, TaskAnswer
from threadesk.bot.slack.preview.streams import LONGEST

ANSWER = "The total is 42, and the refund is on its way."
TOKENS = ["The", " total", " is", " 42", ",", " and the", " refund", " is", " on its way", "."]
AGNO = {"agno_content_category": "content"}
INTERNAL = [
    {"text": "hunter2", "metadata": {"adk_thought": True}},
    {"text": "hunter2", "metadata": {"kagent_thought": True}},
    {"text": "hunter2", "metadata": {"type": "thinking"}},
    {"data": {"name": "login", "args": {"password": "hunter2"}}, "metadata": {"adk_type": "function_call"}},
    {"data": {"response": "hunter2"}, "metadata": {"kagent_type": "function_response"}},
    {"data": {"response": "hunter2"}, "metadata": {"kagent.dev/a2a/part-type": "function_response"}},
    {"data": {"tool_results": [{"toolCallId": "1", "content": "hunter2"}]}},
    {"text": "<think>hunter2</think>"},
]


class Stream:
    """Feeds events to one task, and keeps all that people would be shown on the way."""

    def __init__(self, started=True):
        self.task = Task()
        self.unseen = NewMessages()
        self.progress = []
        self.previews = []
        self.history = [{"messageId": "asked", "role": "user", "parts": [{"text": "total?"}]}]
        if started:
            self.snapshot("working")

    def send(self, **event):
        decode.apply(self.task, event)
        self.progress += [said.text for said in self.unseen.of(self.task)]
        if not self.task.settled:
            self.previews.append(TaskAnswer(self.task).text(LONGEST))

    def said(self, part, **fields):
        parts = [{"text": part} if isinstance(part, str) else part]
        self.history.append({"messageId": f"m{len(self.history)}", "role": "agent", "parts": parts, **fields})
        return self.history[-1]

    def snapshot(self, state, **status):
        self.send(kind="task", id="t", status={"state": state, **status}, history=self.history)

    def status(self, part=None, state="working", **event):
        message = {} if part is None else {"message": self.said(part)}
        self.send(kind="status-update", taskId="t", status={"state": state, **message}, **event)

    def message(self, part, **fields):
        self.send(kind="message", **self.said(part, **{"messageId": "one", "taskId": "t"} | fields))

    def artifact(self, part, key="a", append=True, **fields):
        parts = [{"text": part} if isinstance(part, str) else part]
        self.send(kind="artifact-update", artifact={"artifactId": key, "parts": parts, **fields}, append=append)

    def write(self, way, chunks):
        for chunk in accumulate(chunks) if way.startswith("cumulative") else chunks:
            match way:
                case "artifact":
                    self.artifact(chunk)
                case "message" | "cumulative message":
                    self.message(chunk)
                case "agno":
                    self.message(chunk, metadata=AGNO)
                case "adk":
                    self.status(chunk, metadata={"adk_author": "shop"})
                case _:
                    self.status(chunk)

    def finish(self, closing=None):
        self.status(closing, "completed")
        return reading.result(self.task)


WAYS = ["artifact", "message", "agno", "adk", "delta", "cumulative", "cumulative message"]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("copy", ["none", "artifact", "status", "closing", "snapshot"])
def test_a_streamed_answer_is_previewed_and_arrives_once(way, copy):
    stream = Stream()
    stream.write(way, TOKENS)
    assert stream.previews[-1] == ANSWER
    assert len(stream.progress) <= 2  # until the stream can be told from progress
    if copy == "artifact":
        stream.artifact(f"{ANSWER}\n", "final", append=False)
    elif copy == "status":
        stream.status(ANSWER)
    elif copy == "snapshot":
        stream.snapshot("working")
    assert stream.finish(ANSWER if copy == "closing" else None).strip() == ANSWER
    assert all(later.startswith(earlier) for earlier, later in pairwise(stream.previews))


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.sampled_from(WAYS),
    st.sampled_from(["", "<think>Say hunter2. Or not...</think>\n\n", "\n<thinking>hunter2</thinking><think></think>"]),
    st.sets(st.integers(1, 100), max_size=40),
    st.booleans(),
)
def test_no_chunking_loses_a_word_or_shows_a_thought(way, thought, cuts, final_copy):
    text = thought + ANSWER
    edges = [0, *sorted(cut for cut in cuts if cut < len(text)), len(text)]
    stream = Stream()
    stream.write(way, [text[start:end] for start, end in pairwise(edges)])
    if final_copy:
        stream.artifact(text, "final", append=False)
    assert stream.finish() == ANSWER
    assert all(ANSWER.startswith(preview) for preview in stream.previews)
    assert all(progress in ANSWER for progress in stream.progress)


@pytest.mark.parametrize(
    "tokens",
    [
        ["4", "2"],
        ["巴黎", "是", "法国", "的", "首都"],
        ["파리", "는", " 수도", "입니다", "."],
        ["go ", "go ", "go ", "on"],
    ],
)
def test_tokens_of_any_script_arrive_whole(tokens):
    stream = Stream()
    stream.write("delta", tokens)
    assert stream.finish() == "".join(tokens)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Reading the map", "Checking seats.", "Booking"],
        ["reading", "writing"],
        ["Step 1", "Step 1 done", "Step 2", "Step 2 done"],
        ["Working", "Working.", "Working..", "Working..."],
        ["10%", "20%", "30%", "40%", "50%"],
        ["검색 중", "분석 중", "작성 중", "검토 중"],
        ["Building\n", "  compiling a\n", "  compiling b\n"],
    ],
)
def test_progress_stays_progress(sentences):
    stream = Stream()
    stream.write("delta", sentences)
    assert (stream.progress, any(stream.previews), stream.finish("42")) == (sentences, False, "42")


@pytest.mark.parametrize("way", ["delta", "cumulative", "message"])
def test_progress_before_the_tokens_is_not_part_of_the_answer(way):
    stream = Stream()
    stream.status("Looking up the order")
    stream.write(way, TOKENS)
    assert (stream.progress[0], stream.finish()) == ("Looking up the order", ANSWER)


def test_a_snapshot_fills_what_a_cut_stream_missed():
    stream = Stream()
    stream.write("delta", TOKENS[:3])
    missed = [stream.said(token) for token in TOKENS[3:6]]
    stream.snapshot("working", message=missed[-1])
    stream.send(kind="status-update", status={"state": "working", "message": missed[-1]})
    stream.write("delta", TOKENS[6:])
    assert stream.finish() == ANSWER


def test_the_tokens_of_an_earlier_turn_are_left_out():
    stream = Stream()
    stream.write("delta", ["Which", " order", "?"])
    stream.status("Say which.", "input-required")
    assert (reading.produced(stream.task), reading.last_words(stream.task)) == ("Which order?", "Say which.")
    stream.said("the last", role="user")
    stream.snapshot("working")
    stream.write("delta", TOKENS)
    assert stream.finish() == ANSWER


def test_a_bare_message_ends_the_turn_unless_it_is_marked_as_a_piece():
    bare = Stream(started=False)
    bare.message(ANSWER)
    assert (bare.task.state, reading.result(bare.task)) == ("completed", ANSWER)
    pieces = Stream(started=False)
    pieces.message("hunter2", messageId="step", metadata={"agno_content_category": "reasoning"})
    pieces.write("agno", TOKENS)
    assert (pieces.task.state, pieces.progress, pieces.finish()) == ("working", [], ANSWER)


def test_a_message_that_closes_the_stream_completes_the_task():
    stream = Stream()
    stream.message(ANSWER)
    decode.end_of_stream(stream.task)
    assert (stream.task.state, reading.result(stream.task)) == ("completed", ANSWER)


def test_different_artifacts_all_appear():
    stream = Stream()
    stream.write("artifact", TOKENS)
    stream.artifact("42", "figure")
    stream.artifact("42 euros", "amount")
    assert stream.finish() == f"{ANSWER}\n\n42\n\n42 euros"


@pytest.mark.parametrize("part", INTERNAL)
@pytest.mark.parametrize("carrier", ["artifact", "status", "message"])
@pytest.mark.parametrize("state", ["completed", "failed", "input-required"])
def test_inner_workings_are_kept_but_never_shown(part, carrier, state):
    stream = Stream()
    getattr(stream, carrier)(part)
    getattr(stream, carrier)(ANSWER)
    stream.status(part, state)
    task = stream.task
    texts = [reading.result(task), reading.last_words(task), reading.produced(task), *stream.previews, *stream.progress]
    assert "hunter2" not in "".join(texts)
    assert reading.result(task) == ANSWER
    assert task.message.parts == (decode.part(part),)


def test_a_thought_between_chunks_leaves_no_seam():
    stream = Stream()
    for part in ("The to", INTERNAL[0], "tal"):
        stream.artifact(part)
    assert stream.finish() == "The total"


@pytest.mark.parametrize("way", ["artifact", "delta", "agno"])
def test_the_models_second_call_may_begin_with_a_thought_too(way):
    stream = Stream()
    stream.write(way, ["Let", " me", " look.", "<think>", "hunter2", "</think>", *TOKENS])
    assert stream.finish() == f"Let me look.\n\n{ANSWER}"


def test_a_final_copy_of_the_streams_last_part_appears_once():
    stream = Stream()
    stream.write("artifact", ["Let me look. ", *TOKENS])
    stream.artifact(ANSWER, "final")
    assert stream.finish() == f"Let me look. {ANSWER}"


def test_a_think_tag_within_the_answer_is_text():
    stream = Stream()
    stream.write("delta", ["Use", " `", "<think>", "`", " here"])
    assert stream.finish() == "Use `<think>` here"


def test_a_graphs_text_is_produced_and_its_interrupt_is_not():
    stream = Stream()
    stream.status("Dear customer, we are sorry.")
    stream.artifact({"data": {"id": "1", "value": "Send?"}}, name="Interrupt")
    stream.status(state="input-required")
    assert reading.produced(stream.task) == "Dear customer, we are sorry."
    assert stream.task.artifacts["a"].parts[0].data["value"] == "Send?"


def test_a_closing_remark_does_not_replace_a_short_answer():
    stream = Stream()
    stream.write("delta", ["It is", " 42"])
    assert stream.finish("The task is complete.") == "It is 42\n\nThe task is complete."


def test_a_stored_copy_completes_a_stream_that_was_cut_after_one_word():
    stream = Stream()
    stream.write("agno", TOKENS[:1])
    stream.history[1:] = []
    stream.said(ANSWER)
    stream.snapshot("completed")
    assert reading.result(stream.task) == ANSWER


def test_cumulative_copies_do_not_count_toward_the_limit_but_endless_tokens_do(monkeypatch):
    monkeypatch.setattr(decode.http, "MAX_EVENT_BYTES", 3000)
    stream = Stream()
    stream.write("cumulative", ["word "] * 200)
    assert stream.finish() == "word " * 200
    with pytest.raises(PeerError):
        Stream().write("agno", ["word "] * 700)
