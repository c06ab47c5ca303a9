"""`POST /erase`: erases a caller's tasks, here and at the delegates that worked on them."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from threadesk.adapters.a2a.erasure import Erased, ErasureRequest, Gap, erase_everywhere
from threadesk.adapters.database.scrubbing import scrub
from threadesk.adapters.runtime import jsontext
from threadesk.agents.host.runtime.delegate_pool import DelegatePool
from threadesk.agents.host.server.tasks import Tasks
from threadesk.agents.host.store.erasing import ErasureStore
from threadesk.agents.host.store.tasks import TaskRow
from threadesk.config.files import home

STOP_SECONDS = 30  # for one task's graph to stop, and its job to erase it


@dataclass
class Eraser:
    name: str
    tasks: Tasks
    store: ErasureStore
    delegates: DelegatePool
    folder: Path = field(default_factory=home)  # of the SQLite files

    async def endpoint(self, request: Request) -> Response:
        try:
            asked = ErasureRequest.model_validate(jsontext.loads(await request.body()))
        except ValueError:
            return JSONResponse({"error": 'The body must be {"message_ids": [...]}.'}, 400)
        erased = await self._erase(request.user.username, asked)
        return JSONResponse(erased.model_dump())

    async def _erase(self, caller: str, asked: ErasureRequest) -> Erased:
        found = [await self.tasks.store.find_by_message(caller, message_id) for message_id in asked.message_ids]
        tasks = list({task.id: task for task in found if task}.values())
        erased = Erased.nothing()
        if asked.only_person:
            for task in tasks:
                await self.store.erase_details_of(task, asked.only_person)
        else:
            erased.add(await self._erase_tasks(tasks))
        erased.add(await self._erase_children(tasks, asked.only_person))
        if not self.store.db.shared:
            problems = await scrub([self.folder / f"{self.name}.db", self.folder / f"{self.name}.checkpoints.db"])
            erased.gaps += [Gap(kind="residue", name=self.name, reason=problem) for problem in problems]
        return erased

    async def _erase_tasks(self, tasks: list[TaskRow]) -> Erased:
        for task in tasks:
            await self.tasks.store.cancel(task)
            await self.store.mark_owed(task)
            await self.tasks.jobs.start(task.id)
        erased = Erased.nothing()
        try:
            for task in tasks:
                await self._wait_until_erased(task)
                erased.add(Erased(tasks={self.name: 1}, gaps=[]))
        except TimeoutError:
            erased.gaps.append(Gap(kind="unreached", name=self.name, reason="a task did not stop in time"))
        return erased

    async def _wait_until_erased(self, task: TaskRow) -> None:
        with self.store.db.watch(task.id) as changed:
            while await self.store.is_owed(task.id):
                await asyncio.wait_for(changed.wait(), STOP_SECONDS)
                changed.clear()

    async def _erase_children(self, tasks: list[TaskRow], only_person: str) -> Erased:
        message_ids: dict[str, list[str]] = defaultdict(list)
        for task in tasks:
            for delegate, message_id in await self.store.children(task):
                message_ids[delegate].append(message_id)
        peers = {name: self.delegates.peer(name) for name in message_ids}
        return await erase_everywhere(peers, message_ids, only_person)
