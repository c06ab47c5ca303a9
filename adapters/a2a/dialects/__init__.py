"""The ways in which agents ask a person. Each dialect reads its pause into a prompt, and writes the answer back.

This is their registry. How a server departs from A2A in other respects is a matter for `quirks`.
"""

from threadesk.adapters.a2a.dialects.adk import AdkDialect
from threadesk.adapters.a2a.dialects.base import Dialect, Reply
from threadesk.adapters.a2a.dialects.daiops import DaiopsDialect
from threadesk.adapters.a2a.dialects.kagent import KagentDialect, KagentExtensionDialect
from threadesk.adapters.a2a.dialects.langgraph import LangGraphDialect
from threadesk.adapters.a2a.dialects.plain import PlainDialect
from threadesk.adapters.a2a.dialects.sign_in import AdkSignInDialect, SignInDialect
from threadesk.adapters.a2a.dialects.strands import StrandsDialect
from threadesk.adapters.a2a.dialects.structured import StructuredDialect
from threadesk.adapters.a2a.dialects.unknown import UnknownDataDialect
from threadesk.adapters.a2a.forms.entries import EntryError, blank
from threadesk.adapters.a2a.prompt import Answer, PromptContent, decisions
from threadesk.adapters.a2a.reading import produced
from threadesk.adapters.a2a.types import Message, Task
from threadesk.config.catalogue import Language
from threadesk.config.peers import Interrupts

# The first that recognises a pause reads it, so the general ones come last.
DIALECTS: tuple[Dialect, ...] = (
    AdkSignInDialect(),
    KagentExtensionDialect(),
    StructuredDialect(),
    DaiopsDialect(),
    KagentDialect(),
    AdkDialect(),
    LangGraphDialect(),
    StrandsDialect(),
    SignInDialect(),
    UnknownDataDialect(),
    PlainDialect(),
)
EXTENSIONS = frozenset(uri for dialect in DIALECTS for uri in dialect.extensions)
_BY_NAME = {dialect.name: dialect for dialect in DIALECTS}
_DEFAULT_INTERRUPTS = Interrupts()


def read_prompt(task: Task, interrupts: Interrupts = _DEFAULT_INTERRUPTS) -> PromptContent:
    """Reads what a paused task asks, together with what the agent has produced so far."""
    prompt = next(filter(None, (dialect.read(task, interrupts) for dialect in DIALECTS)))
    work = produced(task).strip()
    if work in prompt.text or work in prompt.private_text:
        return prompt
    if work.endswith(prompt.text.strip()):  # as when the question was streamed too
        work = work.removesuffix(prompt.text.strip()).rstrip()
    return prompt.model_copy(update={"work": work})


def write_answer(prompt: PromptContent, answer: Answer, envelope: Message, secret: str | None = None) -> Reply:
    """Puts an answer in the agent's terms. `envelope` names the message, the task and the context."""
    return _BY_NAME[prompt.dialect].answer(prompt, answer, envelope, secret)


def problems(prompt: PromptContent, answer: Answer, language: Language = "en") -> dict[str, str]:
    """Says why an answer cannot be sent: by field name, or "" for the whole. Empty when it can."""
    names = {field.name for field in prompt.fields}
    found = {}
    for name, mistake in _mistakes(prompt, answer).items():
        place = name if name in names else ""
        found[place] = mistake.describe(language)
    return found


def _mistakes(prompt: PromptContent, answer: Answer) -> dict[str, EntryError]:
    if not _is_right_kind(prompt, answer):
        return {"": EntryError("misfit")}
    if prompt.kind in ("question", "choice") and blank(answer.text):
        return {"": EntryError("required")}
    dialect = _BY_NAME.get(prompt.dialect)  # Threadesk's own approvals have none
    return dialect.validate(prompt, answer) if dialect else {}


def _is_right_kind(prompt: PromptContent, answer: Answer) -> bool:
    is_decision = prompt.kind in ("approval", "secret", "sign_in")
    if is_decision != (answer.approved is not None):
        return False
    if prompt.kind == "sign_in" and not answer.approved:  # it is declined by stopping the run
        return False
    if prompt.calls:
        return _fits_calls(prompt, answer)
    if answer.calls:
        return False
    return not (is_decision and answer.text and not prompt.takes_comment)


def _fits_calls(prompt: PromptContent, answer: Answer) -> bool:
    if answer.calls and len(answer.calls) != len(prompt.calls):
        return False
    decided = decisions(prompt, answer)
    if answer.approved != any(decision.approved for _, decision in decided):
        return False
    for call, decision in decided:
        if decision.arguments is not None and not (call.editable and decision.approved):
            return False
        if decision.approved and decision.text and not call.takes_answer:
            return False
    return True
