"""The recipes, and how well each fits a request: surely, nearly, or not at all.

To add one, put a YAML file with the keys of `Recipe` in `recipes/`. Its `triggers` are matched against the request's
lower-cased words, without punctuation and courtesies. In its `keywords`, CHECK, CONVERT, MASK, ADD and DICT stand for
shared groups. Then add an English request, a Korean one and a near miss to tests/agents/reviewer/test_recipes.py, which
also has each recipe reviewed.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from threadesk.agents.code.request import CodeRequest
from threadesk.agents.topic import topic_words
from threadesk.agents.worker import vocabulary
from threadesk.config.catalogue import Language
from threadesk.config.files import Section, load

_LONGEST_TOPIC = 200  # characters; a longer request asks for more than a recipe does
_MOST_OFFERS = 3
_MOST_UNKNOWN_WORDS = 2  # in a request that names only a recipe's subject


class Recipe(Section):
    """A ready-made function with its tests, and the requests that it answers."""

    label: dict[Language, str]
    function: str  # the one that a person's examples would call
    triggers: tuple[re.Pattern[str], ...] = ()
    keywords: tuple[str, ...] = ()  # groups of synonyms, the subject first; a request needs a word of each
    optional: str = ""  # other words that ask for nothing that the recipe lacks
    result: str = ""  # of a conversion, words for what comes out, so that its reverse is not taken for it
    confirm: bool = False  # its keywords also describe other functions, so a match by them is only offered
    code: str
    tests: str

    def answers(self, topic: str) -> bool:
        """Whether the topic is one of its set phrases. The labels are offered to people, so they count."""
        labels = (" ".join(topic_words(label)) for label in self.label.values())
        return any(trigger.fullmatch(topic) for trigger in self.triggers) or topic in labels


@dataclass(frozen=True, slots=True)
class _Fit:
    """How a request's words compare with a recipe's keywords."""

    recipe: Recipe
    lacking: int  # groups of keywords that the request has no word of
    unknown: int  # words that the recipe does not account for; each may be a demand that it does not meet


@cache
def recipes() -> tuple[Recipe, ...]:
    return tuple(load(Recipe, path) for path in sorted(Path(__file__).with_name("recipes").glob("*.yaml")))


def recipe_for(request: CodeRequest) -> Recipe | None:
    """The recipe that surely is meant: by a set phrase, or as the only one that accounts for every word."""
    words = _words(request)
    for topic in (" ".join(request.topic), " ".join(words)) if words else ():
        for recipe in recipes():
            if recipe.answers(topic):
                return recipe
    perfect = [fit.recipe for fit in _fits(words) if not fit.lacking and not fit.unknown]
    if len(perfect) != 1 or perfect[0].confirm:
        return None
    [recipe] = perfect
    if recipe.result and vocabulary.is_reversed(request.prose, recipe.result):
        return None
    return recipe


def near_recipes(request: CodeRequest, *, wholly: bool = False) -> list[Recipe]:
    """The recipes worth offering, the best first. With `wholly`, only those that lack none of their keywords."""
    fits = _fits(_words(request))
    near = [fit for fit in fits if not fit.lacking]
    if not near and not wholly:
        near = [fit for fit in fits if fit.unknown <= _MOST_UNKNOWN_WORDS]
    near.sort(key=lambda fit: (fit.lacking, fit.unknown))
    return [fit.recipe for fit in near[:_MOST_OFFERS]]


def _words(request: CodeRequest) -> list[str]:
    topic = request.topic if len(request.prose) <= 10 * _LONGEST_TOPIC else []
    if len(" ".join(topic)) > _LONGEST_TOPIC:
        return []
    return [word for word in topic if not vocabulary.is_neutral(word)]


def _fits(words: list[str]) -> list[_Fit]:
    """The fit of each recipe whose subject the words name."""
    fits = []
    for recipe in recipes():
        if not recipe.keywords or not vocabulary.names(words, recipe.keywords[0]):
            continue
        known = " ".join((*recipe.keywords, recipe.optional))
        lacking = sum(not vocabulary.names(words, group) for group in recipe.keywords)
        unknown = sum(not vocabulary.accounts_for(word, known) for word in words)
        fits.append(_Fit(recipe, lacking, unknown))
    return fits
