"""One SQL statement and its result, for the database and for the jobs that rest on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

type Row = dict[str, Any]


@dataclass(slots=True)
class Query:
    """A statement with `?` for its parameters. `rows` and `changed` are filled in when it has run."""

    sql: str
    parameters: Sequence[object] = ()
    rows: list[Row] = field(default_factory=list)
    changed: int = 0
