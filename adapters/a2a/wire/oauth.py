"""Gets and renews access tokens by OAuth's client credentials grant. Imported only for an agent that needs it.

The secret goes only to the configured `token_url`, never to the card's, and no redirect is followed. A token is kept in
memory, and replaced a minute before it ends, or at half its life if that is later. A token server that is down, or
answers 429 or 5xx, counts as an outage of the agent. Of a refusal, people see only the standard error code.
"""

import asyncio
import ssl
import time
from copy import copy

import httpx2
from authlib.integrations.base_client import OAuthError
from authlib.integrations.httpx_client import AsyncOAuth2Client
from authlib.oauth2.rfc6749 import OAuth2Token
from yarl import URL

from threadesk.adapters.a2a.errors import PeerError, Refused, Unreachable
from threadesk.adapters.a2a.wire.origin import named
from threadesk.adapters.a2a.wire.proxy import proxy_address
from threadesk.config.peers import OAuthClient

_CALL_SECONDS = 15
_EARLY_SECONDS = 60  # before its end, a token is replaced; a short-lived one at half its life
# Of a token server's words only these are repeated, since any other might quote the secret.
_ERROR_CODES = (
    "access_denied",
    "invalid_client",
    "invalid_grant",
    "invalid_request",
    "invalid_scope",
    "invalid_target",
    "unauthorized_client",
    "unsupported_grant_type",
)


class Tokens:
    """One client's current token, which lives only in memory. However many callers wait, one call fetches it."""

    def __init__(self, config: OAuthClient, secret: str) -> None:
        self._config = config
        self._secret = secret
        self._url = URL(config.token_url)
        self._server = f"the OAuth token server at {named(self._url)}"
        self._proxy = proxy_address(self._url)
        self._tls = ssl.create_default_context()
        self._scopes = config.scopes or ()
        self._token: OAuth2Token | None = None
        self._fetching = asyncio.Lock()
        self._failure: PeerError | None = None
        self._failed_at = 0.0

    def require(self, scopes: tuple[str, ...]) -> None:
        """Asks for the card's scopes from now on, unless the operator has named them."""
        if self._config.scopes is None and scopes != self._scopes:
            self._scopes = scopes
            self._token = None

    def discard(self, rejected: str) -> None:
        """Forgets a token that the agent turned down, unless another caller has replaced it already."""
        if self._token and self._token["access_token"] == rejected:
            self._token = None

    async def current(self) -> str:
        asked_at = time.monotonic()
        async with self._fetching:
            if self._token is None or _is_due(self._token):
                if self._failure and self._failed_at > asked_at:
                    raise copy(self._failure)
                try:
                    self._token = await self._fetch()
                except PeerError as error:
                    self._failure = error
                    self._failed_at = time.monotonic()
                    raise
            return str(self._token["access_token"])

    async def _fetch(self) -> OAuth2Token:
        try:
            async with asyncio.timeout(_CALL_SECONDS):
                token = await self._ask_server()
        except PeerError:
            raise
        except OAuthError as error:
            code = error.error if error.error in _ERROR_CODES else "an unknown error"
            failure: PeerError = self._refusal(f"refused the client with {code}")
        except httpx2.HTTPStatusError as error:
            failure = self._refusal(f"answered HTTP {error.response.status_code}")
        except (httpx2.HTTPError, httpx2.InvalidURL, TimeoutError):
            route = " through the proxy" if self._proxy else ""
            failure = Unreachable(f"no connection to {self._server}{route}")
        except (ValueError, TypeError):
            failure = self._refusal("gave no bearer token")
        else:
            if _is_bearer(token):
                return token
            failure = self._refusal("gave no bearer token")
        raise failure  # out here, so that no traceback carries the library's error and its request

    async def _ask_server(self) -> OAuth2Token:
        """Follows no redirect, since the secret would go along."""
        config = self._config
        targets = {"audience": config.audience, "resource": config.resource}
        client = AsyncOAuth2Client(
            config.client_id,
            self._secret,
            token_endpoint_auth_method=config.auth_method,
            scope=" ".join(self._scopes) or None,
            follow_redirects=False,
            trust_env=False,
            proxy=self._proxy,
            verify=self._tls,
            timeout=_CALL_SECONDS,
            event_hooks={"response": [self._raise_if_unavailable]},
        )
        async with client:
            extras = {name: value for name, value in targets.items() if value}
            return await client.fetch_token(config.token_url, grant_type="client_credentials", **extras)  # type: ignore[arg-type]

    async def _raise_if_unavailable(self, response: httpx2.Response) -> None:
        if response.status_code >= 500 or response.status_code in (408, 429):
            raise Unreachable(f"{self._server} answered HTTP {response.status_code}")

    def _refusal(self, what: str) -> Refused:
        return Refused(f"{self._server} {what}", status=401)


def _is_due(token: OAuth2Token) -> bool:
    """A token with no stated end serves until the agent turns it down."""
    lifetime = int(token.get("expires_in") or 2 * _EARLY_SECONDS)
    return bool(token.is_expired(leeway=min(_EARLY_SECONDS, lifetime // 2)))


def _is_bearer(token: OAuth2Token) -> bool:
    value = token.get("access_token")
    fits_header = isinstance(value, str) and value != "" and value.isascii() and value.isprintable()
    return fits_header and str(token.get("token_type", "bearer")).lower() == "bearer"
