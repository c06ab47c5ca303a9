"""Sees a run through an outage of its agent: tells the thread once, waits, and takes the notice down."""

import asyncio
import time

from threadesk.adapters.a2a.errors import INTERNAL, PeerError, Refused
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.retry import delays
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.model.events import Outage, Recovered
from threadesk.bot.model.records import Run


def may_pass(error: PeerError, run: Run) -> bool:
    """Whether to try again unasked. Reading is safe, so once the agent has the message nearly everything may pass."""
    if not isinstance(error, Refused) or error.is_temporary:
        return True
    is_http_error = error.code is None and error.status >= 300  # as from a gateway during a deploy
    return run.delivery == "done" and (is_http_error or error.code == INTERNAL)


class Outages:
    """The outages that one job of one run meets."""

    def __init__(self, dispatcher: Dispatcher, peer: Peer, run: Run) -> None:
        self._dispatcher = dispatcher
        self._peer = peer
        self._run = run
        self._delays = delays(peer.patience_seconds / 30, longest=2 * peer.patience_seconds)
        # An earlier job may have left a notice, but hardly on a new run, which is thus spared a read.
        self._may_be_shown = time.time() - run.created > peer.patience_seconds

    async def begin(self, reason: str) -> float:
        """Tells the thread, unless it has been told. Returns when the outage began."""
        self._may_be_shown = True
        async with self._dispatcher.unit_of_work() as unit:
            run = await unit.lock_run(self._run)
            standing = await unit.standing_outage(run.id)
            if standing is None and run.state == "working":
                unit.update(run, due=None)  # "still working" would not be true
                unit.append(run, Outage(reason))
        return standing.at if standing else unit.now

    async def wait(self) -> None:
        await asyncio.sleep(next(self._delays))
        await self._peer.wait_until_reachable()

    async def end(self) -> None:
        """Takes the notice down, if there is one."""
        if not self._may_be_shown:
            return
        self._may_be_shown = False
        if await self._dispatcher.queries.standing_outage(self._run.id):
            async with self._dispatcher.unit_of_work() as unit:
                unit.append(await unit.lock_run(self._run), Recovered())
