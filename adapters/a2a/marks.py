"""What Threadesk's extension says of an agent's message, as typed values."""

from dataclasses import dataclass

from threadesk.adapters.a2a.types import Message

_LONGEST_NAME = 100  # characters, of a tool
_MOST_SPENT = 10**15  # in one report: past any cap, and far from overflowing a day's sum


@dataclass(frozen=True, slots=True)
class VerdictMark:
    """The message is a reviewer's judgement."""

    by: str
    round: int
    passed: bool
    code: str
    unchecked: bool = False  # it did not pass because it could not be checked, which is no rejection


@dataclass(frozen=True, slots=True)
class DelegationMark:
    """The message says that one agent has handed work to another."""

    by: str
    to: str
    skill: str


@dataclass(frozen=True, slots=True)
class UsageMark:
    """The message reports model use."""

    currency: str
    calls: float
    tokens: float
    cost: float


@dataclass(frozen=True, slots=True)
class NoteMark:
    """The message is meant to stay in the thread."""

    by: str


@dataclass(frozen=True, slots=True)
class ToolMark:
    """The message says that an agent has called a tool."""

    by: str
    name: str


type Mark = VerdictMark | DelegationMark | UsageMark | NoteMark | ToolMark


def read_mark(message: Message) -> Mark | None:
    """Reads a message's mark. Any agent may write one, so no value is trusted, and an unknown kind is a note."""
    raw = message.mark
    if not raw:
        return None
    by = str(raw.get("by") or "")
    match raw.get("kind"):
        case "verdict":
            passed = raw.get("passed") is True
            unchecked = not passed and raw.get("unchecked") is True
            return VerdictMark(by, _round(raw.get("round")), passed, str(raw.get("code") or ""), unchecked)
        case "delegated":
            return DelegationMark(by, str(raw.get("to")), str(raw.get("skill")))
        case "tool":
            return ToolMark(by, str(raw.get("name") or "")[:_LONGEST_NAME])
        case "usage":
            return UsageMark(
                currency=str(raw.get("currency", "")),
                calls=_amount(raw.get("calls")),
                tokens=_amount(raw.get("tokens")),
                cost=_amount(raw.get("cost")),
            )
    return NoteMark(by)


def _round(value: object) -> int:
    return int(value) if isinstance(value, int | float) and abs(value) < 2**31 else 1


def _amount(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return 0
    return min(value, _MOST_SPENT) if value > 0 else 0
