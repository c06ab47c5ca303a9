"""The one shape in which every dialect asks a person, and is answered."""

from typing import Any, Literal

import pydantic
from pydantic import BaseModel

from threadesk.adapters.runtime.jsontext import Json

type FieldKind = Literal["text", "number", "integer", "boolean", "choice", "choices", "json"]
# A form's entries by field name: a bool for a boolean, a list of labels for choices, and text for all else.
type Entries = dict[str, str | bool | list[str]]


class Field(BaseModel, frozen=True):
    """One input of a form."""

    name: str
    label: str
    kind: FieldKind = "text"
    required: bool = True
    choices: tuple[str, ...] = ()  # as shown
    hint: str = ""
    default: Any = None  # in the shape that Entries takes
    # Its entry is never shown or stored. Left out when False, so that the hashes of other forms stay what they were.
    secret: bool = pydantic.Field(default=False, exclude_if=lambda secret: not secret)


class ToolCall(BaseModel, frozen=True):
    """One action that an agent asks permission for."""

    id: str
    name: str  # empty when the agent names no tool
    arguments: Json = {}
    note: str = ""  # what the agent says about it, as Markdown
    editable: bool = False
    takes_answer: bool = False  # it may be a question, so words can be sent in place of a yes


class Observation(BaseModel, frozen=True):
    """Something that an agent tried, and what came of it."""

    subject: str
    outcome: str  # worded for the person


class Corrections(BaseModel, frozen=True):
    """Outcomes on an approval that a person may correct, and the agent's notation for a correction.

    A correction is one line of a request for changes: the subject, one of the two words, and what was entered.

    The word is `error_word` if the entry names an error, and otherwise `value_word`. So with "==" and "raises", the
    entry `None` gives `avg([]) == None`, and `ValueError` gives `avg([]) raises ValueError`. The form never approves,
    and cannot be sent empty. The agent shows the outcomes in its own text, and must check each value. Corrections and
    suggestions travel under those names in the metadata of the request's text part, beneath Threadesk's extension.
    """

    observations: tuple[Observation, ...] = pydantic.Field(min_length=1, max_length=20)
    value_word: str
    error_word: str
    error_endings: tuple[str, ...] = ()  # an entry whose first word ends so names an error


class PromptContent(BaseModel, frozen=True):
    """What an agent asks of a person."""

    dialect: str
    kind: Literal["question", "choice", "form", "approval", "secret", "sign_in"]
    text: str  # Markdown
    work: str = ""  # what the agent has produced so far, as Markdown
    work_digest: str = ""  # of the stored task's artifacts and files, by which a change to them shows
    # For the requester alone, such as a sign-in link. It is left out of the hash and the audit trail.
    private_text: str = pydantic.Field(default="", exclude=True, repr=False)
    choices: tuple[str, ...] = ()
    fields: tuple[Field, ...] = ()  # of a form, or what an approval needs besides the yes
    calls: tuple[ToolCall, ...] = ()  # of an approval
    takes_comment: bool = False  # an approval whose rejection can carry words to the agent
    # Left out when there are none, so that the hashes of other prompts stay what they were.
    corrections: Corrections | None = pydantic.Field(default=None, exclude_if=lambda given: given is None)
    takes_secret: bool = False  # a sign-in that ends with the person handing something over
    may_be_approval: bool = False  # a question that is not marked as one, so its answer may be "yes, go ahead"
    blocks_context: bool = False  # whether the agent's conversation is unusable if this is never answered
    answer_within: float | None = None  # seconds after which the agent stops waiting
    complaints: dict[str, str] = {}  # the agent's, about the last answer: by field name, or "" for the whole
    asked_by: str = ""
    signs_off: str = ""  # of an approval that Threadesk itself asks for: the question whose answer it releases
    ref: Json = {}  # what the dialect needs in order to answer; equal when the same request comes again


class CallDecision(BaseModel, frozen=True):
    """What a person decided about one tool call."""

    approved: bool
    arguments: Json | None = None  # all of them, when any was edited
    text: str = ""  # the reason for a rejection, or the words that go in place of a yes


class Answer(BaseModel, frozen=True):
    """A person's response to a prompt. A secret is never held here: its Answer has only `approved`."""

    text: str = ""  # the reply, the choice, the comment on a rejection, or the words that go in place of a yes
    approved: bool | None = None  # with `calls`, whether any of them is approved
    values: Entries = {}
    calls: tuple[CallDecision, ...] = ()  # one for each call of the prompt, unless the rest holds for them all


def decisions(prompt: PromptContent, answer: Answer) -> list[tuple[ToolCall, CallDecision]]:
    """Pairs each call of a prompt with what was decided about it."""
    if answer.calls:
        return list(zip(prompt.calls, answer.calls, strict=True))
    for_all = CallDecision(approved=answer.approved is True, text=answer.text)
    return [(call, for_all) for call in prompt.calls]
