"""Who is calling. Identity comes from the bearer token alone."""

import hmac
import os
from collections.abc import Iterable

from starlette.authentication import SimpleUser
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from threadesk.config import edges
from threadesk.config.files import ConfigError


def read_tokens(agent: str, callers: Iterable[str]) -> dict[str, bytes]:
    """Each caller's token, from the environment."""
    tokens: dict[str, bytes] = {}
    for caller in dict.fromkeys(callers):
        variable = edges.token_from(caller)
        token = os.environ.get(variable, "").strip().encode()
        if not token:
            raise ConfigError(
                f"{agent} accepts calls from {caller}, but {variable} is not set. Set it to the secret that"
                f" {caller} holds in {edges.token_to(agent)}, or start both with `threadesk up`."
            )
        if token in tokens.values():
            raise ConfigError(f"{variable} is also another caller's token. {agent} needs one for each.")
        tokens[caller] = token
    return tokens


class KnownCallers:
    """Middleware that names the caller of a request, and refuses a stranger's before it is read."""

    def __init__(self, app: ASGIApp, tokens: dict[str, bytes]) -> None:
        self._app = app
        self._tokens = tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        caller = self._identify(Headers(scope=scope).get("authorization", ""))
        if caller is None:
            refusal = PlainTextResponse("This agent does not accept your token.", 401, {"WWW-Authenticate": "Bearer"})
            await refusal(scope, receive, send)
            return
        await self._app({**scope, "user": SimpleUser(caller)}, receive, send)

    def _identify(self, authorization: str) -> str | None:
        scheme, _, credentials = authorization.partition(" ")
        if scheme.lower() != "bearer":
            return None
        given = credentials.encode("latin-1")
        matches = [caller for caller, token in self._tokens.items() if hmac.compare_digest(token, given)]
        return matches[0] if matches else None
