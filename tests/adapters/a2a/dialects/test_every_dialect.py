"""What holds for an approval in every dialect."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.adapters.a2a.dialects.asking import junk, sent, stored
from tests.adapters.a2a.dialects.samples import REFUND, SAMPLES, long_running, task_saying
from threadesk.adapters.a2a.dialects import DIALECTS, problems, read_prompt, write_answer
from threadesk.adapters.a2a.prompt import Answer, CallDecision
from threadesk.adapters.a2a.types import INTERRUPT, Artifact, Message, Part
from threadesk.bot.model.prompt_text import prompt_markdown

each_sample = pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
with_several = {name: sample for name, sample in SAMPLES.items() if sample.several}


def test_each_dialect_that_approves_has_a_sample():
    sampled = {sample.dialect for sample in SAMPLES.values()}
    assert {dialect.name for dialect in DIALECTS} - sampled == {"plain", "sign_in", "adk_sign_in"}


@each_sample
def test_it_is_recognised_as_an_approval_and_reads_without_json(sample):
    prompt = stored(sample.pause(REFUND))
    text = prompt_markdown(prompt)
    assert (prompt.dialect, prompt.kind) == (sample.dialect, "approval")
    assert "order: `21`" in text
    assert "amount: `40`" in text
    assert "{" not in text


@each_sample
def test_only_an_approval_runs_the_call(sample):
    prompt = stored(sample.pause(REFUND))
    assert sample.runs(sent(prompt, approved=True), 1) == [True]
    assert sample.runs(sent(prompt, approved=False), 1) == [False]
    if prompt.calls:
        assert sample.runs(sent(prompt, approved=False, text="yes"), 1) == [False]


@each_sample
def test_words_alone_are_no_answer(sample):
    assert list(problems(stored(sample.pause(REFUND)), Answer(text="yes"))) == [""]


@each_sample
def test_it_reads_the_same_whatever_the_order_of_keys(sample):
    one, other = (stored(sample.pause(args)) for args in (REFUND, dict(reversed(REFUND.items()))))
    assert one.calls == other.calls
    assert prompt_markdown(one.model_copy(update={"text": ""})) == prompt_markdown(
        other.model_copy(update={"text": ""})
    )


@each_sample
def test_what_the_agent_has_produced_is_shown_once(sample):
    task = sample.pause(REFUND)
    task.artifacts = {"draft": Artifact("draft", [Part(text="Dear customer")])} | task.artifacts
    assert prompt_markdown(stored(task)).count("Dear customer") == 1


@pytest.mark.parametrize("sample", with_several.values(), ids=with_several)
@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.lists(st.booleans(), min_size=2, max_size=4))
def test_several_calls_are_decided_one_by_one(sample, verdicts):
    prompt = stored(sample.pause(*({"order": number} for number in range(len(verdicts)))))
    calls = [CallDecision(approved=verdict, text="" if verdict else "not this") for verdict in verdicts]
    assert sample.runs(sent(prompt, approved=any(verdicts), calls=calls), len(verdicts)) == verdicts
    assert problems(prompt, Answer(approved=any(verdicts), calls=calls[1:]))


WORDS = (
    *("interrupts", "interruptId", "reason", "name", "args", "id", "value", "action_requests", "review_configs"),
    *("originalFunctionCall", "toolConfirmation", "payload", "hitl_parts", "type", "tool_approval", "tool_call_id"),
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(junk(*WORDS).filter(lambda data: data is not None))
def test_no_data_raises_or_is_answered_by_words(data):
    args = data if isinstance(data, dict) else {"originalFunctionCall": data}
    parts = (
        Part(data=data),
        Part(data={"id": "i", "value": data, "response_schema": data}, metadata=INTERRUPT),
        long_running("a", "adk_request_confirmation", args),
        long_running("a", "adk_request_confirmation", args, "kagent"),
    )
    for part in parts:
        prompt = read_prompt(task_saying(Part(text="Well?"), part))
        assert prompt.kind == "approval"
        prompt_markdown(prompt)
        assert problems(prompt, Answer(approved=False)) == {}
        write_answer(prompt, Answer(approved=False), Message("a", ()))
