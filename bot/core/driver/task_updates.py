"""Writes what an agent reports about its task into the run and its timeline."""

from dataclasses import dataclass, field

from threadesk.adapters.a2a import reading
from threadesk.adapters.a2a.dialects import read_prompt
from threadesk.adapters.a2a.marks import DelegationMark, Mark, NoteMark, ToolMark, UsageMark, VerdictMark, read_mark
from threadesk.adapters.a2a.quirks.unanswerable import unanswerable_approval
from threadesk.adapters.a2a.turn import PAUSES
from threadesk.adapters.a2a.types import Message, Task
from threadesk.bot.core.approvals import prompts
from threadesk.bot.core.driver import signed
from threadesk.bot.core.driver.artifacts import Fetched, keep_files
from threadesk.bot.core.runs import budget, lifecycle
from threadesk.bot.model.events import Delegated, Event, Note, Progress, Result, ToolUsed, Usage, Verdict
from threadesk.bot.model.records import Prompt, PromptState, Run
from threadesk.bot.store.unit_of_work import UnitOfWork
from threadesk.config.peers import Interrupts


@dataclass(frozen=True, slots=True)
class TaskUpdate:
    task: Task
    interrupts: Interrupts  # how its agent's pauses are read
    messages: list[Message]  # that are new since the last update
    files: Fetched = field(default_factory=list)
    work_digest: str = ""


async def apply_update(unit: UnitOfWork, run: Run, update: TaskUpdate) -> None:
    task = update.task
    if run.delivery != "done":
        await _note_delivered(unit, run, update)
    elif task.id and task.id != run.task_id:  # some agents go on under a new id after an answer
        unit.update(run, task_id=task.id)
    marked = [(message, read_mark(message)) for message in update.messages]
    reports = [(message, mark) for message, mark in marked if isinstance(mark, UsageMark)]
    for message, report in reports:  # what a stopped run spent counts too
        await budget.spend(unit, run, message.id, Usage(report.currency, report.calls, report.tokens, report.cost))
    if run.state != "working":
        return
    for message, mark in marked:
        event = _event_of(run, message, mark)
        if event:
            unit.append(run, event, once=message.id)
    if task.settled:
        await _settle(unit, run, update)
    elif reports:
        await budget.enforce(unit, run)


async def _note_delivered(unit: UnitOfWork, run: Run, update: TaskUpdate) -> None:
    task = update.task
    prompt = await unit.prompt(run.prompt_id)
    unit.update(run, delivery="done", task_id=task.id or run.task_id, context_id=task.context_id or run.context_id)
    if prompt and prompt.state == "decided":
        lifecycle.close_prompt(unit, run, prompt, _outcome(unit, run, prompt, update))


def _outcome(unit: UnitOfWork, run: Run, prompt: Prompt, update: TaskUpdate) -> PromptState:
    """What became of a decision, by the agent's first report after it."""
    task = update.task
    if task.state in PAUSES and prompt.content.ref:
        current = unit.secrets.masked_content(run, read_prompt(task, update.interrupts))
        if current.complaints and current.ref == prompt.content.ref:
            return "void"
        if signed.asks_the_same(current, prompt.content):
            return "unknown"  # it may have ignored the answer, or have acted and be asking for a second time
    if task.state == "canceled" and prompt.id not in task.history and prompt.is_approved:
        return "unknown"
    return "taken"


def _event_of(run: Run, message: Message, mark: Mark | None) -> Event | None:
    match mark:
        case VerdictMark():
            return Verdict(mark.by or run.agent, mark.round, mark.passed, message.text, mark.code, mark.unchecked)
        case DelegationMark():
            return Delegated(mark.by or run.agent, mark.to, mark.skill)
        case ToolMark() if mark.name:
            return ToolUsed(mark.by or run.agent, mark.name)
        case NoteMark() if message.text:
            return Note(mark.by or run.agent, message.text)
        case None if message.text:
            return Progress(run.agent, message.text)
    return None


async def _settle(unit: UnitOfWork, run: Run, update: TaskUpdate) -> None:
    """Carries the task's pause or end over to the run."""
    task = update.task
    file_labels = await keep_files(unit, run, update.files)
    if task.gaps:
        unit.notice(run, "answer_has_gaps", once="gaps", agent=run.agent)
    awaited = unanswerable_approval(task)
    if awaited:
        say = "unanswerable.named" if awaited.tools else "unanswerable.unnamed"
        unit.notice(run, say, agent=run.agent, tools=", ".join(awaited.tools), text=awaited.said)
        await lifecycle.end(unit, run, "failed")  # with no Retry, which would only stop at the same place
        return
    match task.state:
        case "input-required" | "auth-required":
            content = signed.with_file_labels(read_prompt(task, update.interrupts), file_labels)
            content = content.model_copy(update={"work_digest": update.work_digest})
            await prompts.put(unit, run, content, task.pause, task.cursor)
        case "completed":
            text = reading.result(task)
            if text or not file_labels:
                unit.append(run, Result(text))
            await lifecycle.end(unit, run, "completed")
        case "rejected":
            unit.notice(run, "agent_rejected", agent=run.agent, text=_work_and_last_words(task))
            await lifecycle.end(unit, run, "rejected")
        case "canceled":
            unit.notice(run, "agent_canceled", agent=run.agent, text=reading.produced(task))
            await lifecycle.end(unit, run, "canceled")
        case _:
            await lifecycle.fail(unit, run, "agent_failed", _work_and_last_words(task))


def _work_and_last_words(task: Task) -> str:
    work = reading.produced(task)
    last_words = reading.last_words(task)
    if work in last_words:
        return last_words
    if last_words in work:
        return work
    return f"{work}\n\n{last_words}"
