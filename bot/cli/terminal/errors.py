"""What cuts a step of the terminal short."""


class Interrupted(Exception):
    """The person pressed Ctrl-C. Ctrl-D raises EOFError instead."""


class Refused(Exception):
    """The bot refused a request. `problems` says what is wrong with an answer, by field name."""

    def __init__(self, text: str, problems: dict[str, str] | None = None) -> None:
        super().__init__(text)
        self.problems = problems or {}
