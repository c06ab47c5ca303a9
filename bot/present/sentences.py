"""A sentence of the catalogue with its values, before a console has put people and times in its own form."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from threadesk.bot.model.errors import Refusal, catalogue_key
from threadesk.bot.present.names import agent_name, skill_name
from threadesk.config.catalogue import Language, say

_PEOPLE = ("user", "bot")  # the names of the values that are people or groups
_MOMENTS = ("deadline", "when")  # and of those that are times
_AGENTS = ("agent", "by", "to")


@dataclass(frozen=True)
class Notation:
    """How one console writes the values in a sentence."""

    people: Callable[[Sequence[str]], str]
    moment: Callable[[float], str]
    other: Callable[[object], object]


@dataclass(frozen=True)
class Sentence:
    key: str
    values: Mapping[str, object] = field(default_factory=dict)

    @classmethod
    def of(cls, refusal: Refusal) -> "Sentence":
        return cls(refusal.say, refusal.values)

    def written(self, language: Language, notation: Notation) -> str:
        values = {name: _written(name, value, language, notation) for name, value in self.values.items()}
        return say(catalogue_key(self.key), language, **values)


def _written(name: str, value: object, language: Language, notation: Notation) -> object:
    if name in _PEOPLE:
        return notation.people(value if isinstance(value, list | tuple) else [str(value)])
    if name in _MOMENTS and isinstance(value, float):
        return notation.moment(value)
    if name in _AGENTS and isinstance(value, str):
        return notation.other(agent_name(value, language))
    if name == "skill" and isinstance(value, str):
        return notation.other(skill_name(value, language))
    if name == "meter":
        return say(f"run.meter_{value}", language)
    return notation.other(value)
