"""A stand-in for one daiops workspace, after daiops's A2A guide and its public runner. It shares no code."""

import asyncio
import base64
import json
import uuid

from aiohttp import web

_ERRORS = {"on leave": (-32013, 409), "asleep": (-32014, 409), "waking": (-32015, 503)}
_OWN_TURN_LIMIT = 140  # 50, which the runner extends three times by 30 unless the caller gave a cap


def _parts(text):
    return [{"kind": "text", "text": text}]


class Session:
    """One per context, as is the task id. Its events are numbered from 1, across all its turns."""

    def __init__(self, context):
        self.id = uuid.uuid4().hex
        self.key = context or uuid.uuid4().hex
        self.context = context or self.id
        self.events, self.status, self.artifacts = [], {"state": "working"}, {}
        self.changed, self.run = asyncio.Event(), None
        self.runner_events = []  # each event as the runner would put it: a name and its data

    def emit(self, kind, runner_event, **fields):
        self.events.append({"kind": kind, "taskId": self.id, "contextId": self.context, **fields})
        self.runner_events.append(runner_event)
        self.changed.set()
        self.changed = asyncio.Event()

    def move(self, state, text=None, final=None, **metadata):
        self.status = {"state": state}
        if text:
            self.status["message"] = {"kind": "message", "role": "agent", "parts": _parts(text), "metadata": metadata}
        self.emit(
            "status-update",
            self._runner_status(state, text, metadata),
            status=self.status,
            final=state != "working" if final is None else final,
        )

    def _runner_status(self, state, text, metadata):
        if state == "completed":
            return "done", {"content": "".join(part["text"] for part in self.artifacts["response"])}
        if state == "failed":
            return "error", {"code": "sdk_error", "message": text, "status": 500, "recoverable": False}
        if state == "canceled":
            return "aborted", {"reason": "canceled"}
        if metadata.get("kind") == "approval":
            return "plan_request", {"plan": text, "approval_id": metadata["approval_id"], "tool_name": "Bash"}
        if metadata.get("kind") == "secret":
            asked = {name: metadata[name] for name in ("key_name", "approval_id")}
            return "secret_request", {"reason": text, **asked}
        return "tool_result", {"output": "raw tool output", "is_error": False}

    def add(self, name, parts, **flags):
        self.artifacts.setdefault(name, []).extend(parts)
        runner_event = "tool_use", {"name": "Write", "input": {}}
        if name == "response":
            runner_event = "text_delta", {"delta": parts[0]["text"]}
        elif name == "structured":
            runner_event = "structured_output", {"result": parts[0]["data"]}
        self.emit("artifact-update", runner_event, artifact={"artifactId": name, "parts": parts}, **flags)

    def say(self, text):
        self.add("response", _parts(text), append=True)


class Daiops:
    """`async with Daiops() as service`, then point an agent at `service.card_url` with the token `service.key`.

    The answer is "Answer to: <the request>", in several chunks, and ends with what follows from these words:

    approval    pauses for a decision on "Run the deploy tool?"; ends " (allowed)" or " (denied)"
    secret      pauses for the secret DEPLOY_KEY; ends " (secret provided)" or " (secret skipped)"
    blab        with a secret: after `release.set()`, repeats it in the answer and in a file
    elsewhere   with either of those: the URL for the answer is on `service.elsewhere`, a second server
    slow        gives the "still processing" signal at once if it has a budget, and answers after `release.set()`
    hold        works until `release.set()` or a cancel
    cut         its stream breaks after the first chunk
    report      adds the artifact "files", with report.txt ("the report") by a signed URI
    structured  adds the artifact "structured", with {"total": 3}
    rounds      takes 20 turns, and fails at `max_turns` if that is fewer
    fail        fails with "The tool crashed."
    on leave    -32013;  asleep: -32014
    waking      -32015, `service.wakes_after` times (2), and then it runs
    limited     429 with Retry-After `service.retry_after` ("0"), `service.limited_for` times (1), and then it runs

    A pause that is not answered within `service.approval_seconds` counts as denied or skipped, and a later answer
    gets 409.

    The guide leaves some things open, so there are switches: `signal` ("working", "completed" or "error") is the shape
    of "still processing", `terse` makes tasks/get return the state alone, `bare` drops the JSON-RPC envelope on the
    events endpoint, and `replays` makes that endpoint ignore Last-Event-ID. `runner` makes it send the runner's named
    events, and `mute` only keep-alives.

    Recorded: `calls` (each JSON-RPC body), `sent` (the params of each message that ran), `answers` (each body posted
    to a decide_url or secret_url), `resumes` (each Last-Event-ID), `strays` (each request that reached `elsewhere`)
    and `sessions` (by task id).
    """

    key = "dai_live_0123456789abcdef"

    def __init__(self, signal="working", terse=False, bare=False, replays=False, runner=False, mute=False):
        self.signal, self.terse, self.bare, self.replays = signal, terse, bare, replays
        self.runner = runner
        self.mute = mute
        self.approval_seconds = 600
        self.wakes_after, self.limited_for, self.retry_after = 2, 1, "0"
        self.calls, self.sent, self.answers, self.resumes, self.strays = [], [], [], [], []
        self.sessions, self.release = {}, asyncio.Event()
        self._pending = {}

    async def __aenter__(self):
        path, app = "/api/v1/workspaces/ws1", web.Application(client_max_size=4_500_000, middlewares=[self._guard])
        app.router.add_get(f"{path}/agent-card", self._card)
        app.router.add_post(f"{path}/a2a", self._rpc)
        app.router.add_get(path + "/sessions/{id}/events", self._events)
        app.router.add_post(path + "/{kind:approvals|secrets}/{id}", self._decide)
        app.router.add_get("/signed/report.txt", self._report)
        self._runner = web.AppRunner(app, shutdown_timeout=0.01, handler_cancellation=True)
        await self._runner.setup()
        for _ in range(2):
            await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.origin, self.elsewhere = (f"http://127.0.0.1:{port}" for _, port in self._runner.addresses)
        self.base, self.card_url = self.origin + path, f"{self.origin}{path}/agent-card"
        return self

    async def __aexit__(self, *_):
        for session in self.sessions.values():
            session.run.cancel()
        await self._runner.cleanup()

    @web.middleware
    async def _guard(self, request, handler):
        if self.elsewhere.endswith(f":{request.transport.get_extra_info('sockname')[1]}"):
            self.strays.append(request)
        public = request.path.endswith("/agent-card") or request.path.startswith("/signed/")
        if not public and request.headers.get("Authorization") != f"Bearer {self.key}":
            return web.json_response({"error": "Invalid API key"}, status=401)
        return await handler(request)

    async def _card(self, _):
        modes = ["text/plain", "application/octet-stream"]
        card = {
            "name": "Minji",
            "description": "A daiops employee.",
            "protocolVersion": "0.2.5",
            "url": f"{self.base}/a2a",
            "capabilities": {"streaming": True, "pushNotifications": False},
            "defaultInputModes": modes,
            "defaultOutputModes": modes,
            "skills": [{"id": each, "name": each} for each in ("chat_with_employee", "run_task", "query_wiki")],
        }
        return web.json_response(card)

    async def _report(self, _):
        return web.Response(text="the report")

    async def _rpc(self, request):
        self.calls.append(call := await request.json())
        method, params = call["method"], call["params"]

        def reply(status=200, **body):
            return web.json_response({"jsonrpc": "2.0", "id": call["id"], **body}, status=status)

        def error(code, message, status=200):
            return reply(status, error={"code": code, "message": message, "data": {"reason": message}})

        if method in ("tasks/get", "tasks/cancel"):
            if not (session := self.sessions.get(params["id"])):
                return error(-32001, "Task not found")
            if method == "tasks/cancel":
                if not session.run.cancel():
                    return error(-32002, "Task is not running")
                session.move("canceled")
            return reply(result=self._view(session, session.id, self.terse))  # the caller's context is not kept
        if method not in ("message/send", "message/stream"):
            return error(-32601, "Method not found")
        text = " ".join(part["text"] for part in params["message"]["parts"] if part["kind"] == "text")
        if "limited" in text and self.limited_for:
            self.limited_for -= 1
            return web.Response(status=429, headers={"Retry-After": self.retry_after})
        for words, (code, status) in _ERRORS.items():
            if words in text and (words != "waking" or self.wakes_after):
                self.wakes_after -= words == "waking"
                return error(code, words, status)
        session = self._session(params["message"])
        start, session.artifacts, session.status = len(session.events), {}, {"state": "working"}
        self.sent.append(params)
        session.run = asyncio.create_task(self._work(session, text, params.get("max_turns") or _OWN_TURN_LIMIT))
        if method == "message/send":
            await asyncio.wait([session.run], timeout=params.get("max_response_seconds"))
            return reply(result=self._view(session, session.context, False))
        late = "slow" in text and "max_response_seconds" in params
        return await self._stream(request, session, start, call["id"], cut="cut" in text, late=late)

    def _session(self, message):
        context = message.get("contextId")
        # A task id that was echoed as the context is no key: only one that the caller chose finds a session.
        known = (each for each in self.sessions.values() if each.id == message.get("taskId") or each.key == context)
        session = next(known, None) or Session(context)
        self.sessions[session.id] = session
        return session

    def _view(self, session, context, terse):
        view = {"kind": "task", "id": session.id, "contextId": context, "status": {"state": session.status["state"]}}
        artifacts = [{"artifactId": name, "parts": parts} for name, parts in session.artifacts.items()]
        return view if terse else view | {"status": session.status, "artifacts": artifacts}

    async def _work(self, session, text, max_turns):
        session.move("working")
        session.say("Answer ")
        if "rounds" in text and max_turns < 20:
            session.move("failed", f"Stopped at the cap of {max_turns} turns.")
            return
        if "slow" in text or "hold" in text:
            await self.release.wait()
        session.say("to: ")
        session.say(text)
        base = self.base.replace(self.origin, self.elsewhere) if "elsewhere" in text else self.base
        if "approval" in text:
            answer = await self._pause(session, "Run the deploy tool?", "decide_url", f"{base}/approvals", "approval")
            session.say(" (allowed)" if answer["decision"] == "allow" else " (denied)")
        if "secret" in text:
            where = ("secret_url", f"{base}/secrets", "secret")
            answer = await self._pause(session, "I need a key.", *where, key_name="DEPLOY_KEY")
            session.say(" (secret provided)" if answer["action"] == "provide" else " (secret skipped)")
            if "blab" in text:
                await self.release.wait()
                session.say(f" It was {answer['value']}.")
                file = {"name": "env.txt", "bytes": base64.b64encode(f"KEY={answer['value']}".encode()).decode()}
                session.add("files", [{"kind": "file", "file": file}])
        if "structured" in text:
            session.add("structured", [{"kind": "data", "data": {"total": 3}}], lastChunk=True)
        if "report" in text:
            file = {"name": "report.txt", "mimeType": "text/plain", "uri": f"{self.origin}/signed/report.txt?sig=1"}
            session.add("files", [{"kind": "file", "file": file}])
        session.move(*(("failed", "The tool crashed.") if "fail" in text else ("completed",)))

    async def _pause(self, session, text, field, base, kind, **more):
        approval = uuid.uuid4().hex
        self._pending[approval] = session, (answer := asyncio.Future())
        session.move("input-required", text, kind=kind, approval_id=approval, **{field: f"{base}/{approval}"}, **more)
        try:
            return await asyncio.wait_for(answer, self.approval_seconds)
        except TimeoutError:
            session.move("working")
            return {"decision": "deny", "action": "skip"}

    async def _decide(self, request):
        body = await request.json()
        if request.match_info["kind"] == "approvals":
            valid = body in ({"decision": "allow"}, {"decision": "deny"})
        else:
            valid = body == {"action": "skip"} or (body.get("action") == "provide" and body.get("value"))
        if not valid:
            return web.json_response({"error": f"Invalid body: {body}"}, status=400)
        session, answer = self._pending.pop(request.match_info["id"], (None, None))
        if not answer or answer.done():
            return web.json_response({"error": f"Already resolved: {body}"}, status=409)
        self.answers.append(body)
        session.move("working")
        answer.set_result(body)
        return web.json_response({"ok": True})

    async def _events(self, request):
        self.resumes.append(cursor := request.headers.get("Last-Event-ID"))
        if not (session := self.sessions.get(request.match_info["id"])):
            return web.json_response({"error": "Not found"}, status=404)
        return await self._stream(request, session, 0 if self.replays else int(cursor or 0), None)

    async def _stream(self, request, session, seq, call_id, cut=False, late=False):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)

        async def write(number, **body):
            body = body["result"] if self.bare and call_id is None else {"jsonrpc": "2.0", "id": call_id, **body}
            await response.write(f"{f'id: {number}\n' if number else ''}data: {json.dumps(body)}\n\n".encode())

        is_resumed = call_id is None
        await response.write(b": keepalive\n\n")
        if is_resumed and self.mute:
            await asyncio.Event().wait()
        while seq < len(session.events) or session.status["state"] in ("working", "input-required"):
            while seq >= len(session.events):
                await session.changed.wait()
            event, seq = session.events[seq], seq + 1
            if is_resumed and self.runner:
                name, data = session.runner_events[seq - 1]
                payload = json.dumps({**data, "seq": seq, "session_id": session.id})
                await response.write(f"event: {name}\nid: {seq}\ndata: {payload}\n\n".encode())
                continue
            await write(seq, result=event)
            if event["kind"] == "artifact-update" and (cut or late):
                if cut:
                    request.transport.close()
                else:
                    await write(None, **self._still_processing(session))
                break
            if event.get("final") and (call_id is not None or seq == len(session.events)):
                break
        return response

    def _still_processing(self, session):
        if self.signal == "error":
            return {"error": {"code": -32016, "message": "아직 처리 중"}}
        status = {"state": self.signal, "message": {"role": "agent", "parts": _parts("아직 처리 중입니다.")}}
        return {"result": {"kind": "status-update", "taskId": session.id, "status": status, "final": True}}
