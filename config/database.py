"""Which PostgreSQL database and schema a process uses, if any."""

import os
import re
from dataclasses import dataclass, field

from threadesk.config.files import ConfigError

SHARED_URL = "DATABASE_URL"


@dataclass(frozen=True)
class PostgresConfig:
    """A process's database and schema. `variable` is the one that named the address, for error messages."""

    variable: str
    schema: str
    url: str = field(repr=False)


def _slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "_", name.lower())


def own_url(name: str) -> str:
    """The variable that gives one process a database of its own."""
    return f"{SHARED_URL}_{_slug(name).upper()}"


def postgres_for(name: str) -> PostgresConfig | None:
    """Where the process `name` keeps its data, or None when it uses SQLite."""
    variable = own_url(name)
    if not os.environ.get(variable):
        variable = SHARED_URL
    url = os.environ.get(variable, "").strip()
    if not url:
        return None
    scheme = re.match(r"postgres(ql)?(\+\w+)?://", url)
    if not scheme:
        raise ConfigError(f"{variable} must begin with postgresql://. Leave it unset to use SQLite.")
    prefix = os.environ.get("THREADESK_SCHEMA") or "threadesk"
    after_scheme = url[scheme.end() :]
    return PostgresConfig(variable, _slug(f"{prefix}_{name}"), f"postgresql://{after_scheme}")
