"""What is left of a record once its words are erased: who did what, when, and how it came out."""

from typing import Any

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.content import Answer, CallDecision, PromptContent, ToolCall
from threadesk.bot.model.requests import Request
from threadesk.config.catalogue import Language, say

_ERASED_REF = {"erased": True}
# The fields of events that hold a name or an id. Text in any other goes, so that a new field is safe by default.
_FACTS = frozenset(
    (
        *("user", "bot", "by", "to", "via", "agent", "skill", "say", "state", "currency", "meter", "cap"),
        *("prompt", "hash", "asks", "replay_of", "file"),
    )
)


def erased_mark(language: Language) -> str:
    """What stands where words were."""
    return say("retention.erased", language)


def erased_event(data: Json, mark: str) -> Json:
    """An event's stored form without its words."""
    erased = {name: value if name in _FACTS else _without_words(value, mark) for name, value in data.items()}
    if data.get("calls") and isinstance(data["calls"], list):
        erased["calls"] = [CallDecision(approved=call["approved"]).model_dump() for call in data["calls"]]
    return erased


def erased_request(request: Request, mark: str) -> Request:
    return Request(user=request.user, text=mark, via=request.via)


def erased_content(content: PromptContent, mark: str) -> PromptContent:
    """Each tool call leaves a blank, which its decision stands beside."""
    calls = tuple(ToolCall(id=str(position), name="") for position in range(len(content.calls)))
    return PromptContent(
        dialect=content.dialect, kind=content.kind, text=mark, calls=calls, signs_off=content.signs_off, ref=_ERASED_REF
    )


def is_erased(content: PromptContent) -> bool:
    return content.ref == _ERASED_REF


def erased_answer(answer: Answer, mark: str) -> Answer:
    calls = tuple(CallDecision(approved=call.approved) for call in answer.calls)
    return Answer(text=mark if answer.text else "", approved=answer.approved, calls=calls)


def _without_words(value: Any, mark: str) -> Any:
    if isinstance(value, str):
        return mark if value else ""
    if isinstance(value, dict | list):
        return type(value)()
    return value
