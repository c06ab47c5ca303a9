"""The child process that holds the WebAssembly runtime, which guest code can abort.

Run as a script. It reads one JSON request per line, and answers with notes and then one ending.
"""

import ctypes
import hashlib
import json
import mmap
import os
import queue
import re
import resource
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

type Send = Callable[[dict[str, Any]], None]

_NEEDS_BYTECODE = "\0compile "  # no note begins so, since notes are JSON
_MOST_COMPILATIONS = 12  # for one run; it compiles any further module in its own time
_COMPILING_SECONDS = 50
_IDLE_SECONDS = 1

# In /proc/self/smaps: a mapping of one of eryx's two large files, and how much of it was ever written to.
_RUNTIME_MAPPING = re.compile(r"^(\w+)-(\w+) r--p .*(?:_eryx.*\.so|\.cwasm)\n(?:.*\n)*?Anonymous: +(\d+)", re.MULTILINE)


def source_of(name: str) -> str:
    return Path(__file__).with_name(f"{name}.py").read_text("utf-8")


def compiled(source: str, folder: str) -> str:
    """An expression for the source's code object in the guest, which reads it from the bytecode folder.

    Compiling there takes longer than a run, and so does reading it as a literal of the script.
    """
    import eryx

    script = f"import marshal\nresult = marshal.dumps(compile({source!r}, '<sandbox>', 'exec', optimize=2)).hex()"
    name = f"{hashlib.sha256(source.encode()).hexdigest()[:32]}.program"
    unfinished = Path(folder, f"{name}.{os.getpid()}")
    unfinished.write_bytes(bytes.fromhex(eryx.Sandbox().execute(script).result))
    unfinished.replace(Path(folder, name))  # another host may be reading it
    return f"marshal.loads(open('/bytecode/{name}', 'rb', buffering=0).read())"


def bytecode_in(folder: str) -> dict[Path, int]:
    """When each module's bytecode was written, by its path within the folder."""
    return {path.relative_to(folder): path.stat().st_mtime_ns for path in Path(folder).rglob("*.pyc")}


def copy_files(paths: Iterable[Path], source: str, target: str) -> None:
    """Each file appears whole, since another host may be reading it."""
    for path in paths:
        copy = Path(target, path)
        copy.parent.mkdir(parents=True, exist_ok=True)
        unfinished = copy.with_name(os.urandom(8).hex())
        unfinished.write_bytes(Path(source, path).read_bytes())
        unfinished.replace(copy)


def execute(sandbox: Any, script: str) -> dict[str, Any]:
    """Runs the script, and returns the reply that ends the run."""
    import eryx

    try:
        ending = sandbox.execute(script).result
    except eryx.TimeoutError:
        return {"stopped": "time"}
    except eryx.ResourceLimitError:
        return {"stopped": "memory"}
    except eryx.ExecutionError as error:
        return {"stopped": "exit" if "exit status" in str(error)[-200:] else "crash"}
    return ending if isinstance(ending, dict) else {"stopped": "crash"}


class Runtime:
    """Runs the program, each time in a new sandbox."""

    def __init__(self, setup: dict[str, Any], send: Send) -> None:
        self._setup = setup
        self._limits = setup["limits"]
        self._send = send
        self._guest = compiled(source_of("guest") + source_of("wasm_guest"), setup["bytecode"])
        self._program = compiled(setup["program"], setup["bytecode"])
        self._cache = setup["cache"]  # no sandbox sees it, so it may be deleted at any time
        self._room = 0
        self._needed = ""  # the module for whose bytecode the guest has stopped

    def new_sandbox(self) -> Any:
        """A sandbox for one run."""
        import eryx

        self._room = self._limits["output_kb"] << 10
        self._needed = ""
        return eryx.Sandbox(
            resource_limits=self._caps(self._setup["longest_seconds"], self._limits["memory_mb"]),
            volumes=self._volumes(read_only_bytecode=True),
            on_stdout=self._spend,
            on_stderr=self._forward,
        )

    def run(self, sandbox: Any, argument: str) -> dict[str, Any]:
        """Runs the program. When it stops for a module's bytecode, fetches or compiles that and begins again."""
        asked: list[str] = []
        may_copy = True
        while True:
            may_ask = len(asked) < _MOST_COMPILATIONS
            self._send({"phase": "running"})  # from here on, this host's death is the run's doing
            ending = execute(sandbox, self._script(argument, asked if may_ask else None))
            if not (may_ask and self._needed):
                return ending
            self._send({"phase": "compiling"})
            if may_copy and self._take_from_cache():
                may_copy = False  # if that was not what it needs, it asks again
            else:
                asked.append(self._needed)
                self._compile(self._needed)
                release_memory()
            sandbox = self.new_sandbox()

    def _script(self, argument: str, asked: list[str] | None) -> str:
        lines = [
            "import marshal, sys",
            "sys.pycache_prefix = '/bytecode'",
            "sys.dont_write_bytecode = True",
            f"argument = {argument!r}",
            "guest = {'__name__': 'guest'}",
            f"exec({self._guest}, guest)",
            "guest['fill_gaps'](argument)",
        ]
        if asked is not None:
            lines.append(f"guest['ask_for_bytecode']({_NEEDS_BYTECODE!r}, {asked!r})")
        lines.append(f"result = guest['enter']({self._program}, argument, {self._room}, sys.stderr.write)")
        return "\n".join(lines)

    def _compile(self, module: str) -> None:
        import eryx

        sandbox = eryx.Sandbox(
            resource_limits=self._caps(_COMPILING_SECONDS, max(256, self._limits["memory_mb"])),
            volumes=self._volumes(read_only_bytecode=False),
        )
        before = bytecode_in(self._setup["bytecode"])
        # A module that fails to import fails again in the run, which reports it.
        execute(sandbox, f"{source_of('wasm_compiler')}\ncompile_module({module!r})")
        self._add_to_cache(before)

    def _take_from_cache(self) -> bool:
        """Copies the bytecode that the data folder lacks. Returns whether there was any."""
        if not self._cache:
            return False
        folder = self._setup["bytecode"]
        try:
            missing = bytecode_in(self._cache).keys() - bytecode_in(folder).keys()
            copy_files(missing, self._cache, folder)
        except OSError:
            return False
        return bool(missing)

    def _add_to_cache(self, before: dict[Path, int]) -> None:
        if not self._cache:
            return
        folder = self._setup["bytecode"]
        with suppress(OSError):
            written = [path for path, time in bytecode_in(folder).items() if before.get(path) != time]
            copy_files(written, folder, self._cache)

    def _caps(self, seconds: float, memory_mb: int) -> Any:
        import eryx

        return eryx.ResourceLimits(
            execution_timeout_ms=max(1, round(seconds * 1000)),
            max_memory_bytes=memory_mb << 20,
            max_vfs_bytes=self._setup["scratch_bytes"],
        )

    def _volumes(self, read_only_bytecode: bool) -> list[tuple[str, str, bool]]:
        packages = [(outside, inside, True) for inside, outside in self._setup["mounts"].items()]
        return [*packages, (self._setup["bytecode"], "/bytecode", read_only_bytecode)]

    def _spend(self, chunk: bytes) -> None:
        self._room -= len(chunk)
        if self._room < 0:  # the guest got round its own cap, and a running sandbox cannot be interrupted
            self._send({"stopped": "output", "last": True})
            os._exit(0)

    def _forward(self, chunk: bytes) -> None:
        self._spend(chunk)
        text = chunk.decode(errors="replace")
        if not text.startswith(_NEEDS_BYTECODE):
            self._send({"notes": text})
            return
        module = text.removeprefix(_NEEDS_BYTECODE)
        package = Path(self._setup["mounts"]["/packages"], module.partition(".")[0] or "?")
        is_name = all(part.isidentifier() for part in module.split(".")) and len(module) < 200
        if is_name and (package.is_dir() or package.with_suffix(".py").is_file()):  # the guest is not trusted
            self._needed = module


def release_memory() -> None:
    """On Linux, gives back what an idle host does not need: freed memory, and the runtime's files as it read them."""
    if sys.platform != "linux" or not os.access("/proc/self/smaps", os.R_OK):
        return
    libc = ctypes.CDLL(None)
    if hasattr(libc, "malloc_trim"):  # musl has none
        libc.malloc_trim(0)
    for start, end, written_kb in _RUNTIME_MAPPING.findall(Path("/proc/self/smaps").read_text("latin-1")):
        if written_kb == "0":  # so the kernel can read every page again
            length = int(end, 16) - int(start, 16)
            libc.madvise(ctypes.c_void_p(int(start, 16)), ctypes.c_size_t(length), mmap.MADV_DONTNEED)


def listen(lines: IO[bytes], requests: queue.SimpleQueue[bytes]) -> None:
    """Queues the parent's requests. The pipe closes when the parent ends; so does this process, even in mid-run."""
    for line in lines:
        requests.put(line)
    os._exit(0)


def next_request(requests: queue.SimpleQueue[bytes]) -> str:
    try:
        return requests.get(timeout=_IDLE_SECONDS).decode()
    except queue.Empty:
        release_memory()
        return requests.get().decode()


def main() -> None:
    sys.path.append(sys.argv[1])  # where eryx is installed
    os.environ["ERYX_POOL_RELEASE_INTERVAL_SECS"] = "2"  # an idle host frees the memory of ended sandboxes
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    lines = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=listen, args=(lines, requests), daemon=True).start()

    def send(message: dict[str, Any]) -> None:
        replies.write(json.dumps(message).encode() + b"\n")
        replies.flush()

    runtime = Runtime(json.loads(requests.get()), send)
    # The guest shares these three descriptors. Until here, a failure to start reaches the parent's log.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nowhere, descriptor)
    send({})
    while True:
        sandbox = runtime.new_sandbox()  # while nobody waits for it
        send(runtime.run(sandbox, next_request(requests)))


if __name__ == "__main__":
    main()
