"""An outside A2A agent that each test plays by hand. It shares no code with the product's client."""

import asyncio
import json
import uuid

from aiohttp import web

STRUCTURED = "https://github.com/a2aproject/experimental-ext-structured-input/tree/main/v1"
APPROVAL = {
    "type": "object",
    "properties": {"approved": {"type": "boolean"}, "comment": {"type": "string"}},
    "required": ["approved"],
}


class ScriptedTask:
    def __init__(self, agent, context):
        self.agent, self.id, self.context = agent, uuid.uuid4().hex, context or uuid.uuid4().hex
        self.state, self.message, self.history, self.artifacts = "working", None, [], []
        self.streams = []

    def _part(self, kind, value, **more):
        return {kind: value, **more, **({"kind": kind} if self.agent.legacy else {})}

    def _status(self):
        state = self.state if self.agent.legacy else f"TASK_STATE_{self.state.upper().replace('-', '_')}"
        return {"state": state, **({"message": self.message} if self.message else {})}

    def view(self):
        body = {"id": self.id, "contextId": self.context, "status": self._status()}
        return (
            body
            | {"history": self.history, "artifacts": self.artifacts}
            | ({"kind": "task"} if self.agent.legacy else {})
        )

    def _emit(self, old, new, **fields):
        event = {"taskId": self.id, "contextId": self.context, **fields}
        for stream in self.streams:
            stream.put_nowait({"kind": old, **event} if self.agent.legacy else {new: event})

    def move(self, state, text=None, *parts, **fields):
        self.state, self.message = state, None
        if text is not None:
            role = "agent" if self.agent.legacy else "ROLE_AGENT"
            self.message = {
                "messageId": uuid.uuid4().hex,
                "role": role,
                "parts": [self._part("text", text), *parts],
                **fields,
            }
            self.history.append(self.message)
        self._emit("status-update", "statusUpdate", status=self._status())

    def finish(self, text):
        self.artifacts.append({"artifactId": "answer", "parts": [self._part("text", text)]})
        self.emit_artifact()
        self.move("completed")

    def emit_artifact(self):
        self._emit("artifact-update", "artifactUpdate", artifact=self.artifacts[-1])

    def complain(self, field, problem):
        errors = {"valid": False, "errors": [{"instanceLocation": f"/{field}", "error": problem}]}
        complaint = self._part("data", errors, metadata={STRUCTURED: {"type": "validation_error"}})
        text, request, *_ = next(said for said in reversed(self.history) if "agent" in said["role"].lower())["parts"]
        self.move("input-required", text["text"], request, complaint)

    def ask(self, text, schema=None):
        marker = {STRUCTURED: {"type": "input_schema", "id": uuid.uuid4().hex, "answer_from": "person"}}
        self.move("input-required", text, *([self._part("data", schema, metadata=marker)] if schema else []))

    def verdict(self, text, number, passed):
        mark = {"kind": "verdict", "by": "reviewer", "round": number, "passed": passed}
        self.move("working", text, metadata={"urn:threadesk:a2a:v1": mark})

    def spend(self, **usage):
        self.move("working", "usage", metadata={"urn:threadesk:a2a:v1": {"kind": "usage", **usage}})

    def send_raw(self, data):
        for stream in self.streams:
            stream.put_nowait(data)

    def cut(self):
        for stream in self.streams:
            stream.put_nowait(None)


class ScriptedAgent:
    def __init__(self, legacy=False, streaming=True):
        self.legacy, self.streaming = legacy, streaming
        self.tasks, self.heard, self.headers = {}, [], []
        self.react = None  # called with the task and the message, before the send is answered
        self.drop_responses = 0
        self.refuses_cancels = False
        self.port, self.extensions, self.files = 0, [], {}
        self._inbox = asyncio.Queue()

    async def next(self):
        """The task and the message of the next send."""
        return await asyncio.wait_for(self._inbox.get(), 15)

    async def start(self):
        app = web.Application(client_max_size=64 << 20)
        app.add_routes([web.get("/.well-known/agent-card.json", self._card), web.post("/", self._rpc)])
        app.router.add_get("/files/{name}", self._file)
        self._runner = web.AppRunner(app, shutdown_timeout=0.01, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self.port}"

    async def stop(self):
        await self._runner.cleanup()

    async def _file(self, request):
        content = self.files.get(request.match_info["name"])
        return web.Response(body=content, status=404 if content is None else 200)

    async def _card(self, _):
        interface = {"url": self.url, "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}
        wire = {"url": self.url, "protocolVersion": "0.3.0"} if self.legacy else {"supportedInterfaces": [interface]}
        skills = [{"id": "chat", "name": "Chat", "description": "Answers by script."}]
        return web.json_response(
            {
                "name": "scripted",
                "capabilities": {"streaming": self.streaming, "extensions": [{"uri": uri} for uri in self.extensions]},
                "skills": skills,
                **wire,
            }
        )

    async def _rpc(self, request):
        call = await request.json()
        self.headers.append(request.headers)
        names = ["message/send", "message/stream", "tasks/get", "tasks/cancel", "tasks/resubscribe"]
        if not self.legacy:
            names = ["SendMessage", "SendStreamingMessage", "GetTask", "CancelTask", "SubscribeToTask"]
        send, stream, get, cancel, subscribe = names
        method, params, reply = call["method"], call["params"], {"jsonrpc": "2.0", "id": call["id"]}
        if method not in names:
            return web.json_response(reply | {"error": {"code": -32601, "message": "Method not found"}})
        task = self._accept(params["message"]) if method in (send, stream) else self.tasks.get(params["id"])
        if task is None:
            return web.json_response(reply | {"error": {"code": -32001, "message": "Task not found"}})
        if method in (send, stream) and self.drop_responses:
            self.drop_responses -= 1
            request.transport.close()
        if method == cancel and self.refuses_cancels:
            return web.json_response(reply | {"error": {"code": -32002, "message": "Task cannot be canceled"}})
        if method == cancel and task.state in ("working", "input-required", "auth-required"):
            task.move("canceled")
        result = task.view() if self.legacy or method in (get, cancel) else {"task": task.view()}
        if method in (stream, subscribe):
            return await self._stream(request, task, reply, result)
        return web.json_response(reply | {"result": result})

    def _accept(self, message):
        self.heard.append(message)
        task = (
            self.tasks.get(message["taskId"]) if "taskId" in message else ScriptedTask(self, message.get("contextId"))
        )
        if task:
            self.tasks[task.id] = task
            task.history.append(message)
            task.move("working")
            if self.react:
                self.react(task, message)
            self._inbox.put_nowait((task, message))
        return task

    async def _stream(self, request, task, reply, result):
        events, data = asyncio.Queue(), json.dumps(reply | {"result": result})
        task.streams.append(events)
        try:
            response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
            await response.prepare(request)
            while result:
                await response.write(f"data: {data}\r\n\r\n".encode())
                result = await events.get() if task.state == "working" or not events.empty() else None
                data = result if isinstance(result, str) else json.dumps(reply | {"result": result})
            return response
        finally:
            task.streams.remove(events)
