"""How the orchestrator says no."""


def key_of(say: str) -> str:
    """A sentence's catalogue key. Most are in the area `run`, and name none."""
    return say if "." in say else f"run.{say}"


class Refusal(Exception):
    """Nothing was changed. The console tells only the person who acted, with the catalogue's sentence `say`."""

    def __init__(self, say: str, **values: object) -> None:
        super().__init__(say)
        self.say, self.values = say, values


class Misfit(Refusal):
    """The answer breaks the prompt's rules. `problems` are by field name."""

    def __init__(self, problems: dict[str, str]) -> None:
        super().__init__("answer_does_not_fit", reason=" ".join(problems.values()))
        self.problems = problems


class Unchecked(Refusal):
    """Who someone is could not be found out, which never counts as a yes."""

    def __init__(self, reason: str) -> None:
        super().__init__("unchecked", reason=reason)
        self.reason = reason
