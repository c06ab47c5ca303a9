"""Which PostgreSQL database and schema a process uses, if any."""

import os
import re
from dataclasses import dataclass, field

from threadesk.config.files import ConfigError

SHARED_URL = "DATABASE_URL"
LISTEN_URL = "DATABASE_LISTEN_URL"  # past a pooler, which does not carry notifications
POOL_SIZE = "THREADESK_POOL_SIZE"


@dataclass(frozen=True)
class PostgresConfig:
    """A process's database and schema. `variable` is the one that named the address, for error messages."""

    variable: str
    schema: str
    url: str = field(repr=False)
    listen_url: str = field(default="", repr=False)
    pool_size: int = 3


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
    prefix = os.environ.get("THREADESK_SCHEMA") or "threadesk"
    listen_url = os.environ.get(LISTEN_URL, "").strip() if variable == SHARED_URL else ""
    return PostgresConfig(
        variable,
        schema=_slug(f"{prefix}_{name}"),
        url=_plain_url(url, variable),
        listen_url=_plain_url(listen_url, LISTEN_URL) if listen_url else "",
        pool_size=_pool_size(name),
    )


def _plain_url(url: str, variable: str) -> str:
    """The address without the name of a driver, which platforms put into its scheme."""
    scheme = re.match(r"postgres(ql)?(\+\w+)?://", url)
    if not scheme:
        raise ConfigError(f"{variable} must begin with postgresql://. Leave it unset to use SQLite.")
    return f"postgresql://{url[scheme.end() :]}"


def _pool_size(name: str) -> int:
    """By default the bot and three agents, each with one more to listen on, stay under 20 connections."""
    text = os.environ.get(POOL_SIZE, "").strip() or ("6" if name == "bot" else "3")
    if not (text.isdecimal() and int(text) >= 2):
        raise ConfigError(f"{POOL_SIZE} must be a whole number of 2 or more, not {text!r}.")
    return int(text)
