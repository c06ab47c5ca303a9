"""The rule brain: pasted code or a recipe as the draft, and mechanical repairs. It invents no logic."""

from threadesk.agents.code.conventions import bare_excepts, defined, misnamed, undocumented
from threadesk.agents.code.examples import called_names, parse
from threadesk.agents.code.request import CodeRequest
from threadesk.agents.code.work import Draft
from threadesk.agents.review import Verdict
from threadesk.agents.worker import edits
from threadesk.agents.worker.changes import with_renames
from threadesk.agents.worker.cookbook import Recipe, recipe_for
from threadesk.agents.worker.docstrings import add_docstrings
from threadesk.config.catalogue import Language, say

MECHANICAL = frozenset({"docstring", "naming", "exceptions"})


def write(request: CodeRequest, language: Language) -> Draft | None:
    """A first draft, or None when there is neither code nor a recipe."""
    if request.code:
        return from_paste(request)
    recipe = recipe_for(request)
    return from_recipe(recipe, request, language) if recipe else None


def from_paste(request: CodeRequest) -> Draft:
    code = request.code
    return Draft(code=code, examples=request.examples, test_file=request.test_file, pasted=code, wanted=request.prose)


def from_recipe(recipe: Recipe, request: CodeRequest, language: Language) -> Draft:
    draft = Draft(
        code=recipe.code.rstrip(),
        wanted=request.prose,
        examples=request.examples,
        test_file=request.test_file,
        tests=recipe.tests,
        recipe=recipe.label[language],
    )
    # The person's examples show what they want the function to be called.
    unknown = called_names(request.examples) - defined(recipe.code)
    return with_renames(draft, {recipe.function: unknown.pop()}, language) if len(unknown) == 1 else draft


def repair(draft: Draft, verdict: Verdict, language: Language) -> Draft:
    """Fixes what the verdict names, as far as it is mechanical."""
    failed = {finding.check for finding in verdict.faults}
    if "naming" in failed:
        draft = _fix_names(draft, language)
    if "exceptions" in failed:
        draft = _fix_excepts(draft, language)
    if "docstring" in failed:
        draft = _fix_docstrings(draft, language)
    return draft


def _fix_names(draft: Draft, language: Language) -> Draft:
    tree = parse(draft.code)
    return with_renames(draft, misnamed(tree), language) if tree else draft


def _fix_excepts(draft: Draft, language: Language) -> Draft:
    tree = parse(draft.code)
    if not tree or not bare_excepts(tree):
        return draft
    return _edited(draft, edits.narrow_excepts(draft.code, tree), say("worker.narrowed", language))


def _fix_docstrings(draft: Draft, language: Language) -> Draft:
    tree = parse(draft.code)
    if not tree or not undocumented(tree):
        return draft
    names = ", ".join(f"`{function.name}`" for function in undocumented(tree))
    return _edited(draft, add_docstrings(draft.code, tree, language), say("worker.documented", language, names=names))


def _edited(draft: Draft, code: str, note: str) -> Draft:
    return draft.model_copy(update={"code": code, "edits": (*draft.edits, note)})
