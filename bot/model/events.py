"""What happens in a run. Each event is one row of its thread's timeline, stored under its `kind` as JSON."""

from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal, cast, get_args

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.content import Entries
from threadesk.bot.model.records import PromptState, Run, RunState, Thread


@dataclass(frozen=True, slots=True)
class Requested:
    """A person asked for something."""

    kind: ClassVar[Literal["request"]] = "request"
    user: str
    text: str
    via: str
    agent: str


@dataclass(frozen=True, slots=True)
class Progress:
    """What an agent says while it works."""

    kind: ClassVar[Literal["progress"]] = "progress"
    by: str
    text: str


@dataclass(frozen=True, slots=True)
class Slow:
    """The response window has passed."""

    kind: ClassVar[Literal["slow"]] = "slow"


@dataclass(frozen=True, slots=True)
class Outage:
    """The agent cannot be reached. The run keeps trying by itself."""

    kind: ClassVar[Literal["outage"]] = "outage"
    reason: str


@dataclass(frozen=True, slots=True)
class Recovered:
    """The agent answers again, so the notice of its outage is taken down."""

    kind: ClassVar[Literal["recovered"]] = "recovered"


@dataclass(frozen=True, slots=True)
class Usage:
    """What an agent has spent on a model."""

    kind: ClassVar[Literal["usage"]] = "usage"
    currency: str
    calls: float
    tokens: float
    cost: float


@dataclass(frozen=True, slots=True)
class Note:
    """Something that an agent wants to stay in the thread."""

    kind: ClassVar[Literal["note"]] = "note"
    by: str
    text: str


@dataclass(frozen=True, slots=True)
class Verdict:
    """A reviewer's judgement, unedited."""

    kind: ClassVar[Literal["verdict"]] = "verdict"
    by: str
    round: int
    passed: bool
    text: str
    code: str = ""  # that was judged, when the agent gives it
    unchecked: bool = False  # it did not pass because it could not be checked

    @property
    def outcome(self) -> Literal["passed", "rejected", "unchecked"]:
        if self.passed:
            return "passed"
        return "unchecked" if self.unchecked else "rejected"


@dataclass(frozen=True, slots=True)
class Delegated:
    """One agent handed work to another."""

    kind: ClassVar[Literal["delegated"]] = "delegated"
    by: str
    to: str
    skill: str


@dataclass(frozen=True, slots=True)
class ToolUsed:
    """An agent called a tool. Its arguments and its result are never kept."""

    kind: ClassVar[Literal["tool"]] = "tool"
    by: str
    name: str


@dataclass(frozen=True, slots=True)
class Prompted:
    """A prompt's card is to be shown."""

    kind: ClassVar[Literal["prompt"]] = "prompt"
    prompt: str
    hash: str
    asks: str = ""  # the kind of prompt
    again: bool = False  # the prompt was open already, and only its card has changed


@dataclass(frozen=True, slots=True)
class Decided:
    """A person answered a prompt, or signed it."""

    kind: ClassVar[Literal["decision"]] = "decision"
    prompt: str
    user: str
    hash: str
    final: bool  # no further signature is needed
    text: str = ""
    approved: bool | None = None
    values: Entries = field(default_factory=dict)
    calls: list[Json] = field(default_factory=list)
    replay_of: str = ""  # the prompt that the person answered, when Retry or Reopen gives that answer again


@dataclass(frozen=True, slots=True)
class Reminded:
    """A prompt is still open, well into its window."""

    kind: ClassVar[Literal["reminder"]] = "reminder"
    prompt: str
    escalated: bool
    to: list[str] = field(default_factory=list)  # the people and groups that an escalation tells


@dataclass(frozen=True, slots=True)
class PromptClosed:
    """A prompt has reached its last state."""

    kind: ClassVar[Literal["closed"]] = "closed"
    prompt: str
    state: PromptState


@dataclass(frozen=True, slots=True)
class FileReturned:
    """An agent sent a file."""

    kind: ClassVar[Literal["file"]] = "file"
    file: str  # its id in the store
    name: str
    size: int


@dataclass(frozen=True, slots=True)
class Result:
    """An agent's answer."""

    kind: ClassVar[Literal["result"]] = "result"
    text: str


@dataclass(frozen=True, slots=True)
class Notice:
    """A sentence of Threadesk's own, perhaps with an agent's words below it."""

    kind: ClassVar[Literal["notice"]] = "notice"
    say: str  # a catalogue key
    values: Json = field(default_factory=dict)
    text: str = ""


@dataclass(frozen=True, slots=True)
class Trouble:
    """Like a notice, but it offers Retry or Reopen."""

    kind: ClassVar[Literal["trouble"]] = "trouble"
    say: str
    values: Json = field(default_factory=dict)
    text: str = ""


@dataclass(frozen=True, slots=True)
class Ended:
    """The run has reached its last state."""

    kind: ClassVar[Literal["ended"]] = "ended"
    state: RunState


@dataclass(frozen=True, slots=True)
class Retried:
    """A person pressed Retry or Reopen."""

    kind: ClassVar[Literal["retried"]] = "retried"
    user: str
    trouble: int  # the number of the row that offered it


@dataclass(frozen=True, slots=True)
class Voted:
    """A person rated the run's result. Their latest vote is the one that counts."""

    kind: ClassVar[Literal["vote"]] = "vote"
    user: str
    helpful: bool


type Event = (
    Requested
    | Progress
    | Slow
    | Outage
    | Recovered
    | Usage
    | Note
    | Verdict
    | Delegated
    | ToolUsed
    | Prompted
    | Decided
    | Reminded
    | PromptClosed
    | FileReturned
    | Result
    | Notice
    | Trouble
    | Ended
    | Retried
    | Voted
)

_TYPES: dict[str, Any] = {each.kind: each for each in get_args(Event.__value__)}
_FIELD_NAMES = {kind: [each.name for each in fields(event_type)] for kind, event_type in _TYPES.items()}


@dataclass(frozen=True, slots=True)
class Entry:
    """One row of a timeline."""

    thread_id: str
    seq: int
    run_id: str
    at: float
    event: Event


@dataclass(frozen=True, slots=True)
class Backlog:
    """A thread, and the rows that its console has yet to show."""

    thread: Thread
    entries: list[Entry]
    first_run: Run | None  # of the first row


def event_to_json(event: Event) -> Json:
    """An event's stored form. A sentence's values stand beside its other fields."""
    if isinstance(event, Notice | Trouble):
        return {"say": event.say, **event.values} | ({"text": event.text} if event.text else {})
    return {name: getattr(event, name) for name in _FIELD_NAMES[event.kind]}


def event_from_json(kind: str, data: Json) -> Event:
    if kind in (Notice.kind, Trouble.kind):
        values = {name: value for name, value in data.items() if name not in ("say", "text")}
        data = {"say": data["say"], "values": values, "text": data.get("text", "")}
    return cast(Event, _TYPES[kind](**data))
