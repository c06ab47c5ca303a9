"""How the bot says no."""


def catalogue_key(say: str) -> str:
    """The full key of a sentence. Most are in the area `run`, and name none."""
    return say if "." in say else f"run.{say}"


class Refusal(Exception):
    """An act was refused, and nothing was changed. Only the person who acted is told, by the sentence `say`."""

    def __init__(self, say: str, **values: object) -> None:
        super().__init__(say)
        self.say = say
        self.values = values


class InvalidAnswer(Refusal):
    """An answer breaks its prompt's rules. `problems` are by field name."""

    def __init__(self, problems: dict[str, str]) -> None:
        super().__init__("answer_does_not_fit", reason=" ".join(problems.values()))
        self.problems = problems


class LookupFailed(Refusal):
    """Who someone is could not be found out, which never counts as a yes."""

    def __init__(self, reason: str) -> None:
        super().__init__("unchecked", reason=reason)
        self.reason = reason


class OverLimit(Refusal):
    """A person has passed one of their limits. Raising it rolls the request back, so it is not counted."""


class FileLeftOut(Refusal):
    """A file cannot be passed on, and the rest of its message goes without it."""

    def __init__(self, say: str, name: str, **values: object) -> None:
        super().__init__(say, name=name, **values)
        self.name = name
