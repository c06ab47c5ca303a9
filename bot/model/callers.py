"""What a caller asks and what it is told. These are the bodies of the HTTP API, which is described from them."""

import base64
import hashlib
import json
from datetime import datetime
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, StrictBool, StringConstraints, field_validator, model_validator

from threadesk.adapters.runtime.jsontext import Json

MAX_TEXT = 100_000
MAX_FILES = 20
MAX_CHOICES = 25

type Status = Literal["pending", "approved", "rejected", "answered", "expired", "withdrawn", "failed"]
type _Name = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f\x7f]+$")]
type _Choice = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=75)]


def caller_id(name: str) -> str:
    """What stands for a caller where a person's member id would."""
    return f"caller:{name}"


class CallerError(Exception):
    """A caller's request was refused, and nothing was changed."""

    def __init__(
        self,
        code: Literal["invalid", "not_found", "key_reused", "question_open", "over_limit"],
        message: str,
    ) -> None:
        super().__init__(message)
        self.code = code


class _Body(BaseModel, frozen=True, extra="forbid"):
    pass


class Tool(_Body, frozen=True):
    """The tool call to approve."""

    name: _Name
    arguments: Json = {}
    editable: StrictBool = Field(
        default=False, description="Lets approvers change the arguments. Set it only if you use those of the outcome."
    )


class Upload(_Body, frozen=True):
    """A file to show with the card. An approval is bound to its content."""

    name: _Name
    base64: str = Field(description="The content. Line breaks in the encoding are ignored.")

    @field_validator("base64")
    @classmethod
    def _check_encoding(cls, encoded: str) -> str:
        joined = "".join(encoded.split())
        try:
            base64.b64decode(joined, validate=True)
        except ValueError:
            raise ValueError("is not base64") from None
        return joined

    @property
    def content(self) -> bytes:
        return base64.b64decode(self.base64)


class CallerRequest(_Body, frozen=True):
    """Something to put to people."""

    key: _Name = Field(description="Names this request. The same key and content give the same card and outcome.")
    kind: Literal["approval", "question", "form"] = "approval"
    text: str = Field(default="", max_length=MAX_TEXT, description="What is asked. It is shown as it is written.")
    tool: Tool | None = Field(default=None, description="Of an approval.")
    files: list[Upload] = Field(default=[], max_length=MAX_FILES)
    choices: list[_Choice] = Field(default=[], max_length=MAX_CHOICES, description="Of a question: one button each.")
    form_schema: Json | None = Field(default=None, alias="schema", description="Of a form: a JSON Schema.")
    run_id: Annotated[str, StringConstraints(max_length=200)] | None = Field(
        default=None, description="The run in whose thread the card belongs, from an A2A message's metadata."
    )

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if not (self.text.strip() or self.tool):
            raise ValueError("give a text, or a tool to approve")
        if self.tool and self.kind != "approval":
            raise ValueError('a tool needs the kind "approval"')
        if self.choices and self.kind != "question":
            raise ValueError('choices need the kind "question"')
        if len({choice.casefold() for choice in self.choices}) < len(self.choices):
            raise ValueError("two choices are the same")
        if bool(self.form_schema) != (self.kind == "form"):
            raise ValueError('a schema and the kind "form" go together')
        return self

    @property
    def digest(self) -> str:
        """Equal for two requests that ask the same, however their JSON was laid out."""
        given = self.model_dump(mode="json", exclude_defaults=True)
        return hashlib.sha256(json.dumps(given, sort_keys=True).encode()).hexdigest()


class Outcome(BaseModel, frozen=True, json_schema_serialization_defaults_required=True):
    """Where a request stands. Only the status `approved` is a yes."""

    id: str
    key: str
    status: Status
    hash: str = Field(description="The SHA-256 of what the card shows, as in the audit trail.")
    deadline: datetime = Field(description="When it expires, if nobody has decided.")
    decided_by: str | None = Field(default=None, description="The member id of who gave the final decision or answer.")
    approvers: list[str] = Field(default=[], description="The member ids of all who approved.")
    decided_at: datetime | None = None
    comment: str = Field(default="", description="The reason for a rejection, if one was given.")
    arguments: Json | None = Field(default=None, description="What the tool may run with. Null unless approved.")
    edited: bool = Field(default=False, description="Whether an approver changed the arguments.")
    answer: Any = Field(default=None, description="A question's text, or a form's value.")
    collect_by: datetime | None = Field(default=None, description="After this, an approval reads as expired.")
    reason: str = Field(default="", description="Why it is expired, withdrawn or failed.")
