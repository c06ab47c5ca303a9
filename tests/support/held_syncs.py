"""A disk whose syncs a test holds, lets through or fails."""

import asyncio
import queue
import sqlite3
import threading

from threadesk.adapters.database import sqlite


class HeldSyncs:
    """Stands in front of the one call that syncs. It blocks the calling thread, as a slow disk would."""

    def __init__(self, monkeypatch):
        self._commit = sqlite.commit_to_disk
        self._loop = asyncio.get_running_loop()
        self._held = asyncio.Queue()
        self._verdicts = []
        self._is_holding = False
        monkeypatch.setattr(sqlite, "commit_to_disk", self._commit_when_allowed)

    def _commit_when_allowed(self, connection):
        assert threading.current_thread() is not threading.main_thread(), "a sync on the event loop"
        assert connection.execute("PRAGMA synchronous").fetchone() == (2,), "a commit that does not sync"
        verdict = queue.SimpleQueue()
        self._verdicts.append(verdict)
        if self._is_holding:
            self._loop.call_soon_threadsafe(self._held.put_nowait, verdict)
            if verdict.get() == "fail":
                connection.rollback()
                raise sqlite3.OperationalError("disk I/O error")
        self._commit(connection)

    @property
    def count(self):
        return len(self._verdicts)

    async def next(self):
        """Waits for a sync to begin. Returns the function that ends it, with "pass" or "fail"."""
        verdict = await asyncio.wait_for(self._held.get(), 20)
        await asyncio.sleep(0.05)  # room for whatever wrongly does not wait to show itself
        return verdict.put

    def __enter__(self):
        self._is_holding = True
        return self

    def __exit__(self, *_):
        self._is_holding = False
        for verdict in self._verdicts:
            verdict.put("pass")
