"""An OpenAI-compatible server on loopback that answers what a test tells it to."""

import inspect

from aiohttp import web

from threadesk.adapters.runtime.process import bind


class ScriptedModel:
    """`respond` takes a request's JSON, and may be async. It returns one of:

    - the reply's text;
    - a dict of content, finish_reason, refusal and usage (None leaves the figures out);
    - an HTTP status, or a whole aiohttp response.
    """

    def __init__(self, respond=lambda request: "ok"):
        self.respond, self.requests = respond, []

    @property
    def env(self):
        """What points an agent at this server."""
        return {"BRAIN": "openai", "OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": "", "OPENAI_MODEL": ""}

    async def __aenter__(self):
        app = web.Application(client_max_size=16 << 20)
        app.router.add_post("/v1/chat/completions", self._complete)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        listener = bind(0)
        await web.SockSite(self._runner, listener).start()
        self.url = "http://{}:{}/v1".format(*listener.getsockname())
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _complete(self, request):
        self.requests.append(asked := await request.json())
        answer = self.respond(asked)
        answer = await answer if inspect.isawaitable(answer) else answer
        if isinstance(answer, web.Response):
            return answer
        if isinstance(answer, int):
            # Like OpenAI's 401, the error repeats the key.
            error = {"message": f"Scripted error for {request.headers.get('Authorization')}", "type": "scripted"}
            return web.json_response({"error": error}, status=answer)
        answer = {"content": answer} if isinstance(answer, str) else answer
        message = {"role": "assistant", "content": answer.get("content"), "refusal": answer.get("refusal")}
        choice = {"index": 0, "message": message, "finish_reason": answer.get("finish_reason", "stop")}
        usage = answer.get("usage", {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120})
        body = {"id": "scripted", "object": "chat.completion", "created": 0, "model": asked["model"]}
        return web.json_response({**body, "choices": [choice], "usage": usage})
