"""`python -m benchmarks.streaming_agent PORT SECONDS`: a light A2A 0.3 agent that holds many streams open.

"stream KEY" writes a chunk every SECONDS, until POST /finish ends all streams at once. "ask KEY" asks for approval.
Each answer ends with DONE-KEY. GET /counts says what the agent has seen.
"""

import asyncio
import random
import re
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import uuid4

import orjson
import uvloop
from aiohttp import web

from tests.support.scripted_agent import APPROVAL, STRUCTURED
from threadesk.adapters.runtime import open_files


def _text(text: str) -> dict:
    return {"kind": "text", "text": text}


@dataclass
class Task:
    key: str
    id: str = field(default_factory=lambda: uuid4().hex)
    status: dict = field(default_factory=lambda: {"state": "working"})
    written: str = ""
    listeners: list[asyncio.Queue[dict]] = field(default_factory=list)

    def snapshot(self) -> dict:
        artifacts = [{"artifactId": "answer", "parts": [_text(self.written)]}] if self.written else []
        return {"kind": "task", "id": self.id, "contextId": self.id, "status": self.status, "artifacts": artifacts}

    def write(self, text: str) -> None:
        artifact = {"artifactId": "answer", "parts": [_text(text)]}
        self._emit(kind="artifact-update", artifact=artifact, append=bool(self.written))
        self.written += text

    def ask(self) -> None:
        marker = {STRUCTURED: {"type": "input_schema", "id": self.id, "answer_from": "person"}}
        parts = [_text("Go ahead?"), {"kind": "data", "data": APPROVAL, "metadata": marker}]
        question = {"kind": "message", "role": "agent", "messageId": self.id, "parts": parts}
        self.status = {"state": "input-required", "message": question}

    def finish(self) -> None:
        self.write(f"DONE-{self.key}")
        self.status = {"state": "completed"}
        self._emit(kind="status-update", status=self.status, final=True)

    def _emit(self, **event: object) -> None:
        for listener in self.listeners:
            listener.put_nowait({"taskId": self.id, "contextId": self.id, **event})


class StreamingAgent:
    def __init__(self, port: int, chunk_seconds: float) -> None:
        self._url = f"http://127.0.0.1:{port}/"
        self._chunk_seconds = chunk_seconds
        self._tasks: dict[str, Task] = {}
        self._writing: dict[str, Task] = {}
        self._counts: Counter[str] = Counter(open=0, peak=0)
        self._random = random.Random(0)

    def app(self) -> web.Application:
        app = web.Application()
        app.router.add_get("/.well-known/{name}", self._card)
        app.router.add_get("/counts", self._tell_counts)
        app.router.add_post("/finish", self._finish_all)
        app.router.add_post("/", self._call)
        return app

    async def _card(self, _: web.Request) -> web.Response:
        about = {"name": "streamer", "description": "Writes slowly."}
        modes = {"defaultInputModes": ["text/plain"], "defaultOutputModes": ["text/plain"]}
        wire = {"url": self._url, "protocolVersion": "0.3.0", "capabilities": {"streaming": True}}
        return web.json_response(about | modes | wire | {"version": "1", "skills": [{"id": "write", **about}]})

    async def _tell_counts(self, _: web.Request) -> web.Response:
        return web.json_response(self._counts)

    async def _finish_all(self, _: web.Request) -> web.Response:
        while self._writing:
            self._writing.popitem()[1].finish()
        return web.Response()

    async def _call(self, request: web.Request) -> web.StreamResponse:
        call = orjson.loads(await request.read())
        self._counts[call["method"]] += 1
        envelope = {"jsonrpc": "2.0", "id": call["id"]}
        match call["method"]:
            case "message/stream":
                return await self._stream(request, envelope, self._accept(call["params"]["message"]))
            case "tasks/resubscribe":
                return await self._stream(request, envelope, self._tasks[call["params"]["id"]])
            case "tasks/get":
                return web.json_response(envelope | {"result": self._tasks[call["params"]["id"]].snapshot()})
        return web.json_response(envelope | {"error": {"code": -32601, "message": "no such method"}})

    def _accept(self, message: dict) -> Task:
        if message.get("taskId"):
            task = self._tasks[message["taskId"]]
            task.finish()
            return task
        verb, key = re.findall(r"(stream|ask) (\S+)", message["parts"][0]["text"])[0]
        task = Task(key)
        self._tasks[task.id] = task
        if verb == "ask":
            task.ask()
            return task
        self._counts["begun"] += 1
        self._writing[task.id] = task
        asyncio.get_running_loop().call_later(self._random.uniform(0, self._chunk_seconds), self._write, task)
        return task

    def _write(self, task: Task) -> None:
        if task.id in self._writing:
            task.write("A few more words of the answer. ")
            self._counts["chunks"] += 1
            asyncio.get_running_loop().call_later(self._chunk_seconds, self._write, task)

    async def _stream(self, request: web.Request, envelope: dict, task: Task) -> web.StreamResponse:
        is_long = task.id in self._writing
        events: asyncio.Queue[dict] = asyncio.Queue()
        events.put_nowait(task.snapshot())
        task.listeners.append(events)
        self._counts["open"] += is_long
        self._counts["peak"] = max(self._counts["peak"], self._counts["open"])
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        with suppress(ConnectionError):
            await response.prepare(request)
            while not events.empty() or task.id in self._writing:
                await response.write(b"data: %b\n\n" % orjson.dumps(envelope | {"result": await events.get()}))
        self._counts["open"] -= is_long
        task.listeners.remove(events)
        return response


if __name__ == "__main__":
    open_files.raise_limit()
    port = int(sys.argv[1])
    app = StreamingAgent(port, float(sys.argv[2])).app()
    loop = uvloop.new_event_loop()
    web.run_app(app, host="127.0.0.1", port=port, backlog=4096, access_log=None, shutdown_timeout=0.1, loop=loop)
