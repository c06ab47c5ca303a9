"""A chat model that follows a script, so that the example needs no key."""

import json
import re
import uuid
from typing import Any, Self

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult

_ORDER = re.compile(r"\b\d{4}\b")
_HINT = "Try `order 1042 arrived with a chipped lid`, or order 1043."


def _calling(tool: str, arguments: dict[str, Any], words: str = "") -> AIMessage:
    return AIMessage(words, tool_calls=[{"id": f"call_{uuid.uuid4().hex}", "name": tool, "args": arguments}])


def _look_up(request: str) -> AIMessage:
    order_numbers = _ORDER.findall(request)
    if not order_numbers:
        return AIMessage(f"I am a scripted example, and I need an order number. {_HINT}")
    return _calling("look_up_order", {"order": int(order_numbers[-1])})


def _propose_refund(found: dict[str, Any]) -> AIMessage:
    if "paid" not in found:
        return AIMessage(f"There is no order {found['order']}. {_HINT}")
    arguments = {"order": found["order"], "dollars": found["paid"], "reason": "damaged in transit"}
    return _calling("refund", arguments, f"Order {found['order']} is a {found['item']} for ${found['paid']}.")


def _reply(messages: list[BaseMessage]) -> AIMessage:
    last = messages[-1]
    if not isinstance(last, ToolMessage):
        request = next(message for message in reversed(messages) if isinstance(message, HumanMessage))
        return _look_up(request.text)
    if last.name == "look_up_order":
        return _propose_refund(json.loads(last.text))
    if last.status == "error":
        return AIMessage("Nothing was refunded.")
    return AIMessage(last.text.splitlines()[-1])  # after an edit, the middleware puts a notice above the result


class ScriptedModel(BaseChatModel):
    """Looks up the order that a request names, proposes a full refund, and reports what came of it."""

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def bind_tools(self, *_: Any, **__: Any) -> Self:
        return self

    def _generate(self, messages: list[BaseMessage], *_: Any, **__: Any) -> ChatResult:
        return ChatResult(generations=[ChatGeneration(message=_reply(messages))])
