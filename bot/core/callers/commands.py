"""The desk's commands for callers."""

import asyncio
import time
from contextlib import suppress

from threadesk.bot.core.callers import asking
from threadesk.bot.core.callers.outcomes import outcome_of
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.core.runs import lifecycle
from threadesk.bot.model.callers import CallerError, CallerRequest, Outcome
from threadesk.bot.model.records import Prompt, Run
from threadesk.bot.model.requests import Place
from threadesk.config.callers import CallerConfig


class Callers:
    """Each method raises CallerError when it refuses. A caller reaches only its own requests."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._queries = dispatcher.queries

    async def ask(self, caller: CallerConfig, request: CallerRequest, console: str) -> str:
        """Returns the request's id. `console` is the one that the caller's channel is in."""
        request_id = asking.request_id(caller.name, request.key)
        needs_post = console not in self._dispatcher.store.direct_consoles
        place = Place(console, caller.channel, None if needs_post else request_id)
        async with self._dispatcher.unit_of_work() as unit:
            await asking.ask(unit, caller, request, place)
        return request_id

    async def collect(self, caller: CallerConfig, request_id: str) -> Outcome:
        """Where the request stands. An approval takes effect here, when its caller learns of it."""
        run, prompt = await self._find(caller, request_id)
        if prompt.state != "decided":
            return outcome_of(caller, run, prompt, time.time())
        async with self._dispatcher.unit_of_work() as unit:
            run, prompt = await unit.lock_prompt(run, prompt)
            is_in_time = unit.now < (prompt.decided_at or 0) + caller.collect_seconds
            if prompt.state == "decided" and is_in_time:
                lifecycle.close_prompt(unit, run, prompt, "taken")
                await lifecycle.end(unit, run, "completed")
            elif prompt.state == "decided":
                await lifecycle.lapse(unit, run)
            return outcome_of(caller, run, prompt, unit.now)

    async def wait_for_decision(self, caller: CallerConfig, request_id: str, seconds: float) -> None:
        """Returns once the request's prompt is no longer open, or after that long."""
        run, _ = await self._find(caller, request_id)
        deadline = time.monotonic() + seconds
        with self._dispatcher.store.watch(run.thread_id) as changed:
            while (await self._queries.run(run.id)).state == "waiting" and time.monotonic() < deadline:
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), deadline - time.monotonic())
                changed.clear()

    async def withdraw(self, caller: CallerConfig, request_id: str) -> Outcome:
        """Closes the request, and voids an approval that was not collected. One that has ended stays as it is."""
        run, prompt = await self._find(caller, request_id)
        async with self._dispatcher.unit_of_work() as unit:
            run, prompt = await unit.lock_prompt(run, prompt)
            if not run.ended:
                unit.notice(run, "callers.withdrawn", agent=run.agent)
                await lifecycle.cancel(unit, run, "canceled")
            return outcome_of(caller, run, prompt, unit.now)

    async def _find(self, caller: CallerConfig, request_id: str) -> tuple[Run, Prompt]:
        run = await self._queries.find_run(request_id)
        is_own = run is not None and run.is_from_caller and run.agent == caller.name
        found = await self._queries.prompt_with_run(run.prompt_id or "") if run and is_own else None
        if found is None:
            raise CallerError("not_found", f"{caller.name} has no such request.")
        return found
