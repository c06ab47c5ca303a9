"""The child process that holds the WebAssembly runtime, which guest code can abort.

Run as a script. It reads one JSON request per line, and answers with notes and then one ending.
"""

import json
import os
import queue
import resource
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import IO, Any

type Send = Callable[[dict[str, Any]], None]


@cache
def compiled(source: str) -> bytes:
    """Bytecode for the guest's Python, made once: compiling there takes longer than a run."""
    import eryx

    script = f"import marshal\nresult = marshal.dumps(compile({source!r}, '<sandbox>', 'exec', optimize=2)).hex()"
    return bytes.fromhex(eryx.Sandbox().execute(script).result)


@cache
def script_prefix(program: str) -> str:
    """The start of the script that runs a program, up to its argument."""
    guest = compiled(Path(__file__).with_name("guest.py").read_text("utf-8"))
    return (
        "import marshal\nguest = {'__name__': 'guest'}\n"
        f"exec(marshal.loads(bytes.fromhex('{guest.hex()}')), guest)\n"
        f"result = guest['enter'](bytes.fromhex('{compiled(program).hex()}'), "
    )


def new_sandbox(limits: dict[str, Any], send: Send) -> Any:
    """A sandbox for one run."""
    import eryx

    room = limits["output_kb"] << 10

    def spend(chunk: bytes) -> None:
        nonlocal room
        room -= len(chunk)
        if room < 0:  # the guest got round its own cap, and a running sandbox cannot be interrupted
            send({"stopped": "output", "last": True})
            os._exit(0)

    def forward(chunk: bytes) -> None:
        spend(chunk)
        send({"notes": chunk.decode(errors="replace")})

    caps = eryx.ResourceLimits(
        execution_timeout_ms=max(1, round(limits["seconds"] * 1000)),
        max_memory_bytes=limits["memory_mb"] << 20,
        max_vfs_bytes=16 << 20,
    )
    return eryx.Sandbox(resource_limits=caps, on_stdout=spend, on_stderr=forward)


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


def listen(lines: IO[bytes], requests: queue.SimpleQueue[bytes]) -> None:
    """Queues the parent's requests. The pipe closes when the parent ends; so does this process, even in mid-run."""
    for line in lines:
        requests.put(line)
    os._exit(0)


def main() -> None:
    sys.path.append(sys.argv[1])  # where eryx is installed
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    lines = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=listen, args=(lines, requests), daemon=True).start()

    def send(message: dict[str, Any]) -> None:
        replies.write(json.dumps(message).encode() + b"\n")
        replies.flush()

    setup = json.loads(requests.get())
    start = script_prefix(setup["program"])
    # The guest shares these three descriptors. Until here, a failure to start reaches the parent's log.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nowhere, descriptor)
    send({})
    while True:
        sandbox = new_sandbox(setup["limits"], send)  # while nobody waits for it
        script = f"{start}{requests.get().decode()!r}, {setup['limits']['output_kb'] << 10})"
        send({"notes": ""})  # taken: from here on, this host's death is the run's doing
        send(execute(sandbox, script))


if __name__ == "__main__":
    main()
