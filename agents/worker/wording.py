"""What the worker tells the person when it cannot go on alone."""

from threadesk.adapters.a2a.reading import fenced
from threadesk.agents.code.conventions import defined
from threadesk.agents.code.request import CodeRequest
from threadesk.agents.code.work import Draft
from threadesk.agents.host import Assignment
from threadesk.agents.topic import topic_words
from threadesk.agents.worker.cookbook import recipes
from threadesk.config.catalogue import Language, say

_MOST_OFFERS = 4


def main_function(draft: Draft) -> str:
    """A function's name to show in a sample example."""
    names = sorted(name for name in defined(draft.code) if not name.startswith(("_", "test_")))
    return names[0] if names else "f"


def needs_model(reason: str, language: Language) -> str:
    """The reason, and the advice to connect a model."""
    return f"{reason}\n\n{say('worker.connect_model', language)}"


def not_applied(job: Assignment, draft: Draft) -> str:
    """Says that a change could not be made."""
    if job.brain == "rule":
        return say("worker.cannot_apply", job.language, name=main_function(draft))
    return say("worker.model_same", job.language)


def example_question(draft: Draft, asked: int, language: Language) -> str:
    """Asks for an example. `asked` counts the earlier tries."""
    name = main_function(draft)
    if asked:
        return say("worker.ask_again", language, name=name)
    if draft.verdict and draft.verdict.unreadable:
        return say("worker.ask_unreadable", language, name=name, examples=fenced("\n".join(draft.verdict.unreadable)))
    return say("worker.ask_example", language, name=name)


def no_recipe(request: CodeRequest, language: Language) -> str:
    """Says that no recipe fits, and offers a few: first those that share words with the request."""
    topic = set(request.topic)
    labels = [recipe.label[language] for recipe in recipes()]
    labels.sort(key=lambda label: -len(topic.intersection(topic_words(label))))
    offers = "\n".join(f"- {label}" for label in labels[:_MOST_OFFERS])
    return needs_model(say("worker.no_recipe", language, recipes=offers, count=len(labels)), language)
