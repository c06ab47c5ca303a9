"""Calls the API about one request, and turns each response into an answer or an error."""

import json
import ssl
import urllib.request
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import Message
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPException, IncompleteRead, InvalidURL
from ipaddress import ip_address
from typing import Any
from urllib.error import URLError
from urllib.parse import quote, urlsplit

from threadesk.bot.cli.approve.errors import BadInput, Problem, RateLimited, Unavailable
from threadesk.bot.cli.approve.request import Request
from threadesk.bot.cli.approve.settings import Settings

STATUSES = ("pending", "approved", "rejected", "expired", "withdrawn", "failed")

_MOST_RESPONSE_BYTES = 1024 * 1024
_RESTARTING = (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)


@dataclass(frozen=True)
class Answer:
    """What the bot says of the request. `seconds_left` is by the bot's clock, which may differ from ours."""

    id: str
    status: str
    deadline: datetime | None
    seconds_left: float
    fields: dict[str, Any]


@dataclass(frozen=True)
class _Response:
    status: int
    headers: Message
    fields: dict[str, Any]  # empty unless the body is a JSON object

    def seconds_until(self, moment: datetime) -> float:
        now = datetime.now(UTC)
        with suppress(ValueError):
            now = parsedate_to_datetime(self.headers.get("Date", ""))
        return moment.timestamp() - now.timestamp()

    def retry_after(self) -> float:
        """The seconds that Retry-After asks for, as a number or as a date."""
        value = self.headers.get("Retry-After", "").strip()
        if value.isdecimal():
            return float(value)
        try:
            return self.seconds_until(parsedate_to_datetime(value))
        except ValueError:
            return 0


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _opener(url: str) -> urllib.request.OpenerDirector:
    """An opener with no handler for redirects, which would take the token elsewhere."""
    parts = urlsplit(url)
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.UnknownHandler())
    opener.add_handler(urllib.request.HTTPHandler())
    if parts.scheme == "https":  # loading the certificates is slow
        opener.add_handler(urllib.request.HTTPSHandler())
    if not _is_loopback(parts.hostname or ""):
        opener.add_handler(urllib.request.ProxyHandler())
    return opener


def _json_object(body: bytes) -> dict[str, Any]:
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _cause(error: object) -> str:
    return str(getattr(error, "strerror", None) or error)


def _is_tls_mistake(error: object) -> bool:
    """Whether the certificate is not trusted, or the port does not speak TLS. No restart mends either."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return True
    return isinstance(error, ssl.SSLError) and error.errno == ssl.SSL_ERROR_SSL and "EOF" not in str(error)


class Client:
    """One request at one bot. Each call is a single attempt, and is safe to repeat."""

    def __init__(self, settings: Settings, request: Request) -> None:
        self.url = settings.url
        self.key = request.key
        self.id: str | None = None
        self.may_exist = False  # whether a POST may have reached the bot, answered or not
        self._token = settings.token
        self._body = request.body
        self._opener = _opener(settings.url)

    def create(self, timeout: float) -> Answer:
        """Makes the request, or finds the one that has its key."""
        return self._call("POST", "/v1/requests", timeout, self._body)

    def poll(self, wait: int, timeout: float) -> Answer:
        """Waits up to `wait` seconds for the request's outcome."""
        return self._call("GET", f"{self._path()}?wait={wait}", timeout)

    def withdraw(self, timeout: float) -> Answer:
        return self._call("DELETE", self._path(), timeout)

    def _path(self) -> str:
        assert self.id
        return f"/v1/requests/{quote(self.id, safe='')}"

    def _call(self, method: str, path: str, timeout: float, body: bytes | None = None) -> Answer:
        headers = {"Authorization": f"Bearer {self._token}", "User-Agent": "threadesk"}
        if body:
            headers["Content-Type"] = "application/json"
        call = urllib.request.Request(self.url + path, body, headers, method=method)

        existed = self.may_exist
        self.may_exist = True
        try:
            response = self._exchange(call, timeout)
        except URLError as error:  # raised only before the whole call was sent
            self.may_exist = existed
            if _is_tls_mistake(error.reason):
                raise BadInput("tls", url=self.url, cause=_cause(error.reason)) from None
            raise Unavailable(_cause(error.reason)) from None
        except (InvalidURL, ValueError):  # ours was checked, so it is the proxy's, which may hold a password
            raise BadInput("bad_proxy") from None
        except (OSError, HTTPException) as error:
            raise Unavailable(_cause(error)) from None

        if HTTPStatus.MULTIPLE_CHOICES <= response.status < HTTPStatus.INTERNAL_SERVER_ERROR:
            self.may_exist = existed
        if response.status != HTTPStatus.OK:
            raise self._error(response)
        answer = self._answer(response)
        self.id = answer.id
        return answer

    def _exchange(self, call: urllib.request.Request, timeout: float) -> _Response:
        with self._opener.open(call, timeout=timeout) as response:
            body = response.read(_MOST_RESPONSE_BYTES)
            if response.length and len(body) < _MOST_RESPONSE_BYTES:  # a read with a limit does not check this
                raise IncompleteRead(body, response.length)
            return _Response(response.status, response.headers, _json_object(body))

    def _error(self, response: _Response) -> Exception:
        status = response.status
        message = response.fields.get("message")
        cause = f"HTTP {status}: {message}" if message else f"HTTP {status}"
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            return RateLimited(cause, response.retry_after())
        if status in _RESTARTING:
            return Unavailable(cause, response.retry_after())
        if status == HTTPStatus.UNAUTHORIZED:
            return BadInput("refused_token")
        if HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
            return BadInput("redirect", url=self.url, cause=cause)
        if status == HTTPStatus.NOT_FOUND and not message:
            return BadInput("no_api", url=self.url)
        if self.id is None and HTTPStatus.BAD_REQUEST <= status < HTTPStatus.INTERNAL_SERVER_ERROR:
            return BadInput("refused", cause=cause)
        return Problem("error", url=self.url, cause=cause)

    def _answer(self, response: _Response) -> Answer:
        """Accepts only an answer that is about this request, and has a status that an approval can have."""
        fields = response.fields
        request_id = fields.get("id")
        if not (isinstance(request_id, str) and request_id and request_id.isprintable()):
            raise Problem("malformed", url=self.url)
        if fields.get("key") != self.key or self.id not in (None, request_id):
            raise Problem("malformed", url=self.url)
        status = fields.get("status")
        if status not in STATUSES:
            raise Problem("unknown_status", status=status)
        if fields.get("deadline") is None:
            return Answer(request_id, status, None, 0, fields)
        try:
            deadline = datetime.fromisoformat(fields["deadline"])
        except (TypeError, ValueError):
            raise Problem("malformed", url=self.url) from None
        return Answer(request_id, status, deadline, response.seconds_until(deadline), fields)
