"""Which PostgreSQL database and schema a process uses, if any."""

import os
import re
from dataclasses import dataclass, field

from threadesk.config.files import ConfigError

SHARED_URL = "DATABASE_URL"


@dataclass(frozen=True)
class PostgresConfig:
    variable: str
    schema: str
    url: str = field(repr=False)


def _slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "_", name.lower())


def own_url(name: str) -> str:
    """The variable that gives one process a database of its own."""
    return f"{SHARED_URL}_{_slug(name).upper()}"


def postgres_for(name: str) -> PostgresConfig | None:
    variable = own_url(name) if os.environ.get(own_url(name)) else SHARED_URL
    if not (url := os.environ.get(variable, "").strip()):
        return None
    if not (scheme := re.match(r"postgres(ql)?(\+\w+)?://", url)):
        raise ConfigError(f"{variable} must begin with postgresql://. Leave it unset to use SQLite.")
    schema = _slug(f"{os.environ.get('THREADESK_SCHEMA') or 'threadesk'}_{name}")
    return PostgresConfig(variable, schema, f"postgresql://{url[scheme.end() :]}")
