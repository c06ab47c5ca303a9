"""How the orchestrator says no."""


class Refusal(Exception):
    """Nothing was changed. The console tells only the person who acted, with the catalogue's sentence `say`."""

    def __init__(self, say: str, **values: object) -> None:
        super().__init__(say)
        self.say, self.values = say, values
