"""The ways in which agents ask a person. Each module reads its pause into a Prompt and writes the Answer back."""

from threadesk.adapters.a2a.dialects import plain, structured
from threadesk.adapters.a2a.prompt import Answer, Prompt
from threadesk.adapters.a2a.types import Message, Task

EXTENSIONS = frozenset({structured.URI})


def read_prompt(task: Task) -> Prompt:
    return (task.message and structured.read(task.message)) or plain.read(task)


def write_answer(prompt: Prompt, answer: Answer, envelope: Message) -> Message:
    """Fills the envelope, which names the message, task and context."""
    write = {"plain": plain.write, "structured": structured.write}[prompt.dialect]
    return write(prompt, answer, envelope)
