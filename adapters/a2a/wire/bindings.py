"""Turns an operation, by its name in A2A 1.0, into the HTTP request that a card's wire calls for."""

from typing import NamedTuple
from urllib.parse import quote, urlencode

from threadesk.adapters.a2a.dialects import EXTENSIONS
from threadesk.adapters.a2a.types import Message
from threadesk.adapters.a2a.wire import encode
from threadesk.adapters.a2a.wire.card import AgentCard
from threadesk.adapters.runtime.jsontext import Json

# The method before 1.0, then the verb and path in HTTP+JSON.
_OPERATIONS = {
    "SendMessage": ("message/send", "POST", "message:send"),
    "SendStreamingMessage": ("message/stream", "POST", "message:stream"),
    "GetTask": ("tasks/get", "GET", "tasks/{}"),
    "ListTasks": ("tasks/list", "GET", "tasks"),
    "CancelTask": ("tasks/cancel", "POST", "tasks/{}:cancel"),
    "SubscribeToTask": ("tasks/resubscribe", "POST", "tasks/{}:subscribe"),
}


class Call(NamedTuple):
    operation: str
    params: Json
    message: Message | None = None
    cursor: str = ""
    url: str = ""  # in place of the card's, for JSON-RPC
    verb: str = ""  # in place of the usual one, for HTTP+JSON
    legacy_parts: bool = False


class Request(NamedTuple):
    verb: str
    url: str
    headers: dict[str, str]
    body: Json | None


def _headers(card: AgentCard, call: Call) -> dict[str, str]:
    headers = {"A2A-Version": "0.3" if card.legacy else "1.0"}
    if call.operation in ("SendStreamingMessage", "SubscribeToTask"):
        headers["Accept"] = "text/event-stream"
    if call.cursor:
        headers["Last-Event-ID"] = call.cursor
    if wanted := ",".join(sorted(card.extensions & EXTENSIONS)):
        headers["A2A-Extensions"] = wanted
        if card.legacy:
            headers["X-A2A-Extensions"] = wanted
    return headers


def build(card: AgentCard, call: Call) -> Request:
    old_name, verb, path = _OPERATIONS[call.operation]
    headers, params = _headers(card, call), dict(call.params)
    if call.message:
        params["message"] = encode.message(call.message, legacy=card.legacy, legacy_parts=call.legacy_parts)
    if call.operation == "SendMessage":
        # Not blocking, so that the task's id is known, and can be stored, while the agent still works.
        at_once = {"blocking": False} if card.legacy else {"returnImmediately": True}
        params["configuration"] = {"acceptedOutputModes": [], **at_once}
    if card.rest:
        verb = call.verb or verb
        path = path.format(quote(params.pop("id", ""), safe=""))
        url = "/".join(filter(None, (card.url.rstrip("/"), quote(card.tenant, safe=""), path)))
        if verb == "GET":
            return Request(verb, f"{url}?{urlencode(params)}" if params else url, headers, None)
        return Request(verb, url, headers, params)
    if card.tenant and not card.legacy:
        params["tenant"] = card.tenant
    method = old_name if card.legacy else call.operation
    return Request(
        "POST", call.url or card.url, headers, {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    )
