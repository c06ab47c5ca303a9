"""The recipes, and the strict match between a request and one of them."""

import re
from functools import cache
from pathlib import Path

from threadesk.agents.request import Request
from threadesk.config.catalogue import Language
from threadesk.config.files import Section, load

_LONGEST_TOPIC = 200  # characters; no trigger is longer


class Recipe(Section):
    label: dict[Language, str]
    function: str  # the one that a person's examples would call
    triggers: tuple[re.Pattern[str], ...]
    code: str
    tests: str

    def answers(self, topic: str) -> bool:
        """The labels are offered to people, so they count as triggers."""
        labels = (" ".join(Request(label).topic) for label in self.label.values())
        return any(trigger.fullmatch(topic) for trigger in self.triggers) or topic in labels


@cache
def recipes() -> tuple[Recipe, ...]:
    return tuple(load(Recipe, path) for path in sorted(Path(__file__).with_name("recipes").glob("*.yaml")))


def recipe_for(request: Request) -> Recipe | None:
    """A trigger must account for every word: one more may be a demand that the recipe does not meet."""
    topic = " ".join(request.topic)
    if len(topic) > _LONGEST_TOPIC:
        return None
    return next((each for each in recipes() if each.answers(topic)), None)
