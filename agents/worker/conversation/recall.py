"""Takes in the messages of runs that were stopped or expired, so that their code and examples are not lost."""

from dataclasses import replace

from threadesk.agents.code.request import CodeRequest, Doubt
from threadesk.agents.code.work import Draft
from threadesk.agents.worker import rule
from threadesk.agents.worker.changes import amend, refers_to, submitted, with_examples, without_dropped
from threadesk.agents.worker.conversation import doubts, intent
from threadesk.agents.worker.conversation.reading import parsed
from threadesk.agents.worker.cookbook import recipe_for
from threadesk.config.catalogue import Language, say


def catch_up(earlier: Draft, language: Language, *, use_recipes: bool) -> tuple[Draft, list[Doubt]]:
    """The draft after its pending messages, as far as rules can apply them, and the doubts that they left open."""
    draft = earlier.model_copy(update={"pending": ()})
    unanswered: list[Doubt] = []
    for text in earlier.pending:
        if text in (say("doubts.none_is_example", language), say("doubts.leave_rest", language)):
            unanswered = []
            continue
        if text == say("doubts.not_example", language) or intent.wants_to_skip(text):
            unanswered = unanswered[1:]
            continue
        draft, request = without_dropped(draft, text, parsed(text, draft.code))
        request = doubts.find(text, request, submitted(draft))
        is_recipe = use_recipes and not request.code and recipe_for(request) is not None
        if draft.code and not is_recipe and refers_to(request, draft):
            draft, _ = amend(draft, request, language)
        elif not draft.code:
            draft = _gathered(draft, request, language, is_recipe=is_recipe)
        elif request.code or is_recipe:
            draft = _gathered(Draft(code=""), request, language, is_recipe=is_recipe)
            unanswered = []
        unanswered = [*doubts.still_open(unanswered, request.examples), *request.doubts]
    return draft, unanswered


def _gathered(waiting: Draft, request: CodeRequest, language: Language, *, is_recipe: bool) -> Draft:
    """A draft of the request, with the examples and tests that were waiting for code."""
    examples = with_examples(waiting, request.examples).examples
    whole = replace(request, examples=examples, test_file=request.test_file or waiting.test_file)
    written = rule.write(whole, language) if request.code or is_recipe else None
    return written or Draft(code="", examples=examples, test_file=whole.test_file)
