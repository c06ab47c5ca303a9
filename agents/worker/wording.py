"""What the worker tells the person when it cannot go on alone."""

from collections.abc import Sequence

from threadesk.adapters.a2a.reading import fenced
from threadesk.agents.code.examples import as_read
from threadesk.agents.code.work import Draft
from threadesk.agents.host import Assignment
from threadesk.agents.review import Verdict
from threadesk.agents.worker.cookbook import recipes
from threadesk.agents.worker.merging import is_test_name, top_level_names
from threadesk.config.catalogue import Language, say

_MOST_LISTED = 10
_LONGEST_LISTED = 300  # characters


def listed(lines: Sequence[str], language: Language) -> str:
    """The first of the lines as a code block, and a count of the rest."""
    shown = [line if len(line) <= _LONGEST_LISTED else f"{line[:_LONGEST_LISTED]}…" for line in lines[:_MOST_LISTED]]
    block = fenced("\n".join(shown))
    rest = len(lines) - len(shown)
    return f"{block}\n\n{say('worker.and_more', language, count=rest)}" if rest else block


def main_function(draft: Draft) -> str:
    """A function to show in a sample example: first of all one that nothing has called."""
    if draft.verdict and draft.verdict.uncalled:
        return _as_called(draft.verdict.uncalled[0], draft)
    names = [name for name in top_level_names(draft.code) if not name.startswith("_") and not is_test_name(name)]
    return min(names, key=lambda name: (name[0].isupper(), name), default="f")


def _as_called(name: str, draft: Draft) -> str:
    """A function's present name, or a method as it is called on a new object."""
    owner, dot, method = name.rpartition(".")
    return f"{owner}(…).{method}" if dot else draft.renames.get(name, name)


def needs_model(reason: str, language: Language) -> str:
    """The reason, and the advice to connect a model."""
    return f"{reason}\n\n{say('worker.connect_model', language)}"


def not_applied(job: Assignment, draft: Draft) -> str:
    """Says that a change could not be made."""
    if job.brain == "rule":
        return say("worker.cannot_apply", job.language, name=main_function(draft))
    return say("worker.model_same", job.language)


def example_question(draft: Draft, language: Language) -> str:
    """Asks for the example that the last verdict lacked."""
    name = main_function(draft)
    verdict = draft.verdict
    if verdict and verdict.unreadable:
        return say("worker.ask_unreadable", language, name=name, examples=listed(verdict.unreadable, language))
    is_one_function = verdict and verdict.untested and verdict.uncalled == (name,)
    if verdict and verdict.uncalled and not is_one_function:
        names = ", ".join(f"`{draft.renames.get(each, each)}`" for each in verdict.uncalled)
        question = say("worker.ask_uncalled", language, names=names, name=name)
        has_methods = any("." in each for each in verdict.uncalled)
        return f"{question} {say('worker.with_set_up', language)}" if has_methods else question
    return say("worker.ask_example", language, name=name)


def no_recipe(language: Language) -> str:
    """Says that no recipe comes near."""
    return needs_model(say("worker.no_recipe", language, count=len(recipes())), language)


def foreign(kind: str, job: Assignment) -> str:
    """Names what was pasted in place of Python, and says what would work."""
    if kind == "diff":
        return say("worker.is_diff", job.language)
    named = say("worker.is_foreign", job.language, kind=kind)
    return named if job.brain == "rule" else f"{named} {say('worker.or_describe', job.language)}"


def could_not_check(verdict: Verdict, language: Language) -> str:
    """Ends a review that found no fault, and yet could not pass."""
    if not verdict.missing:
        return say("worker.check_failed", language)
    return say("worker.could_not_check", language, missing=", ".join(f"`{each}`" for each in verdict.missing))


def explanation(draft: Draft, standing: Sequence[str], language: Language) -> str:
    """Answers a complaint: which examples stand, what the last review found, and what would change that."""
    parts = []
    if standing:
        parts.append(say("worker.example_stands", language, examples=listed(list(map(as_read, standing)), language)))
    if draft.passed:
        parts.append(say("worker.why_passed", language))
    elif draft.verdict and draft.verdict.faults:
        findings = listed([finding.text for finding in draft.verdict.faults], language)
        parts.append(say("worker.why_rejected", language, findings=findings))
    elif draft.verdict and draft.verdict.missing:
        return could_not_check(draft.verdict, language)
    parts.append(say("worker.what_next", language, name=main_function(draft)))
    return "\n\n".join(parts)
