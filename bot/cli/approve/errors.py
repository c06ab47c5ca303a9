"""What keeps the command from an outcome."""


class Problem(Exception):
    """The command cannot go on. It names an entry of `messages/approve.yaml`, and the values for it."""

    exit_code = 1

    def __init__(self, entry: str, **values: object) -> None:
        super().__init__(entry)
        self.entry = entry
        self.values = values


class BadInput(Problem):
    """The arguments or the configuration are wrong, so a repeat would fail too."""

    exit_code = 2


class Unavailable(Exception):
    """The bot cannot take a call now, but may later."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class RateLimited(Unavailable):
    """The bot is there, but the caller has reached one of its limits."""


class Interrupted(BaseException):
    """A signal told the command to stop."""
