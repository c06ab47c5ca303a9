"""What the pool needs to know to start a host process, of either kind."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

# Why the sandbox cannot judge code. Each has a sentence in config/messages/sandbox.yaml.
type Cause = Literal["runtime", "no_bubblewrap", "no_isolation", "bad_environment", "overloaded"]

SCRATCH_BYTES = 16 << 20


class Unavailable(Exception):
    """No sandbox can start. The message is for the operator."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(detail)
        self.cause: Cause = cause


@dataclass(frozen=True)
class Launch:
    command: list[str]
    setup: dict[str, Any]  # sent to the host with the program
    folder: Path = Path("/")
    variables: dict[str, str] = field(default_factory=dict)
    descriptors: tuple[int, ...] = ()  # passed on to the host, and then closed here
