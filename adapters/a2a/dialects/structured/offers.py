"""What Threadesk's extension adds to a request: suggested answers, and outcomes that can be corrected.

Both stand in the metadata of the request's text, so the schema is the same for a client that knows neither.
"""

from pydantic import ValidationError

from threadesk.adapters.a2a.forms.untrusted import as_list, as_object
from threadesk.adapters.a2a.prompt import Corrections, PromptContent
from threadesk.adapters.a2a.types import THREADESK, Message

SUGGESTIONS = "suggestions"
CORRECTIONS = "corrections"


def with_offers(prompt: PromptContent, request: Message) -> PromptContent:
    """The prompt with what its request offers. Any agent may write an offer, so a malformed one is ignored."""
    if prompt.kind == "question":
        offered = as_list(_offer(request, SUGGESTIONS))
        suggestions = [each for each in offered if isinstance(each, str) and each.strip()]
        return prompt.model_copy(update={"choices": tuple(dict.fromkeys(suggestions))})
    if not prompt.takes_comment:
        return prompt
    try:
        corrections = Corrections.model_validate(_offer(request, CORRECTIONS))
    except ValidationError:
        return prompt
    return prompt.model_copy(update={"corrections": corrections})


def _offer(request: Message, name: str) -> object:
    marks = (as_object(part.metadata.get(THREADESK)) for part in request.parts)
    return next((mark[name] for mark in marks if name in mark), None)
