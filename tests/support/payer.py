"""An agent on the real a2a-sdk that pays bills, in this process. It deduplicates nothing, and outlives a restart."""

import asyncio
import contextlib

import uvicorn
from a2a.helpers import new_task_from_user_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, Part
from google.protobuf.json_format import ParseDict
from starlette.applications import Starlette

from tests.support.conversation import eventually
from tests.support.ports import free_port
from tests.support.scripted_agent import APPROVAL, STRUCTURED


class Payer(AgentExecutor):
    """Pays at once, unless the request says "ask". After an answer it shows nothing new until `may_finish` is set."""

    def __init__(self, streaming):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.streaming = streaming
        self.store = InMemoryTaskStore()
        self.payments = []
        self.may_finish = asyncio.Event()
        self.faults = []  # for each next send: "request" loses it on the way there, "response" on the way back
        self.on_fault = None

    async def execute(self, context, event_queue):
        task = context.current_task or new_task_from_user_message(context.message)
        await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        if "ask" in context.get_user_input() and not context.current_task:
            marker = {STRUCTURED: {"type": "input_schema", "id": "same"}}
            form = ParseDict({"data": APPROVAL, "metadata": marker}, Part())
            await updater.requires_input(updater.new_agent_message([Part(text="Pay 100?"), form]))
            return
        self.payments.append(task.id)
        if context.current_task:
            await self.may_finish.wait()
        await updater.add_artifact([Part(text="Paid.")])
        await updater.complete()

    async def cancel(self, context, event_queue):
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()

    def forget(self):
        """As a restart does to an agent that keeps its tasks in memory."""
        self._app = self._build(InMemoryTaskStore())

    def _build(self, store):
        interface = AgentInterface(url=self.url, protocol_binding="JSONRPC", protocol_version="1.0")
        capabilities = AgentCapabilities(streaming=self.streaming)
        card = AgentCard(name="payer", supported_interfaces=[interface], capabilities=capabilities)
        handler = DefaultRequestHandler(self, store, card)
        return Starlette(routes=[*create_agent_card_routes(card), *create_jsonrpc_routes(handler, "/")])

    async def _gateway(self, scope, receive, send):
        first = await receive()
        unread = [first]

        async def again():
            return unread.pop() if unread else await receive()

        async def discard(_):
            pass

        fault = self.faults.pop(0) if self.faults and b'"Send' in first.get("body", b"") else None
        if fault != "request":
            await self._app(scope, again, discard if fault else send)
        if fault:
            if self.on_fault:
                self.on_fault()
            await send({"type": "http.response.start", "status": 502})
            await send({"type": "http.response.body"})

    @contextlib.asynccontextmanager
    async def serving(self):
        self._app = self._build(self.store)
        config = uvicorn.Config(self._gateway, port=self.port, log_level="critical", lifespan="off", interface="asgi3")
        server = uvicorn.Server(config)
        running = asyncio.create_task(server.serve())
        await eventually(lambda: server.started)
        try:
            yield self
        finally:
            self.may_finish.set()
            server.should_exit = server.force_exit = True
            await running
