"""How one process reaches an agent."""

import os
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, JsonValue, PositiveFloat, PositiveInt, field_validator, model_validator

from threadesk.config import edges
from threadesk.config.files import ConfigError, Section


def is_http_url(url: str) -> bool:
    """Whether it is an http or https address that can be connected to, with no user or password in it."""
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https") and "@" not in parts.netloc


class Interrupts(Section):
    """How to read an agent's pauses that carry data and do not say what they want."""

    kind: Literal["approval", "question"] = "approval"
    approve: JsonValue = None  # what Approve sends, in place of the dialect's own yes
    reject: JsonValue = None  # what Reject sends, in place of the dialect's own no


class OAuthClient(Section):
    """The client credentials with which tokens for an agent are fetched. The card never chooses the address."""

    token_url: str
    client_id: str = Field(min_length=1)
    client_secret_env: str = Field(min_length=1)
    scopes: tuple[str, ...] | None = None  # by default, those that the agent's card requires
    audience: str | None = None  # some providers want it
    resource: str | None = None  # RFC 8707
    auth_method: Literal["client_secret_basic", "client_secret_post"] = "client_secret_basic"

    @field_validator("token_url")
    @classmethod
    def _check_token_url(cls, url: str) -> str:
        if not is_http_url(url):
            raise ValueError("must be an https:// URL with no password in it")
        parts = urlsplit(url)
        if parts.scheme != "https" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
            raise ValueError("must be https://, since the client secret is sent there; only localhost may be http://")
        return url


class PeerConfig(Section):
    """An agent's address and credential, and how to treat its server."""

    name: str
    url: str  # a base address, or the card's own
    token_env: str | None = None
    # The header that carries the token as it is, in place of a bearer.
    header: str | None = Field(default=None, pattern=r"^[A-Za-z0-9_-]+$")
    oauth: OAuthClient | None = None  # in place of a fixed token
    share_email: bool = False  # whether it is told people's email addresses
    patience_seconds: PositiveFloat = 6  # of failed connections before the thread is told; a restart takes less
    # Of an outage, after which a request or an answer is no longer sent unasked. Following a task has no limit.
    outage_seconds: PositiveFloat = 3600
    busy_seconds: PositiveFloat = 60  # of waiting in one call for an agent that is rate-limited or waking
    # The kind of server, for when its card misleads.
    dialect: Literal["auto", "standard", "daiops", "langgraph", "agno", "text_only"] = "auto"
    max_turns: PositiveInt | None = None  # for daiops, which aborts a job at that turn
    max_response_seconds: PositiveInt | None = None  # for daiops
    interrupts: Interrupts = Interrupts()

    @model_validator(mode="after")
    def _check_one_credential(self) -> Self:
        if self.oauth and (self.token_env or self.header):
            raise ValueError("give either oauth, or token_env and header")
        return self

    @property
    def secret_env(self) -> str | None:
        """The variable that the settings name for the agent's secret, be that a token or a client secret."""
        return self.oauth.client_secret_env if self.oauth else self.token_env

    def address(self) -> str:
        """The agent's checked address. The environment overrides the YAML."""
        address = (os.environ.get(edges.url_of(self.name)) or self.url).strip()
        if is_http_url(address):
            return address
        raise ConfigError(
            f"The address of agent {self.name} must be an http:// or https:// URL with no password in it."
        )

    def credentials(self) -> dict[str, str]:
        """The fixed headers that identify the caller. Secrets come only from the environment."""
        if self.oauth:
            return {}
        variable = self.token_env or edges.token_to(self.name)
        token = os.environ.get(variable, "").strip(" \t")
        if not token and (self.token_env or self.header):
            raise ConfigError(f"{variable} is not set. It holds the credential for agent {self.name}.")
        if not (token.isascii() and token.isprintable()):
            raise ConfigError(f"{variable} holds a line break or another character that a header cannot carry.")
        if not token:
            return {}
        if self.header:
            return {self.header: token}
        return {"Authorization": f"Bearer {token.removeprefix('Bearer ')}"}

    def client_secret(self) -> str:
        """The secret of the `oauth` client."""
        secret = os.environ.get(self.secret_env or "", "").strip()
        if not secret:
            raise ConfigError(f"{self.secret_env} is not set. It holds the OAuth client secret for agent {self.name}.")
        return secret
