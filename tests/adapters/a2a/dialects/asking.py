from hypothesis import strategies as st

from threadesk.adapters.a2a.dialects import problems, read_prompt, write_answer
from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.adapters.a2a.types import Message, Task


def stored(task, *settings):
    """The prompt as the bot has it, after a trip through its database."""
    return PromptContent.model_validate_json(read_prompt(task, *settings).model_dump_json())


def paused(*parts, **fields):
    return stored(Task("t", "c", "input-required", Message("m", parts, "agent", **fields)))


def sent(prompt, **given):
    answer = Answer(**given)
    assert problems(prompt, answer) == {}
    return write_answer(prompt, answer, Message("a", (), task_id="t", context_id="c"))


def junk(*words):
    """Any JSON, rich in the words that a dialect looks for."""
    word = st.sampled_from(words)
    leaves = st.none() | st.booleans() | st.integers(-3, 3) | st.floats(-3, 3) | word | st.text(max_size=2)
    return st.recursive(leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(word, inner, max_size=4))
