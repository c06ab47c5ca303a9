"""Keeps a replica's jobs from being taken over while slow code blocks its event loop."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable

log = logging.getLogger(__name__)

_CHECK_SECONDS = 0.5
LONGEST_BLOCK_SECONDS = 300  # after which the loop counts as hung, and its jobs go to other replicas


class BackupHeartbeat:
    """A thread that calls `beat` for as long as the event loop does not answer. It dies or freezes with its process."""

    def __init__(self, beat: Callable[[], None]) -> None:
        self._beat = beat
        self._stopped = threading.Event()

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._watch, args=(loop,), name="heartbeat", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        while not self._stopped.wait(_CHECK_SECONDS):
            answered = threading.Event()
            try:
                loop.call_soon_threadsafe(answered.set)
            except RuntimeError:  # the loop was closed
                return
            self._beat_until(answered)

    def _beat_until(self, answered: threading.Event) -> None:
        asked = time.monotonic()
        while not answered.wait(_CHECK_SECONDS) and not self._stopped.is_set():
            if time.monotonic() - asked > LONGEST_BLOCK_SECONDS:
                log.error("the event loop has been blocked for %g s, so its jobs are given up", LONGEST_BLOCK_SECONDS)
                answered.wait()
                return
            self._beat()
