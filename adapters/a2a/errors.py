"""What can go wrong with an agent, by what the caller should do about it."""

from typing import Literal

# The kind of refusal, when it is one for which people can be told what to do.
type Advice = Literal["", "on_leave", "asleep", "waking", "rate_limited", "credentials", "version"]

# JSON-RPC's error codes, and A2A's.
TASK_NOT_FOUND = -32001
NOT_CANCELABLE = -32002
UNSUPPORTED = -32004
WRONG_VERSION = -32009
INVALID_REQUEST = -32600
NO_SUCH_METHOD = -32601
INTERNAL = -32603

_BY_CODE: dict[int | None, Advice] = {-32013: "on_leave", -32014: "asleep", -32015: "waking", WRONG_VERSION: "version"}
_BY_STATUS: dict[int, Advice] = {401: "credentials", 403: "credentials", 429: "rate_limited"}


class PeerError(Exception):
    """A call to an agent failed. The text names the cause, is fit to show, and holds no credential."""


class Unreachable(PeerError):
    """The request did not arrive, so it is safe to send again."""


class Unclear(PeerError):
    """The request may or may not have arrived."""


class ServerFault(Unclear):
    """The agent's own server failed on the request, perhaps after acting on it and before recording that."""


class FellSilent(Unclear):
    """A stream stayed open and silent, though its task has paused or ended."""


class Refused(PeerError):
    """The agent answered with an error, or with something that is not A2A."""

    def __init__(self, reason: str, *, code: int | None = None, status: int = 200, advice: Advice = "") -> None:
        super().__init__(reason)
        self.code = code
        self.status = status
        self.advice: Advice = advice or _BY_CODE.get(code) or _BY_STATUS.get(status, "")
        self.retry_after: float | None = None

    @property
    def is_temporary(self) -> bool:
        """Whether the agent only said "not now"."""
        return self.advice in ("rate_limited", "waking")

    @property
    def unsupported(self) -> bool:
        """The agent does not offer the operation, so it ran nothing."""
        return self.code in (UNSUPPORTED, NO_SUCH_METHOD) or (self.code is None and self.status in (404, 405))


class PauseClosed(Refused):
    """The agent no longer waits for this answer: it has timed out, been answered or been cancelled."""
