"""The one shape in which every dialect asks a person, and is answered."""

from typing import Any, Literal

from pydantic import BaseModel

from threadesk.adapters.a2a.types import Json


class Field(BaseModel, frozen=True):
    name: str
    label: str
    kind: Literal["text", "number", "integer", "boolean", "choice", "choices", "json"] = "text"
    required: bool = True
    choices: tuple[str, ...] = ()  # as shown
    hint: str = ""
    default: Any = None  # in the shape that Answer.values takes


class Prompt(BaseModel, frozen=True):
    dialect: str
    kind: Literal["question", "choice", "form", "approval", "secret"]
    text: str  # Markdown
    choices: tuple[str, ...] = ()
    fields: tuple[Field, ...] = ()  # of a form, or what an approval needs besides the yes
    takes_comment: bool = False  # an approval that can be sent back with changes
    complaints: dict[str, str] = {}  # the agent's, about the last answer: by field name, or "" for the whole
    asked_by: str = ""
    ref: Json = {}  # what the dialect needs in order to answer; equal when the same request comes again


class Answer(BaseModel, frozen=True):
    """A secret is never held here: its Answer has only `approved`, which is False for a skip."""

    text: str = ""  # the reply, the choice, or the comment on an approval
    approved: bool | None = None
    # By field name, as entered: a bool for a boolean, a list of labels for choices, and text for all else.
    values: dict[str, str | bool | list[str]] = {}
