"""Takes in the messages of runs that were stopped or expired, so that their code and examples are not lost."""

from dataclasses import replace

from threadesk.agents.code.request import Doubt
from threadesk.agents.code.work import Draft
from threadesk.agents.worker import rule
from threadesk.agents.worker.changes import amend, refers_to, submitted, without_dropped
from threadesk.agents.worker.conversation import doubts, intent
from threadesk.agents.worker.conversation.reading import parsed
from threadesk.config.catalogue import Language, say


def catch_up(earlier: Draft, language: Language) -> tuple[Draft, list[Doubt]]:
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
        if draft.code and refers_to(request, draft):
            draft, _ = amend(draft, request, language)
        else:
            request = replace(request, examples=(*(() if draft.code else draft.examples), *request.examples))
            fresh = rule.write(request, language)
            if fresh and draft.code:
                unanswered = []
            if fresh or not draft.code:
                draft = fresh or Draft(code="", examples=request.examples)
        unanswered = [*doubts.still_open(unanswered, request.examples), *request.doubts]
    return draft, unanswered
