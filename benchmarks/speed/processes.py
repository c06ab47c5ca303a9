"""What a process and its descendants use."""

from contextlib import suppress

import psutil


def family(root: psutil.Process) -> list[psutil.Process]:
    return [root, *root.children(recursive=True)]


def cpu_seconds(root: psutil.Process) -> float:
    """User and system time, with that of the descendants that have ended."""
    seconds = 0.0
    for process in family(root):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds


def resident_bytes(root: psutil.Process) -> int:
    total = 0
    for process in family(root):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


def kill(root: psutil.Process) -> None:
    for process in family(root):
        with suppress(psutil.NoSuchProcess):
            process.kill()
