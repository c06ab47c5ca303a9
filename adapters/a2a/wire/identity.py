"""Who is asking, where, and who decided, as a message's metadata states it.

It is the word of the message's sender. The sender itself is known only by its credential.

The bot takes the ids from Slack's authenticated events or the local login, never from a message's text. The requester
is the same on every message of a task, and for a schedule is its owner. A language is a BCP 47 tag, and a time zone an
IANA name. A profile that cannot be looked up in two seconds goes as its id alone. Threadesk's agents pass the identity
on, refuse a malformed one with -32602, put it in no prompt, and never use it to decide who may call them.
"""

from dataclasses import replace

from pydantic import BaseModel, ValidationError

from threadesk.adapters.a2a.types import Message
from threadesk.adapters.runtime.jsontext import Json

IDENTITY = "urn:threadesk:identity:v1"  # the key in a message's metadata


class Profile(BaseModel, frozen=True):
    """A person. What could not be found out is None."""

    id: str
    name: str | None = None
    language: str | None = None  # a BCP 47 tag
    timezone: str | None = None  # an IANA name
    email: str | None = None


class Decision(BaseModel, frozen=True):
    """The people behind an answer, or behind a request that passed a gate."""

    by: Profile  # who gave the answer, or the last signature
    approvers: tuple[Profile, ...] = ()  # in the order of signing; empty unless something was approved


class Identity(BaseModel, frozen=True):
    """On whose behalf a message is sent."""

    requester: Profile
    console: str | None = None
    channel: str | None = None
    thread_url: str | None = None
    run_id: str | None = None
    decision: Decision | None = None
    stated_by: str | None = None  # the sender, as the receiver knows it; never taken from the message

    def as_json(self) -> Json:
        return self.model_dump(mode="json", exclude_none=True)


_NO_EMAIL = {"email": True}
_EMAILS: Json = {"requester": _NO_EMAIL, "decision": {"by": _NO_EMAIL, "approvers": {"__all__": _NO_EMAIL}}}


def with_identity(message: Message, identity: Identity | None, *, share_email: bool) -> Message:
    """The message with the identity in its metadata."""
    if identity is None:
        return message
    left_out: Json = {"stated_by": True}
    if not share_email:
        left_out |= _EMAILS
    stated = identity.model_dump(mode="json", exclude_none=True, exclude=left_out)
    return replace(message, metadata={**message.metadata, IDENTITY: stated})


def read_identity(message: Message, sender: str) -> Identity | None:
    """What `sender` states in a message, if that is anything readable."""
    stated = message.metadata.get(IDENTITY)
    if not isinstance(stated, dict):
        return None
    try:
        return Identity.model_validate(stated | {"stated_by": sender})
    except ValidationError:
        return None


def without_details_of(stated: Identity, person: str) -> Identity:
    """The identity with nothing but the id left of one person."""

    def reduced(profile: Profile) -> Profile:
        return Profile(id=person) if profile.id == person else profile

    decision = stated.decision
    if decision:
        decision = Decision(by=reduced(decision.by), approvers=tuple(map(reduced, decision.approvers)))
    return stated.model_copy(update={"requester": reduced(stated.requester), "decision": decision})


def identity_problem(message: Message) -> str:
    """Why a message's identity cannot be read. Empty when it can, or when there is none."""
    stated = message.metadata.get(IDENTITY)
    if stated is None:
        return ""
    try:
        Identity.model_validate(stated)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, (IDENTITY, *first["loc"])))
        return f"The metadata is invalid at {place}: {first['msg']}."
    return ""
