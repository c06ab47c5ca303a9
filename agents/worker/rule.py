"""The rule brain: pasted code or a recipe as the draft, and mechanical repairs. It invents no logic."""

from threadesk.agents.conventions import bare_excepts, misnamed, undocumented
from threadesk.agents.examples import called_names
from threadesk.agents.request import Request, parse
from threadesk.agents.review import Verdict
from threadesk.agents.work import Draft
from threadesk.agents.worker import edits
from threadesk.agents.worker.changes import defined, with_renames
from threadesk.agents.worker.cookbook import recipe_for
from threadesk.config.catalogue import Language, say

MECHANICAL = frozenset({"docstring", "naming", "exceptions"})


def write(request: Request, language: Language) -> Draft | None:
    """A first draft, or None when there is neither code nor a recipe."""
    if request.code:
        return Draft(code=request.code, examples=request.examples, pasted=request.code, wanted=request.prose)
    recipe = recipe_for(request)
    if recipe is None:
        return None
    draft = Draft(
        code=recipe.code.rstrip(),
        wanted=request.prose,
        examples=request.examples,
        tests=recipe.tests,
        recipe=recipe.label[language],
    )
    # The person's examples show what they want the function to be called.
    unknown = called_names(request.examples) - defined(recipe.code)
    return with_renames(draft, {recipe.function: unknown.pop()}, language) if len(unknown) == 1 else draft


def repair(draft: Draft, verdict: Verdict, language: Language) -> Draft:
    """Mends what the verdict names, as far as it is mechanical."""
    named = {finding.check for finding in verdict.findings}
    if "naming" in named and (tree := parse(draft.code)):
        draft = with_renames(draft, misnamed(tree), language)
    if "exceptions" in named and (tree := parse(draft.code)) and bare_excepts(tree):
        draft = _edited(draft, edits.narrow_excepts(draft.code, tree), say("worker.narrowed", language))
    if "docstring" in named and (tree := parse(draft.code)) and (bare := undocumented(tree)):
        note = say("worker.documented", language, names=", ".join(f"`{function.name}`" for function in bare))
        draft = _edited(draft, edits.add_docstrings(draft.code, tree, language), note)
    return draft


def _edited(draft: Draft, code: str, note: str) -> Draft:
    return draft.model_copy(update={"code": code, "edits": (*draft.edits, note)})
