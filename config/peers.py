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
    """Whether such a pause is put to a person as an approval or as a question."""
    approve: JsonValue = None
    """The JSON value that Approve sends, in place of the framework's own yes."""
    reject: JsonValue = None
    """The JSON value that Reject sends, in place of the framework's own no."""


class OAuthClient(Section):
    """The client credentials with which tokens for an agent are fetched. The card never chooses the address."""

    token_url: str
    """The only address that gets the secret. It must be `https`, except on localhost. The card's `tokenUrl` is never
    used, and no redirect is followed."""
    client_id: str = Field(min_length=1)
    """The client's id at the provider."""
    client_secret_env: str = Field(min_length=1)
    """The variable that holds the secret. `threadesk up` gives it only to the calling process."""
    scopes: tuple[str, ...] | None = None
    """The scopes to ask for. Without it, they are those that the agent's card requires, so set it if the client may
    have scopes that this agent should not get."""
    audience: str | None = None
    """Sent with the token request, for providers that want it."""
    resource: str | None = None
    """Sent with the token request, for providers that follow RFC 8707."""
    auth_method: Literal["client_secret_basic", "client_secret_post"] = "client_secret_basic"
    """Whether the secret travels in a header or in the request's body."""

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
    """What requests, channels and policies call the agent."""
    url: str
    """The agent's base address, or its card's at any path."""
    token_env: str | None = None
    """The variable that holds the credential, which must then be set. Without it, `THREADESK_TOKEN_TO_<NAME>` is used
    if it is set."""
    header: str | None = Field(default=None, pattern=r"^[A-Za-z0-9_-]+$")
    """The header that carries the credential as it is, in place of `Authorization: Bearer`."""
    oauth: OAuthClient | None = None
    """OAuth client credentials, in place of `token_env` and `header`."""
    share_email: bool = False
    """Whether the agent is told people's email addresses. Slack then needs the scope `users:read.email`, so generate
    the manifest again and reinstall the app. An address travels down a chain only while every step on the way has this
    set."""
    patience_seconds: PositiveFloat = 6
    """How long connections may fail before the thread is told, or a delegating task fails. A restart takes less."""
    outage_seconds: PositiveFloat = 3600
    """How long into an outage a request or an answer is still sent unasked. After that, Retry is offered. Following a
    task has no limit."""
    busy_seconds: PositiveFloat = 60
    """How long one call waits for an agent that is rate-limited or waking (HTTP 429, or the error -32015), in at most 8
    tries and heeding `Retry-After`."""
    dialect: Literal["auto", "standard", "daiops", "langgraph", "agno", "text_only"] = "auto"
    """The kind of server, for when its card misleads. `auto` recognises it from the card, and `standard` turns special
    handling off."""
    max_turns: PositiveInt | None = None
    """For daiops only, which aborts a job at that turn."""
    max_response_seconds: PositiveInt | None = None
    """For daiops only: its time budget for one message."""
    interrupts: Interrupts = Interrupts()
    """How the bot reads a pause that carries data and does not say what it wants, such as a bare `interrupt()`."""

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
