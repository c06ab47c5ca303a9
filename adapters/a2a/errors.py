"""What can go wrong with an agent, by what the caller should do about it."""


class PeerError(Exception):
    """The text names the cause, is fit to show, and holds no credential."""


class Unreachable(PeerError):
    """The request did not arrive, so it is safe to send again."""


class Unclear(PeerError):
    """The request may or may not have arrived."""


class Refused(PeerError):
    """The agent answered with an error, or with something that is not A2A."""

    def __init__(self, reason: str, *, code: int | None = None, status: int = 200) -> None:
        super().__init__(reason)
        self.code, self.status = code, status


TASK_NOT_FOUND = -32001
NOT_CANCELABLE = -32002
