"""An OpenAI-compatible model that gives the replies a test has lined up, and records what it was sent."""

import asyncio
import base64
import json
import re
import uuid
from collections import deque
from dataclasses import dataclass, field

from aiohttp import web

from threadesk.adapters.playground.model import walk

USAGE = {"prompt_tokens": 5, "completion_tokens": 5, "total_tokens": 10}


@dataclass
class Reply:
    text: str = ""
    calls: list = field(default_factory=list)  # each a tool's name and its arguments
    thought: str = ""  # sent as `reasoning_content`
    seconds: float = 0  # over which the words are spread
    hold: asyncio.Event | None = None  # the last word, or the tool calls, wait until it is set
    status: int = 200  # 400 is a failure that no client library retries


def call(tool, **arguments):
    return Reply(calls=[(tool, arguments)])


class Model:
    def __init__(self):
        self.requests = []
        self._replies = deque()
        self._holds = []

    def routes(self):
        return [web.post("/v1/chat/completions", self._complete)]

    def will(self, *replies):
        """Lines up the next replies. A string stands for a reply of that text."""
        for reply in replies:
            self._replies.append(Reply(reply) if isinstance(reply, str) else reply)

    def new_hold(self):
        self._holds.append(asyncio.Event())
        return self._holds[-1]

    def reset(self):
        for hold in self._holds:
            hold.set()
        self._holds.clear()
        self._replies.clear()
        self.requests.clear()

    def read(self, *roles):
        """The content of the latest request's messages, or of those in these roles, with inline files decoded."""
        messages = [message for message in self.requests[-1]["messages"] if not roles or message["role"] in roles]
        strings = [value for node in walk(messages) for value in node.values() if isinstance(value, str)]
        return "\n".join(map(_decoded, strings))

    async def _complete(self, request):
        asked = await request.json()
        self.requests.append(asked)
        reply = self._replies.popleft() if self._replies else Reply("The script has run out.")
        if reply.status != 200:
            error = {"message": "The model is out of order.", "type": "invalid_request_error"}
            return web.json_response({"error": error}, status=reply.status)
        envelope = {"id": f"chatcmpl-{uuid.uuid4().hex}", "created": 1, "model": asked["model"]}
        if asked.get("stream"):
            return await _streamed(request, reply, envelope)
        return await _whole(reply, envelope)


def _decoded(text):
    if text.startswith("data:") and ";base64," in text:
        return base64.b64decode(text.partition(",")[2]).decode(errors="replace")
    return text


def _tool_calls(reply):
    return [
        {
            "index": index,
            "id": f"call_{uuid.uuid4().hex[:12]}",
            "type": "function",
            "function": {"name": tool, "arguments": json.dumps(arguments)},
        }
        for index, (tool, arguments) in enumerate(reply.calls)
    ]


def _finish_reason(reply):
    return "tool_calls" if reply.calls else "stop"


async def _whole(reply, envelope):
    await asyncio.sleep(reply.seconds)
    if reply.hold:
        await reply.hold.wait()
    message = {"role": "assistant", "content": reply.text or None}
    if reply.thought:
        message["reasoning_content"] = reply.thought
    if reply.calls:
        message["tool_calls"] = _tool_calls(reply)
    choice = {"index": 0, "message": message, "finish_reason": _finish_reason(reply)}
    return web.json_response(envelope | {"object": "chat.completion", "choices": [choice], "usage": USAGE})


async def _streamed(request, reply, envelope):
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)

    async def send(**fields):
        chunk = envelope | {"object": "chat.completion.chunk"} | fields
        await response.write(f"data: {json.dumps(chunk)}\n\n".encode())

    async def send_delta(delta, finish_reason=None):
        await send(choices=[{"index": 0, "delta": delta, "finish_reason": finish_reason}])

    await send_delta({"role": "assistant"})
    for word in _words(reply.thought):
        await send_delta({"reasoning_content": word})
    words = _words(reply.text)
    for word in words[:-1]:
        await send_delta({"content": word})
        await asyncio.sleep(reply.seconds / len(words))
    if reply.hold:
        await reply.hold.wait()
    if words:
        await send_delta({"content": words[-1]})
    for tool_call in _tool_calls(reply):
        await send_delta({"tool_calls": [tool_call]})
    await send_delta({}, _finish_reason(reply))
    await send(choices=[], usage=USAGE)
    await response.write(b"data: [DONE]\n\n")
    return response


def _words(text):
    """Like a model's tokens, each begins with the space before it."""
    return re.findall(r"\s*\S+", text)
