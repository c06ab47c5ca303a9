"""Runs inside the WebAssembly sandbox, before the program: fills the gaps of that Python.

The host sends this file as source, so it can import only the standard library.
"""

import asyncio
import functools
import os
import sys
import time
from collections.abc import Callable, Coroutine
from importlib.machinery import SourceFileLoader
from typing import Any


class TimerLoop(asyncio.BaseEventLoop):
    """An event loop with timers and no I/O: the stock one needs sockets."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> None:
        time.sleep(3600 if timeout is None else timeout)

    def _process_events(self, events: None) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


def run_coroutine(coroutine: Coroutine[Any, Any, Any], **_: object) -> Any:
    """Stands in for `asyncio.run`."""
    outer = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    loop = TimerLoop()
    try:
        return loop.run_until_complete(coroutine)
    finally:
        loop.close()
        asyncio._set_running_loop(outer)


def pbkdf2_hmac(hash_name: str, password: bytes, salt: bytes, iterations: int, dklen: int | None = None) -> bytes:
    """RFC 8018, section 5.2. It refuses what the real one refuses, so that no mistake passes only here."""
    import hashlib

    password = bytes(memoryview(password))
    salt = bytes(memoryview(salt))
    inner = hashlib.new(hash_name)
    outer = hashlib.new(hash_name)
    length = inner.digest_size if dklen is None else dklen
    if iterations < 1 or length < 1:
        raise ValueError("iteration value and key length must be greater than 0.")
    if len(password) > inner.block_size:
        password = hashlib.new(hash_name, password).digest()
    password = password.ljust(inner.block_size, b"\0")
    inner.update(bytes(byte ^ 0x36 for byte in password))
    outer.update(bytes(byte ^ 0x5C for byte in password))
    key = b""
    while len(key) < length:
        block_number = len(key) // inner.digest_size + 1
        digest = salt + block_number.to_bytes(4)
        block = 0
        for _ in range(iterations):
            first = inner.copy()
            second = outer.copy()
            first.update(digest)
            second.update(first.digest())
            digest = second.digest()
            block ^= int.from_bytes(digest)
        key += block.to_bytes(inner.digest_size)
    return key[:length]


def cache_wrapper(function: Callable[..., Any], maxsize: int | None, typed: bool, info: Any) -> Callable[..., Any]:
    """functools' cache in plain Python. Recursion through the C one aborts the host at about 300 calls."""
    values: dict[Any, Any] = {}
    counts = {"hits": 0, "misses": 0}

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        key = functools._make_key(args, kwargs, typed)
        if key in values:
            counts["hits"] += 1
            value = values.pop(key)  # and put back as the newest
        else:
            counts["misses"] += 1
            value = function(*args, **kwargs)
        values[key] = value
        if maxsize is not None and len(values) > maxsize:
            del values[next(iter(values))]
        return value

    def clear() -> None:
        values.clear()
        counts.update(hits=0, misses=0)

    def statistics() -> Any:
        return info(counts["hits"], counts["misses"], maxsize, len(values))

    vars(wrapper).update(cache_info=statistics, cache_clear=clear)
    return wrapper


def fill_gaps(argument: str) -> None:
    vars(asyncio)["run"] = run_coroutine
    vars(asyncio)["new_event_loop"] = TimerLoop
    vars(asyncio.events)["new_event_loop"] = TimerLoop
    asyncio._set_running_loop(None)  # eryx's own, beside which no other loop could run
    vars(functools)["_lru_cache_wrapper"] = cache_wrapper
    if "hashlib" in argument:  # importing it takes longer than a whole ordinary run
        import hashlib

        hashlib.pbkdf2_hmac = pbkdf2_hmac  # type: ignore[assignment]


def ask_for_bytecode(signal: str, asked_before: list[str]) -> None:
    """Ends the run at a lent module that has no bytecode yet, and names it to the host.

    Compiling pytest here would take half of the run's time, in every run.
    """
    to_host = sys.stderr
    compile_source = SourceFileLoader.source_to_code

    def source_to_code(loader: SourceFileLoader, *arguments: Any, **options: Any) -> Any:
        if loader.path.startswith("/packages/") and loader.name not in asked_before:
            to_host.write(signal + loader.name)
            os._exit(0)
        return compile_source(loader, *arguments, **options)

    SourceFileLoader.source_to_code = source_to_code  # type: ignore[assignment]
