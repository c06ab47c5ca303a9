"""What came before a message in its conversation."""

from collections.abc import AsyncIterator

from threadesk.adapters.a2a.types import Task
from threadesk.agents.host import Assignment, data_of
from threadesk.agents.manager.workflow import IS_REPLY
from threadesk.config.catalogue import language_of


async def earlier_tasks(job: Assignment, *, newest_first: bool = False) -> AsyncIterator[Task]:
    """The conversation so far, without unfinished tries of this very request, so that a repeat goes as they went."""
    async for task in job.earlier(newest_first=newest_first):
        opening = next(iter(task.history.values()), None)
        is_same_request = opening is not None and opening.text == job.message.text
        if task.state in ("completed", "rejected") or not is_same_request:
            yield task


def opened_in_korean(task: Task) -> bool:
    opening = next(iter(task.history.values()), None)
    return opening is not None and language_of(opening.text) == "ko"


async def has_earlier_work(job: Assignment) -> bool:
    return await last_work_state(job) is not None


async def last_work_state(job: Assignment) -> str | None:
    """How the conversation's latest task ended, among those that were more than talk."""
    async for task in earlier_tasks(job, newest_first=True):
        if not data_of(task).get(IS_REPLY):
            return task.state
    return None
