"""The ways in which agents ask a person. Each module reads its pause into a Prompt and writes the Answer back."""

from threadesk.adapters.a2a.dialects import daiops, kagent, plain, structured
from threadesk.adapters.a2a.dialects.entries import Mistake, blank
from threadesk.adapters.a2a.prompt import Answer, Prompt
from threadesk.adapters.a2a.types import Message, Task
from threadesk.config.catalogue import Language

EXTENSIONS = frozenset({structured.URI, kagent.URI})


def read_prompt(task: Task) -> Prompt:
    return kagent.read(task) or structured.read(task) or daiops.read(task) or plain.read(task)


def write_answer(prompt: Prompt, answer: Answer, envelope: Message) -> Message:
    """Fills the envelope, which names the message, task and context. Not for daiops, which is answered by a POST."""
    write = {"plain": plain.write, "structured": structured.write, "kagent": kagent.write}[prompt.dialect]
    return write(prompt, answer, envelope)


def _mistakes(prompt: Prompt, answer: Answer) -> dict[str, Mistake]:
    if (prompt.kind in ("approval", "secret")) != (answer.approved is not None):
        return {"": Mistake("misfit")}
    if prompt.kind in ("approval", "secret") and answer.text and not prompt.takes_comment:
        return {"": Mistake("misfit")}
    if prompt.kind in ("question", "choice") and blank(answer.text):
        return {"": Mistake("required")}
    find = {"structured": structured.mistakes, "kagent": kagent.mistakes}.get(prompt.dialect)
    return find(prompt, answer) if find else {}


def problems(prompt: Prompt, answer: Answer, language: Language = "en") -> dict[str, str]:
    """Why the answer cannot be sent, as plain text: by field name, or "" for the whole. Empty when it can."""
    names = {field.name for field in prompt.fields}
    return {name if name in names else "": each.said(language) for name, each in _mistakes(prompt, answer).items()}
