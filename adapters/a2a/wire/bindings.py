"""Turns an operation, by its name in A2A 1.0, into the HTTP request that a card's wire calls for."""

from typing import NamedTuple
from urllib.parse import quote, urlencode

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
    """One A2A operation, before it is put in a version and a binding."""

    operation: str
    params: Json
    message: Message | None = None
    cursor: str = ""
    url: str = ""  # in place of the card's, for JSON-RPC
    verb: str = ""  # in place of the usual one, for HTTP+JSON
    legacy_parts: bool = False


class HttpRequest(NamedTuple):
    verb: str
    url: str
    headers: dict[str, str]
    body: Json | None


def _headers(card: AgentCard, call: Call, extensions: frozenset[str]) -> dict[str, str]:
    headers = {"A2A-Version": "0.3" if card.legacy else "1.0"}
    if call.operation in ("SendStreamingMessage", "SubscribeToTask"):
        headers["Accept"] = "text/event-stream"
    if call.cursor:
        headers["Last-Event-ID"] = call.cursor
    wanted = ",".join(sorted(card.extensions & extensions))
    if wanted:
        headers["A2A-Extensions"] = wanted
        if card.legacy:
            headers["X-A2A-Extensions"] = wanted
    return headers


def build(card: AgentCard, call: Call, extensions: frozenset[str]) -> HttpRequest:
    """The request for a call. It activates those of `extensions` that the card lists."""
    headers = _headers(card, call, extensions)
    params = _params(card, call)
    if card.rest:
        return _rest_request(card, call, headers, params)
    return _json_rpc_request(card, call, headers, params)


def _params(card: AgentCard, call: Call) -> Json:
    params = dict(call.params)
    if call.message:
        params["message"] = encode.message(call.message, legacy=card.legacy, legacy_parts=call.legacy_parts)
    if call.operation == "SendMessage":
        # Not blocking, so that the task's id is known, and can be stored, while the agent still works.
        at_once = {"blocking": False} if card.legacy else {"returnImmediately": True}
        params["configuration"] = {"acceptedOutputModes": [], **at_once}
    return params


def _rest_request(card: AgentCard, call: Call, headers: dict[str, str], params: Json) -> HttpRequest:
    _, usual_verb, path_template = _OPERATIONS[call.operation]
    verb = call.verb or usual_verb
    path = path_template.format(quote(params.pop("id", ""), safe=""))
    segments = (card.url.rstrip("/"), quote(card.tenant, safe=""), path)
    url = "/".join(segment for segment in segments if segment)
    if verb != "GET":
        return HttpRequest(verb, url, headers, params)
    if params:
        url = f"{url}?{urlencode(params)}"
    return HttpRequest(verb, url, headers, None)


def _json_rpc_request(card: AgentCard, call: Call, headers: dict[str, str], params: Json) -> HttpRequest:
    legacy_method, _, _ = _OPERATIONS[call.operation]
    method = legacy_method if card.legacy else call.operation
    if card.tenant and not card.legacy:
        params["tenant"] = card.tenant
    body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return HttpRequest("POST", call.url or card.url, headers, body)
