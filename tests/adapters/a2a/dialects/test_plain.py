from tests.adapters.a2a.dialects.asking import paused, sent
from threadesk.adapters.a2a.dialects import problems, read_prompt
from threadesk.adapters.a2a.prompt import Answer
from threadesk.adapters.a2a.types import Artifact, Part, Task


def test_words_are_answered_in_words_on_the_same_task():
    prompt = paused(Part(text="Which city?"))
    assert (prompt.dialect, prompt.kind, prompt.text) == ("plain", "question", "Which city?")
    message = sent(prompt, text="Busan")
    assert (message.text, message.task_id, message.context_id) == ("Busan", "t", "c")


def test_a_question_is_found_in_an_artifact():
    task = Task(state="input-required", artifacts={"a": Artifact("a", (Part(text="Which city?"),))})
    assert read_prompt(task).text == "Which city?"


def test_a_blank_or_a_decision_is_no_answer():
    prompt = paused(Part(text="Which city?"))
    assert problems(prompt, Answer(text=" "), "ko") == {"": "답을 입력해 주세요."}
    assert list(problems(prompt, Answer(approved=True))) == [""]
