"""An outside agent's own record of what it was sent and what it did. The tally takes it as the truth."""

import hashlib
import json
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

SLOW_SECONDS = 8  # that a slow job works after an answer; `patience_seconds` is 6

# In an agent's folder.
JOURNAL = "journal.jsonl"
TASKS = "tasks.db"
REVISIONS = "revisions"  # a file here, named after a job, makes the agent change that job's prompt
RELEASES = "releases"  # a file here, named after a job, lets the agent end a job that it holds


@dataclass(frozen=True)
class Bill:
    """The content that an agent asks about, and acts on."""

    step: int
    words: str
    file: str = ""

    def is_shown_in(self, text: str) -> bool:
        """Whether a card or an audit row names this very content: its words, and its file by the digest."""
        digest = hashlib.sha256(self.file.encode()).hexdigest() if self.file else ""
        return self.words in text and digest in text


@dataclass(frozen=True)
class Line:
    """One thing that happened to a job."""

    event: Literal["request", "revised", "paid", "declined"]
    job: str
    task: str
    bill: Bill | None = None
    message: dict = field(default_factory=dict)  # the A2A message that caused it
    at: float = field(default_factory=time.time)


def receipt(job: str) -> str:
    """The result of a job whose bills are all paid."""
    return f"Receipt for {job} is filed."


def append(path: Path, line: Line) -> None:
    with path.open("a") as journal:
        journal.write(json.dumps(asdict(line)) + "\n")


def read(path: Path) -> list[Line]:
    if not path.exists():
        return []
    rows = map(json.loads, path.read_text().splitlines())
    return [Line(**row | {"bill": row["bill"] and Bill(**row["bill"])}) for row in rows]
