"""What is particular to ADK, stable kagent, LangGraph and Strands."""

import pytest

from tests.adapters.a2a.dialects.asking import sent, stored
from tests.adapters.a2a.dialects.samples import (
    REFUND,
    confirmation,
    data_of,
    interrupted,
    long_running,
    middleware,
    strands,
    task_saying,
)
from threadesk.adapters.a2a.dialects import problems, write_answer
from threadesk.adapters.a2a.dialects.base import Cancellation
from threadesk.adapters.a2a.prompt import Answer, CallDecision
from threadesk.adapters.a2a.types import Message, Part
from threadesk.config.peers import Interrupts


def resumed(prompt, **answer):
    return data_of(sent(prompt, **answer))[0]["resume"]["i0"]


def response(prompt, **answer):
    return data_of(sent(prompt, **answer))[0]["response"]


def test_a_bare_interrupt_gets_true_false_or_the_answer():
    prompt = stored(interrupted("Refund 40?"))
    assert resumed(prompt, approved=True) is True
    assert resumed(prompt, approved=False, text="no, do not refund") is False
    assert resumed(prompt, approved=True, text="42") == "42"
    assert resumed(prompt, approved=True, text="{“limit”: 5}") == {"limit": 5}


def test_settings_say_which_values_mean_yes_and_no():
    settings = Interrupts(approve={"action": "go"}, reject="stop")
    prompt = stored(interrupted("Refund 40?"), settings)
    assert (resumed(prompt, approved=True), resumed(prompt, approved=False)) == ({"action": "go"}, "stop")
    unknown = stored(task_saying(Part(data=REFUND)), settings)
    assert (data_of(sent(unknown, approved=True)), sent(unknown, approved=False).text) == ([{"action": "go"}], "stop")


def test_settings_make_interrupts_questions_but_never_tool_calls():
    settings = Interrupts(kind="question")
    prompt = stored(interrupted("Which city?"), settings)
    assert (prompt.kind, prompt.text, prompt.may_be_approval) == ("question", "Which city?", False)
    assert resumed(prompt, text="Busan") == "Busan"
    form = stored(strands("City?", "Day?"), settings)
    assert list(problems(form, Answer(values={"s0": "Busan"}))) == ["s1"]
    replies = data_of(sent(form, values={"s0": "Busan", "s1": "Monday"}))
    assert [each["interruptResponse"]["response"] for each in replies] == ["Busan", "Monday"]
    for task in (interrupted(middleware(REFUND)), task_saying(confirmation("a", REFUND))):
        assert stored(task, settings).kind == "approval"


def test_the_middleware_takes_only_the_decisions_that_it_allows():
    edit = [CallDecision(approved=True, arguments={"order": 21, "amount": 15})]
    prompt = stored(interrupted(middleware(REFUND)))
    edited = {"type": "edit", "edited_action": {"name": "refund", "args": {"order": 21, "amount": 15}}}
    assert resumed(prompt, approved=True, calls=edit) == {"decisions": [edited]}
    assert resumed(prompt, approved=False, text="too much") == {
        "decisions": [{"type": "reject", "message": "too much"}]
    }
    only_yes = stored(interrupted(middleware(REFUND, allowed=["approve"])))
    assert problems(only_yes, Answer(approved=True, calls=edit))
    assert sent(only_yes, approved=False) == Cancellation()
    asking = stored(interrupted(middleware({"question": "Which?"}, allowed=["respond"])))
    assert resumed(asking, text="Busan") == {"decisions": [{"type": "respond", "message": "Busan"}]}


def test_an_adk_payload_is_filled_in_on_approval_and_withheld_on_rejection():
    prompt = stored(task_saying(confirmation("a", {"days": 9}, hint="How many?", payload={"approved_days": 5})))
    assert [(field.label, field.default) for field in prompt.fields] == [("approved_days", "5")]
    assert list(problems(prompt, Answer(approved=True, values={"a:approved_days": "few"}))) == ["a:approved_days"]
    approved = response(prompt, approved=True, values={"a:approved_days": "3"})
    assert approved == {"confirmed": True, "payload": {"approved_days": 3}}
    assert response(prompt, approved=False) == {"confirmed": False}


def test_adks_own_questions_are_questions_unless_they_want_a_yes_or_no():
    question = stored(task_saying(long_running("a", "adk_request_input", {"message": "Which city?"})))
    assert (question.kind, question.text) == ("question", "Which city?")
    assert response(question, text="Busan") == {"result": "Busan"}
    args = {"message": "Drop it?", "response_schema": {"type": "boolean"}}
    assert response(stored(task_saying(long_running("a", "adk_request_input", args))), approved=False) == {
        "result": False
    }
    assert stored(task_saying(long_running("a", "get_user_choice", {"options": ["S", "L"]}))).choices == ("S", "L")


def test_an_adk_sign_in_keeps_neither_the_link_nor_the_clients_secret():
    oauth = {"authUri": "https://id.example/auth?state=s1", "clientSecret": "hunter2"}
    config = {"authScheme": {"type": "oauth2"}, "exchangedAuthCredential": {"oauth2": oauth}}
    task = task_saying(long_running("a", "adk_request_credential", {"authConfig": config}), state="auth-required")
    prompt = stored(task)
    assert (prompt.kind, prompt.takes_secret) == ("sign_in", True)
    assert not any(words in prompt.model_dump_json() for words in ("hunter2", "state=s1"))
    reply = write_answer(prompt, Answer(approved=True), Message("m", ()), "https://app.example/?code=1")
    assert data_of(reply)[0]["response"]["oauth2"] == {"authResponseUri": "https://app.example/?code=1"}


def test_kagents_question_is_asked_only_when_it_stands_alone():
    question = confirmation("q", {"questions": [{"question": "Which?"}]}, "kagent", name="ask_user")
    answered = data_of(sent(stored(task_saying(question)), text="Busan"))
    assert answered == [{"decision_type": "approve", "ask_user_answers": [{"answer": ["Busan"]}]}]
    assert stored(task_saying(question, confirmation("r", REFUND, "kagent"))).kind == "approval"


@pytest.mark.parametrize(("name", "can_split"), [("refund", True), ("kagent__NS__billing", False)])
def test_kagent_shows_a_sub_agents_calls(name, can_split):
    inner = [{"originalFunctionCall": {"id": f"c{number}", "name": name, "args": REFUND}} for number in (1, 2)]
    payload = {"subagent_name": "shop", "hitl_parts": inner}
    prompt = stored(task_saying(confirmation("a", {"request": "refund"}, "kagent", name="shop", payload=payload)))
    assert (prompt.asked_by, [call.id for call in prompt.calls]) == ("shop", ["c1", "c2"])
    mixed = Answer(approved=True, calls=[CallDecision(approved=True), CallDecision(approved=False)])
    assert (problems(prompt, mixed) == {}) is can_split
