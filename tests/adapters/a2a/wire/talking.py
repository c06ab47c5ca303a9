"""Small helpers for holding a conversation with a peer, and an agent that answers from a table."""

import asyncio
import json
import uuid
from contextlib import asynccontextmanager

from aiohttp import web

from threadesk.adapters.a2a.types import Message, Part

CUT = object()


def request(text="go", **fields):
    return Message(uuid.uuid4().hex, (Part(text=text),), **fields)


async def settled(news):
    async with asyncio.timeout(10):
        return [task async for task in news][-1]


def snapshot(state, *texts, **fields):
    artifacts = [{"artifactId": text, "parts": [{"text": text}]} for text in texts]
    return {"kind": "task", "id": "t", "contextId": "c", "status": {"state": state}, "artifacts": artifacts, **fields}


def status(state):
    return {"kind": "status-update", "taskId": "t", "status": {"state": state}}


def chunk(text, append=True):
    artifact = {"artifactId": "a", "parts": [{"text": text}]}
    return {"kind": "artifact-update", "taskId": "t", "artifact": artifact, "append": append}


class Canned:
    """`replies` holds, by method, a list of answers whose last one repeats. An answer is a result, an error code,
    CUT, a function that makes a response, or a list of events: results, (id, result) pairs and CUT."""

    def __init__(self, replies, card):
        self.replies, self.card, self.calls, self.requests, self.ports = replies, card, [], [], set()
        self.params = []  # of each call
        self.redirects = {}  # by path: a status and a location
        self.endpoint = None  # the path that it answers at, when that is not the card's

    async def handle(self, incoming):
        self.requests.append(incoming)
        if incoming.path in self.redirects:
            code, location = self.redirects[incoming.path]
            return web.Response(status=code, headers={"Location": location})
        if incoming.method == "GET":
            card = {"name": "canned", "url": "/rpc", "protocolVersion": "0.3.0", "capabilities": {"streaming": True}}
            found = incoming.path == self.card.get("at", "/.well-known/agent-card.json")
            return web.json_response(card | self.card) if found else web.Response(status=404)
        if not (self.endpoint or self.card.get("url", "/rpc")).endswith(incoming.path):
            return web.Response(status=404)
        self.ports.add(incoming.transport.get_extra_info("peername"))
        body = await incoming.json()
        method = body["method"]
        self.calls.append(method)
        self.params.append(body["params"])
        queue = self.replies.get(method, [-32601])
        reply = queue.pop(0) if queue[1:] else queue[0]
        if callable(reply):
            return reply()
        if reply is CUT:
            incoming.transport.close()
            return web.Response()
        if isinstance(reply, int):
            return web.json_response({"error": {"code": reply, "message": "No."}})
        if isinstance(reply, dict):
            return web.json_response({"result": reply})
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(incoming)
        for event in reply:
            if event is CUT:
                incoming.transport.close()
                break
            head, result = (f"id: {event[0]}\n", event[1]) if isinstance(event, tuple) else ("", event)
            await response.write(f"{head}data: {json.dumps({'result': result})}\n\n".encode())
        await self.before_end()
        return response

    async def before_end(self):
        pass


@asynccontextmanager
async def canned(replies, **card):
    agent = Canned(replies, card)
    runner = web.ServerRunner(web.Server(agent.handle), shutdown_timeout=0.01)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    agent.port = runner.addresses[0][1]
    agent.url = f"http://127.0.0.1:{agent.port}"
    try:
        yield agent
    finally:
        await runner.cleanup()
