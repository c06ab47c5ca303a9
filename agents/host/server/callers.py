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
    tokens: dict[str, bytes] = {}
    for caller in dict.fromkeys(callers):
        variable = edges.token_from(caller)
        if not (token := os.environ.get(variable, "").strip().encode()):
            raise ConfigError(
                f"{agent} accepts calls from {caller}, but {variable} is not set. Set it to the secret that"
                f" {caller} holds in {edges.token_to(agent)}, or start both with `threadesk up`."
            )
        if token in tokens.values():
            raise ConfigError(f"{variable} is also another caller's token. {agent} needs one for each.")
        tokens[caller] = token
    return tokens


class KnownCallers:
    """Middleware that refuses everyone else before their request is read."""

    def __init__(self, app: ASGIApp, tokens: dict[str, bytes]) -> None:
        self._app, self._tokens = app, tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scheme, _, given = Headers(scope=scope).get("authorization", "").partition(" ")
        known = [name for name, token in self._tokens.items() if hmac.compare_digest(token, given.encode("latin-1"))]
        if known and scheme.lower() == "bearer":
            await self._app({**scope, "user": SimpleUser(known[0])}, receive, send)
        else:
            refusal = PlainTextResponse("This agent does not accept your token.", 401, {"WWW-Authenticate": "Bearer"})
            await refusal(scope, receive, send)
