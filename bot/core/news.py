"""Writes what an agent reports about its task into the run and its timeline."""

from threadesk.adapters.a2a import reading
from threadesk.adapters.a2a.dialects import read_prompt
from threadesk.adapters.a2a.types import File, Message, Task
from threadesk.bot.core import artifacts, budget, prompts, runs
from threadesk.bot.core.attachments import Dropped
from threadesk.bot.core.change import Change
from threadesk.bot.core.records import PAUSED, Run
from threadesk.config.peers import Interrupts


async def absorb(change: Change, run: Run, task: Task, fresh: list[Message], files: list[File | Dropped]) -> None:
    if run.delivery != "done":
        await _delivered(change, run, task)
    elif task.id and task.id != run.task_id:  # some agents go on under a new id after an answer
        await change.update(run, task_id=task.id)
    reports = [said for said in fresh if said.mark.get("kind") == "usage"]
    for report in reports:
        await budget.spend(change, run, report.id, report.mark)
    if run.state != "working":
        return
    for said in fresh:
        await _said(change, run, said)
    if task.settled:
        await _settle(change, run, task, await artifacts.keep(change, run, files))
    elif reports:
        await budget.enforce(change, run)


async def _delivered(change: Change, run: Run, task: Task) -> None:
    await change.update(
        run, delivery="done", task_id=task.id or run.task_id, context_id=task.context_id or run.context_id
    )
    ask = await change.ask(run.prompt_id)
    if ask and ask.state == "decided":
        interrupts = _interrupts(change, run)
        is_paused = task.state in PAUSED and ask.prompt.ref
        asked_again = is_paused and read_prompt(task, interrupts).ref == ask.prompt.ref
        lapsed = task.state == "canceled" and ask.id not in task.history and ask.answer and ask.answer.approved
        await runs.close(change, run, ask, "void" if asked_again or lapsed else "taken")


async def _said(change: Change, run: Run, said: Message) -> None:
    mark, by = said.mark, str(said.mark.get("by") or run.agent)
    if mark.get("kind") == "verdict":
        number = int(given) if isinstance(given := mark.get("round"), int | float) and abs(given) < 2**31 else 1
        passed = mark.get("passed") is True
        code = str(mark.get("code") or "")
        await change.record(run, "verdict", once=said.id, by=by, round=number, passed=passed, text=said.text, code=code)
    elif mark.get("kind") == "delegated":
        await change.record(run, "delegated", once=said.id, by=by, to=str(mark.get("to")), skill=str(mark.get("skill")))
    elif mark.get("kind") != "usage" and said.text:
        await change.record(run, "note" if mark else "progress", once=said.id, by=by, text=said.text)


async def _settle(change: Change, run: Run, task: Task, files: list[str]) -> None:
    if task.gaps:
        await change.notice(run, "answer_has_gaps", once="gaps", agent=run.agent)
    match task.state:
        case "input-required" | "auth-required":
            prompt = read_prompt(task, _interrupts(change, run))
            if files and prompt.kind == "approval":
                prompt = prompt.model_copy(update={"text": f"{prompt.text}\n\n{reading.fenced('\n'.join(files))}"})
            await prompts.put(change, run, prompt, task.pause, task.cursor)
        case "completed":
            if (text := reading.result(task)) or not files:
                await change.record(run, "result", text=text)
            await runs.end(change, run, "completed")
        case "rejected":
            await change.notice(run, "agent_rejected", agent=run.agent, text=_work_and_last_words(task))
            await runs.end(change, run, "rejected")
        case "canceled":
            await change.notice(run, "agent_canceled", agent=run.agent, text=reading.produced(task))
            await runs.end(change, run, "canceled")
        case _:
            await fail(change, run, "agent_failed", text=_work_and_last_words(task))


def _work_and_last_words(task: Task) -> str:
    work = reading.produced(task)
    last_words = reading.last_words(task)
    if work in last_words:
        return last_words
    return work if last_words in work else f"{work}\n\n{last_words}"


async def fail(change: Change, run: Run, say: str, **values: str) -> None:
    await runs.settle_decision(change, run, taken=False)
    await change.record(run, "trouble", say=say, agent=run.agent, **values)
    await runs.end(change, run, "failed")


def _interrupts(change: Change, run: Run) -> Interrupts:
    return next((agent.interrupts for agent in change.config.agents if agent.name == run.agent), Interrupts())
