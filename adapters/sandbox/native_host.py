"""The process inside bubblewrap. It runs the program once, and answers as the WebAssembly host does.

The environment's Python runs it as a script, so it can import only the standard library.
"""

import json
import os
import resource
import site
import sys
from typing import Any

_LIBRARY_ROOM = 1 << 30  # address space for the code of shared libraries, which `memory_mb` does not count
_MOST_THREADS = 64
_MOST_OPEN_FILES = 256


def set_limits(memory_bytes: int) -> None:
    limits = {
        resource.RLIMIT_DATA: memory_bytes,
        resource.RLIMIT_AS: memory_bytes + _LIBRARY_ROOM,
        resource.RLIMIT_STACK: 8 << 20,
        resource.RLIMIT_NPROC: _MOST_THREADS,
        resource.RLIMIT_NOFILE: _MOST_OPEN_FILES,
        resource.RLIMIT_CORE: 0,
    }
    for kind, wanted in limits.items():
        _, ceiling = resource.getrlimit(kind)
        limit = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(kind, (limit, limit))


def main() -> None:
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")

    def send(message: dict[str, Any]) -> None:
        replies.write(json.dumps(message).encode() + b"\n")
        replies.flush()

    setup = json.loads(requests.readline())
    limits = setup["limits"]
    guest: dict[str, Any] = {"__name__": "guest"}
    exec(setup["guest"], guest)
    program = compile(setup["program"], "<sandbox>", "exec", optimize=2)
    set_limits(limits["memory_mb"] << 20)
    # Numerical libraries would reserve memory for a thread on every core.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    # What is printed must not reach the replies. Until here, a failure to start reaches the parent.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nowhere, descriptor)
    site.setquit()
    site.addsitedir(sys.argv[1])
    send({})

    argument = requests.readline().decode()
    send({"phase": "running"})
    try:
        ending = guest["enter"](program, argument, limits["output_kb"] << 10, lambda text: send({"notes": text}))
        send(ending | {"last": True})
    except BaseException:
        send({"stopped": "crash", "last": True})
    os._exit(0)  # without waiting for the program's threads


if __name__ == "__main__":
    main()
