"""The programs that may ask people for a sign-off, and their tokens."""

import os
from collections.abc import Iterable

from pydantic import Field, PositiveFloat, PositiveInt, field_validator

from threadesk.config import edges
from threadesk.config.files import ConfigError, Section
from threadesk.config.names import EVERY

SHORTEST_TOKEN = 20
_FEWEST_DISTINCT_CHARACTERS = 6


class CallerConfig(Section):
    """A program that may ask people through the HTTP API."""

    name: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")
    """What cards and policies call it. Its token is `THREADESK_TOKEN_FROM_<NAME>`. The name `bot` is taken."""
    channel: str
    """Where its cards go, unless it asks in the thread of a run of its own."""
    collect_seconds: PositiveFloat = 600
    """How long an approval can be collected, once it is given. After that it counts as expired."""
    requests_per_minute: PositiveInt = 60
    """The new requests that it may make in a minute. A repeat of a key does not count."""
    open_requests: PositiveInt = 100
    """The requests that it may have open at one time."""

    @field_validator("name")
    @classmethod
    def _check_name(cls, name: str) -> str:
        if edges.token_from(name) == edges.token_from("bot"):
            raise ValueError("is taken: agents know the bot by it")
        return name

    @field_validator("channel")
    @classmethod
    def _check_channel(cls, channel: str) -> str:
        if channel in ("", EVERY):
            raise ValueError('must be one channel, such as "#deploys"')
        return channel


def caller_tokens(callers: Iterable[CallerConfig]) -> dict[str, bytes]:
    """Each caller's token by its name, from the environment. A token that could be guessed is refused."""
    advice = "Make one with `openssl rand -hex 24`."
    tokens: dict[str, bytes] = {}
    for caller in callers:
        variable = edges.token_from(caller.name)
        token = os.environ.get(variable, "").strip()
        if not token:
            raise ConfigError(f"{variable} is not set, and the caller {caller.name} needs it. {advice}")
        if len(token) < SHORTEST_TOKEN or len(set(token)) < _FEWEST_DISTINCT_CHARACTERS:
            raise ConfigError(f"{variable} is too weak: it needs {SHORTEST_TOKEN} or more random characters. {advice}")
        if not (token.isascii() and token.isprintable()):
            raise ConfigError(f"{variable} must be printable ASCII, since it travels in a header. {advice}")
        if token.encode() in tokens.values():
            raise ConfigError(f"{variable} is also another caller's token. Each needs its own.")
        tokens[caller.name] = token.encode()
    return tokens
