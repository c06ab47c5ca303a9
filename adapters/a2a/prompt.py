"""The one shape in which every dialect asks a person, and is answered."""

from typing import Literal

from pydantic import BaseModel

from threadesk.adapters.a2a.types import Json


class Prompt(BaseModel, frozen=True):
    dialect: str
    kind: Literal["question", "choice", "approval"]
    text: str  # Markdown
    choices: tuple[str, ...] = ()
    takes_comment: bool = False  # an approval that can be sent back with changes
    asked_by: str = ""
    ref: Json = {}  # what the dialect needs in order to answer


class Answer(BaseModel, frozen=True):
    text: str = ""  # the reply, the choice, or the comment on an approval
    approved: bool | None = None
