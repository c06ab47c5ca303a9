"""A trip planner on a2a-sdk, whichever version is installed. It imports nothing of Threadesk's.

It prints its address, then each task that it cancels. A line on standard input lets a plan go on to its question.
"""

import asyncio
import socket
import sys

import uvicorn
from a2a import types
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater

LEGACY = hasattr(types, "TextPart")

if LEGACY:
    from a2a.server.apps import A2AStarletteApplication
    from a2a.utils import new_task
else:
    from a2a.helpers import new_task_from_user_message as new_task
    from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
    from starlette.applications import Starlette


def parts(text):
    return [types.Part(root=types.TextPart(text=text)) if LEGACY else types.Part(text=text)]


class Planner(AgentExecutor):
    def __init__(self):
        self.cities = {}  # by context

    async def execute(self, context, event_queue):
        text, task = context.get_user_input(), TaskUpdater(event_queue, context.task_id, context.context_id)
        if context.current_task:
            self.cities[context.context_id] = text
            await task.start_work()
            for n, chunk in enumerate(["Go to ", text, " by tr", "ain."]):
                await task.add_artifact(parts(chunk), artifact_id="plan", append=n > 0, last_chunk=n == 3)
            await task.complete()
            return
        await event_queue.enqueue_event(new_task(context.message))
        if text == "plan a trip":
            await task.start_work(task.new_agent_message(parts("Reading the map")))
            await asyncio.to_thread(sys.stdin.readline)
            await task.requires_input(
                task.new_agent_message(parts("Which city?")), **({"final": True} if LEGACY else {})
            )
        elif text == "where was that?":
            await task.complete(task.new_agent_message(parts(f"It was {self.cities.get(context.context_id)}.")))
        else:
            await task.start_work(task.new_agent_message(parts("Waiting for a seat")))
            await asyncio.Event().wait()

    async def cancel(self, context, event_queue):
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()
        print("cancelled", flush=True)


def application(url, binding, version, streaming):
    about = {
        "name": "planner",
        "description": "Plans trips",
        "version": "1",
        "capabilities": types.AgentCapabilities(streaming=streaming),
        "default_input_modes": ["text/plain"],
        "default_output_modes": ["text/plain"],
        "skills": [types.AgentSkill(id="plan", name="Plan", description="Plans a trip", tags=["travel"])],
    }
    if LEGACY:
        card = types.AgentCard(url=url, **about)
        return A2AStarletteApplication(card, DefaultRequestHandler(Planner(), InMemoryTaskStore())).build()
    interface = types.AgentInterface(url=url, protocol_binding=binding, protocol_version=version)
    card = types.AgentCard(supported_interfaces=[interface], **about)
    handler = DefaultRequestHandler(Planner(), InMemoryTaskStore(), card)
    routes = create_jsonrpc_routes(handler, "/") if binding == "JSONRPC" else create_rest_routes(handler)
    return Starlette(routes=[*create_agent_card_routes(card), *routes])


if __name__ == "__main__":
    binding, version, mode = sys.argv[1:]
    listener = socket.create_server(("127.0.0.1", 0))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    app = application(url, binding, version, mode == "streaming")
    print(url, flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
