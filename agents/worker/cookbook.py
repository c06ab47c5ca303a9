"""The recipes, and the strict match between a request and one of them."""

import re
from functools import cache
from pathlib import Path

from threadesk.agents.code.request import CodeRequest
from threadesk.agents.topic import topic_words
from threadesk.config.catalogue import Language
from threadesk.config.files import Section, load

_LONGEST_TOPIC = 200  # characters; no trigger is longer


class Recipe(Section):
    """A ready-made function with its tests, and the requests that it answers."""

    label: dict[Language, str]
    function: str  # the one that a person's examples would call
    triggers: tuple[re.Pattern[str], ...]
    code: str
    tests: str

    def answers(self, topic: str) -> bool:
        """Whether the recipe is for this topic. The labels are offered to people, so they count as triggers."""
        labels = (" ".join(topic_words(label)) for label in self.label.values())
        return any(trigger.fullmatch(topic) for trigger in self.triggers) or topic in labels


@cache
def recipes() -> tuple[Recipe, ...]:
    return tuple(load(Recipe, path) for path in sorted(Path(__file__).with_name("recipes").glob("*.yaml")))


def recipe_for(request: CodeRequest) -> Recipe | None:
    """The recipe whose trigger accounts for every word. One word more may be a demand that it does not meet."""
    topic = " ".join(request.topic)
    if len(topic) > _LONGEST_TOPIC:
        return None
    return next((each for each in recipes() if each.answers(topic)), None)
