"""Serves one `Payer` with the SDK's own handler, routes and SQLite task store. Its files are in the current folder."""

import argparse
import asyncio
import uuid
from collections.abc import AsyncGenerator
from contextlib import suppress
from pathlib import Path

import uvicorn
import uvloop
from a2a import types
from a2a.helpers import new_task_from_user_message
from a2a.server.context import ServerCallContext
from a2a.server.events import Event
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import DatabaseTaskStore
from a2a.utils.constants import TERMINAL_TASK_STATES
from a2a.utils.errors import UnsupportedOperationError
from google.protobuf.json_format import ParseDict
from sqlalchemy.ext.asyncio import create_async_engine
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from benchmarks.chaos.outside import journal
from benchmarks.chaos.outside.journal import JOURNAL, REVISIONS, TASKS, Line
from benchmarks.chaos.outside.payer import REVISE, Payer, bill_of


class Handler(DefaultRequestHandler):
    def __init__(self, payer: Payer, store: DatabaseTaskStore, card: types.AgentCard, *, lists: bool) -> None:
        super().__init__(payer, store, card)
        self._payer = payer
        self._lists = lists

    async def on_message_send(
        self, params: types.SendMessageRequest, context: ServerCallContext
    ) -> types.Message | types.Task:
        self._payer.hear(params.message)
        return await super().on_message_send(params, context)

    def on_message_send_stream(
        self, params: types.SendMessageRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        self._payer.hear(params.message)
        return super().on_message_send_stream(params, context)

    async def on_list_tasks(
        self, params: types.ListTasksRequest, context: ServerCallContext
    ) -> types.ListTasksResponse:
        if not self._lists:
            raise UnsupportedOperationError
        return await super().on_list_tasks(params, context)

    async def tell_itself(self, message: types.Message) -> None:
        """Runs the payer on a message, and returns once the outcome is stored."""
        await super().on_message_send(types.SendMessageRequest(message=message), ServerCallContext())

    async def finish_interrupted_work(self) -> None:
        """Makes the task store agree with the journal, so that no client is served a task that hides a payment."""
        last_lines = {line.task: line for line in journal.read(Path(JOURNAL)) if line.event != "revised"}
        for task_id, line in last_lines.items():
            task = await self.task_store.get(task_id, ServerCallContext())
            if task and not _is_behind(task, line):
                continue
            message = ParseDict(line.message, types.Message())
            if task is None:
                await self.task_store.save(new_task_from_user_message(message), ServerCallContext())
            self._payer.resumed[task_id] = line
            await self.tell_itself(message)

    async def make_revisions(self) -> None:
        """Changes the prompt of each job that has a file among the revisions, and then removes that file."""
        for wish in list(Path(REVISIONS).iterdir()):  # noqa: ASYNC240
            task_ids = {line.task for line in journal.read(Path(JOURNAL)) if line.job == wish.name}
            for task_id in task_ids:
                parts = [types.Part(text=REVISE)]
                message = types.Message(message_id=uuid.uuid4().hex, task_id=task_id, role="ROLE_USER", parts=parts)
                with suppress(UnsupportedOperationError):  # the task has ended
                    await self.tell_itself(message)
            wish.unlink()


def _is_behind(task: types.Task, last: Line) -> bool:
    if task.status.state in TERMINAL_TASK_STATES:
        return False
    if task.status.state != types.TaskState.TASK_STATE_INPUT_REQUIRED:
        return True
    return last.bill is not None and last.bill.step == bill_of(task).step


def _card(url: str, *, streams: bool) -> types.AgentCard:
    return types.AgentCard(
        name="payer",
        description="Pays bills",
        version="1",
        supported_interfaces=[types.AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version="1.0")],
        capabilities=types.AgentCapabilities(streaming=streams),
        default_input_modes=["text/plain", "application/json"],
        default_output_modes=["text/plain"],
        skills=[types.AgentSkill(id="pay", name="Pay", description="Pays a bill", tags=["payments"])],
    )


async def _keep_an_old_task(store: DatabaseTaskStore) -> None:
    """Gives the agent a past. A list that does not reach back before a request cannot show that it never came."""
    if await store.get("old", ServerCallContext()):
        return
    status = types.TaskStatus(state=types.TaskState.TASK_STATE_COMPLETED)
    status.timestamp.GetCurrentTime()
    await store.save(types.Task(id="old", context_id="old", status=status), ServerCallContext())


async def _keep_revising(handler: Handler) -> None:
    while True:
        await asyncio.sleep(0.1)
        await handler.make_revisions()


async def serve(options: argparse.Namespace) -> None:
    engine = create_async_engine(f"sqlite+aiosqlite:///{TASKS}", pool_size=1, max_overflow=0)
    async with engine.connect() as connection:
        await connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        await connection.exec_driver_sql("PRAGMA synchronous = NORMAL")  # enough to outlast kill -9
    store = DatabaseTaskStore(engine)
    await _keep_an_old_task(store)
    card = _card(options.url, streams=options.streams)
    handler = Handler(Payer(store, Path(JOURNAL)), store, card, lists=options.lists)
    await handler.finish_interrupted_work()
    await handler.make_revisions()
    routes = [*create_agent_card_routes(card), *create_jsonrpc_routes(handler, "/")]
    app = Starlette(routes=[*routes, Route("/readyz", lambda _: Response())])
    server = uvicorn.Server(uvicorn.Config(app, host="127.0.0.1", port=options.port, log_level="warning"))
    await asyncio.gather(server.serve(), _keep_revising(handler))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int)
    parser.add_argument("url", help="that its card states")
    parser.add_argument("--streams", action="store_true")
    parser.add_argument("--lists", action="store_true", help="it answers ListTasks")
    uvloop.run(serve(parser.parse_args()))
