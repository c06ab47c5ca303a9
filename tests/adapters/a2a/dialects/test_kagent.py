import pytest
from hypothesis import given

from tests.adapters.a2a.dialects.asking import junk, paused, sent
from threadesk.adapters.a2a.dialects import problems, write_answer
from threadesk.adapters.a2a.dialects.kagent import URI
from threadesk.adapters.a2a.prompt import Answer
from threadesk.adapters.a2a.types import Message, Part
from threadesk.bot.model.prompt_text import prompt_markdown

DELETE = {"id": "a", "call_id": "1", "name": "delete_file", "args": {"path": "/srv/```\u202eold"}}
RESTART = {"id": "b", "call_id": "2", "name": "restart", "args": {"name": "api"}}


def asked(kind, **payload):
    return paused(Part(text="Input needed"), metadata={URI: {"type": kind, **payload}}, extensions=(URI,))


def test_one_decision_answers_every_tool_shown():
    prompt = asked("tool_approval_request", hint="Two changes", tools=[DELETE, RESTART])
    for words in ("Two changes", "delete_file", "/srv/```\u202eold", "restart", "name: `api`"):
        assert words in prompt_markdown(prompt)
    message = sent(prompt, approved=True)
    approvals = [{"id": "a", "approved": True}, {"id": "b", "approved": True}]
    assert message.extensions == (URI,)
    assert message.metadata[URI] == {"type": "tool_approval_response", "approvals": approvals}
    refused = sent(prompt, approved=False, text="in use").metadata[URI]["approvals"]
    assert refused == [{"id": each, "approved": False, "rejection_reason": "in use"} for each in "ab"]


def test_a_nested_request_shows_and_answers_the_childs_tools():
    nested = {"subagent_name": "k8s", "tools": [RESTART]}
    prompt = asked("tool_approval_request", tools=[DELETE], nested=nested)
    assert (prompt.asked_by, [call.name for call in prompt.calls]) == ("k8s", ["restart"])
    assert sent(prompt, approved=True).metadata[URI]["approvals"] == [{"id": "b", "approved": True}]
    question = asked("ask_user_request", id="parent", questions=[{"question": "Why?"}], nested=nested)
    assert sent(question, text="because").metadata[URI]["id"] == "b"


@pytest.mark.parametrize(("choices", "kind"), [([], "question"), (["MySQL", "SQLite"], "choice")])
def test_one_question(choices, kind):
    prompt = asked("ask_user_request", id="q", questions=[{"question": "Which?", "choices": choices}])
    assert (prompt.kind, list(prompt.choices), "Which?" in prompt.text) == (kind, choices, True)
    expected = {"type": "ask_user_response", "id": "q", "answers": [{"answer": ["SQLite"]}]}
    assert sent(prompt, text="SQLite").metadata[URI] == expected


def test_several_questions_are_a_form_answered_in_order():
    questions = [{"question": "Which?", "choices": ["x", "y"], "multiple": True}, {"question": "Else?"}]
    prompt = asked("ask_user_request", id="q", questions=questions)
    assert [(field.label, field.kind) for field in prompt.fields] == [("Which?", "choices"), ("Else?", "text")]
    assert list(problems(prompt, Answer(values={"q1": ["x"]}))) == ["q2"]
    answers = sent(prompt, values={"q2": "no", "q1": ["x", "y"]}).metadata[URI]["answers"]
    assert answers == [{"answer": ["x", "y"]}, {"answer": ["no"]}]


@pytest.mark.parametrize("tools", [None, [], "x", [RESTART, RESTART], [RESTART, {"name": "x"}], [{"id": "a"}]])
def test_a_malformed_approval_can_only_be_rejected(tools):
    prompt = asked("tool_approval_request", tools=tools)
    assert (prompt.kind, list(problems(prompt, Answer(approved=True)))) == ("approval", [""])
    assert not any(each["approved"] for each in sent(prompt, approved=False).metadata[URI]["approvals"])


@given(junk("tools", "nested", "id", "name", "args", "questions", "question", "choices", "multiple", "hint"))
def test_no_payload_raises_or_makes_an_approval_a_question(payload):
    assert paused(metadata={URI: payload}).kind == "approval"
    fields = payload if isinstance(payload, dict) else {"tools": payload, "questions": payload}
    assert asked("tool_approval_request", **fields).kind == "approval"
    message = write_answer(asked("ask_user_request", **fields), Answer(text="x"), Message("a", ()))
    assert message.metadata[URI]["answers"]
