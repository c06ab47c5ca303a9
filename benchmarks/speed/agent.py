"""An A2A 0.3 agent that answers `echo X` with `ANSWER-X` at once, over JSON-RPC and without streaming."""

import re
from uuid import uuid4

from aiohttp import web

_METHOD_NOT_FOUND = -32601


def routes() -> list[web.RouteDef]:
    return [web.get("/a2a/.well-known/{name}", _card), web.post("/a2a{slash:/?}", _call)]


async def _card(request: web.Request) -> web.Response:
    about = {"name": "instant", "description": "Answers at once."}
    card = {
        **about,
        "url": str(request.url.with_path("/a2a/")),
        "version": "1",
        "protocolVersion": "0.3.0",
        "preferredTransport": "JSONRPC",
        "defaultInputModes": ["text/plain"],
        "defaultOutputModes": ["text/plain"],
        "capabilities": {"streaming": False},
        "skills": [{"id": "chat", "tags": [], **about}],
    }
    return web.json_response(card)


async def _call(request: web.Request) -> web.Response:
    call = await request.json()
    reply = {"jsonrpc": "2.0", "id": call["id"]}
    if call["method"] != "message/send":
        return web.json_response(reply | {"error": {"code": _METHOD_NOT_FOUND, "message": "Method not found"}})
    message = call["params"]["message"]
    [key] = re.findall(r"\becho (\S+)", " ".join(part.get("text", "") for part in message["parts"]))
    task = {
        "kind": "task",
        "id": uuid4().hex,
        "contextId": message.get("contextId") or uuid4().hex,
        "status": {"state": "completed"},
        "artifacts": [{"artifactId": "answer", "parts": [{"kind": "text", "text": f"ANSWER-{key}"}]}],
    }
    return web.json_response(reply | {"result": task})
