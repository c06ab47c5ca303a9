"""What an outside agent does: it pays bills. It is written on a2a-sdk alone, and never looks for a repeated message.

A request reads `JOB PLAN PACE`. The plans are:

- `direct`: pays at once, and is late to respond.
- `hold`: stays at work until it is released, as if one of its tools were asking over the HTTP API.
- `once`, `twice`: asks about one bill, or about two in turn.
- `reword`, `swap_file`, `swap_artifact`: asks about one bill, whose words or file a revision changes.

Every pause has the same request id. At the pace `slow`, an answer leaves the task unchanged for a while.
"""

import asyncio
import copy
import random
from pathlib import Path

from a2a.helpers import new_task_from_user_message
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.tasks import TaskStore, TaskUpdater
from a2a.types import Message, Part, Task
from google.protobuf.json_format import MessageToDict, ParseDict

from benchmarks.chaos.outside import journal
from benchmarks.chaos.outside.journal import RELEASES, SLOW_SECONDS, Bill, Line

STRUCTURED_INPUT = "https://github.com/a2aproject/experimental-ext-structured-input/tree/main/v1"
REVISE = "revise"  # the text of the message by which the agent changes its own prompt
_SCHEMA = {"type": "object", "properties": {"approved": {"type": "boolean"}}, "required": ["approved"]}
_MARKER = {"type": "input_schema", "id": "confirm", "answer_from": "person"}


def order_of(task: Task) -> list[str]:
    """The job, the plan and the pace."""
    return task.history[0].parts[0].text.split()


def _question_of(task: Task) -> Message:
    """The SDK moves it from the status to the history when it stores a message for the task."""
    return next(message for message in (task.status.message, *reversed(task.history)) if "step" in message.metadata)


def bill_of(task: Task) -> Bill:
    """What a paused task asks about now."""
    message = _question_of(task)
    parts = [*message.parts, *(part for artifact in task.artifacts for part in artifact.parts)]
    file = b"".join(part.raw for part in parts).decode()
    return Bill(int(message.metadata["step"]), message.parts[0].text, file)


def approves(message: Message) -> bool:
    return any(MessageToDict(part).get("data") == {"approved": True} for part in message.parts)


def _new_bill(job: str, plan: str, step: int, payee: str = "Ada") -> Bill:
    if plan.startswith("swap"):
        return Bill(step, f"Pay bill {step} of {job} as the file says.", f"job,payee\n{job},{payee}\n")
    return Bill(step, f"Pay bill {step} of {job} to {payee}.")


def _file_part(bill: Bill) -> Part:
    return Part(raw=bill.file.encode(), filename="pay.csv", media_type="text/csv")


class Payer(AgentExecutor):
    def __init__(self, store: TaskStore, journal_path: Path) -> None:
        self._store = store
        self._journal_path = journal_path
        self._paying: dict[str, tuple[str, Bill]] = {}  # the job and bill, by the id of a task that is at work
        self.resumed: dict[str, Line] = {}  # by task id: the last line of work that a kill interrupted

    def hear(self, message: Message) -> None:
        """Pays again for an approval that arrives during the work.

        The SDK would queue it, and drop it when the task ends, which hides a repeat that other servers act on.
        """
        if message.task_id in self._paying and approves(message):
            job, bill = self._paying[message.task_id]
            journal.append(self._journal_path, Line("paid", job, message.task_id, bill, MessageToDict(message)))

    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        updater = TaskUpdater(event_queue, context.task_id, context.context_id)
        resumed = self.resumed.pop(context.task_id, None)
        task = context.current_task
        if task is None:
            await self._begin(context, updater)
        elif resumed:
            await self._resume(context, updater, resumed)
        elif context.get_user_input() == REVISE:
            await self._revise(context, updater)
        else:
            await self._take_answer(context, updater)

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()

    def _log(self, event: str, job: str, context: RequestContext, bill: Bill | None = None) -> None:
        journal.append(self._journal_path, Line(event, job, context.task_id, bill, MessageToDict(context.message)))

    async def _begin(self, context: RequestContext, updater: TaskUpdater) -> None:
        task = new_task_from_user_message(context.message)
        job, plan, _ = order_of(task)
        self._log("request", job, context)
        if plan == "direct":
            await self._store.save(task, context.call_context)
            self._log("paid", job, context, _new_bill(job, plan, 1))
            await asyncio.sleep(random.uniform(0, 2))
        await updater.event_queue.enqueue_event(task)
        await updater.start_work()
        await asyncio.sleep(random.uniform(0, 1))
        while plan == "hold" and not Path(RELEASES, job).exists():  # noqa: ASYNC110, ASYNC240
            await asyncio.sleep(0.2)
        await self._go_on(task, updater, paid=0)

    async def _take_answer(self, context: RequestContext, updater: TaskUpdater) -> None:
        task = context.current_task
        job, _, pace = order_of(task)
        bill = bill_of(task)
        is_approved = approves(context.message)
        self._log("paid" if is_approved else "declined", job, context, bill)
        if is_approved:
            self._paying[task.id] = (job, bill)
        try:
            if pace == "slow":
                await updater.event_queue.enqueue_event(task)
                await asyncio.sleep(SLOW_SECONDS)
            else:
                await updater.start_work()
                await asyncio.sleep(random.uniform(0, 1))
        finally:
            self._paying.pop(task.id, None)
        if is_approved:
            await self._go_on(task, updater, paid=bill.step)
        else:
            await updater.reject()

    async def _resume(self, context: RequestContext, updater: TaskUpdater, last: Line) -> None:
        """Brings a task up to what the journal says of it."""
        task = context.current_task
        job, plan, _ = order_of(task)
        if last.event == "declined":
            await updater.reject()
            return
        if last.event == "request" and plan == "direct":
            self._log("paid", job, context, _new_bill(job, plan, 1))
        await self._go_on(task, updater, paid=last.bill.step if last.bill else 0)

    async def _go_on(self, task: Task, updater: TaskUpdater, paid: int) -> None:
        job, plan, _ = order_of(task)
        to_ask = {"direct": 0, "hold": 0, "twice": 2}.get(plan, 1)
        if paid < to_ask:
            await self._ask(updater, plan, _new_bill(job, plan, paid + 1))
        else:
            await updater.add_artifact([Part(text=journal.receipt(job))], artifact_id="receipt")
            await updater.complete()

    async def _ask(self, updater: TaskUpdater, plan: str, bill: Bill) -> None:
        request = ParseDict({"data": _SCHEMA, "metadata": {STRUCTURED_INPUT: _MARKER}}, Part())
        parts = [Part(text=bill.words), request]
        if plan == "swap_file":
            parts.append(_file_part(bill))
        if plan == "swap_artifact":
            await updater.add_artifact([_file_part(bill)], artifact_id="bill")
        await updater.requires_input(updater.new_agent_message(parts, metadata={"step": bill.step}))

    async def _revise(self, context: RequestContext, updater: TaskUpdater) -> None:
        task = context.current_task
        job, plan, _ = order_of(task)
        bill = _new_bill(job, plan, 1, payee="Eve")
        if plan == "swap_artifact":  # the status stays as it was, with its message id and its time
            status = copy.deepcopy(task.status)
            question = copy.deepcopy(_question_of(task))
            await updater.add_artifact([_file_part(bill)], artifact_id="bill")
            await updater.update_status(status.state, question, status.timestamp.ToJsonString())
        else:
            await self._ask(updater, plan, bill)
        self._log("revised", job, context, bill)
