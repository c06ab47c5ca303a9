"""Reads the body of an agent's response, and raises the failure that it reports."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp

from threadesk.adapters.a2a import errors
from threadesk.adapters.a2a.errors import PeerError, Refused, ServerFault, Unclear
from threadesk.adapters.a2a.wire.origin import named_with_path
from threadesk.adapters.runtime import jsontext
from threadesk.adapters.runtime.jsontext import Json

_WRONG_ADDRESS = (404, 405, 410)
# HTTP+JSON names an error where JSON-RPC numbers it.
_CODES_BY_REASON = {
    "TASK_NOT_FOUND": errors.TASK_NOT_FOUND,
    "TASK_NOT_CANCELABLE": errors.NOT_CANCELABLE,
    "UNSUPPORTED_OPERATION": errors.UNSUPPORTED,
    "VERSION_NOT_SUPPORTED": errors.WRONG_VERSION,
}


def checked_body(payload: bytes, response: aiohttp.ClientResponse, secrets: tuple[str, ...]) -> Json:
    """The JSON object of a success, or an empty one if it holds anything else. No error repeats one of `secrets`."""
    body = _json_object(payload)
    error = body.get("error")
    if isinstance(error, dict):
        raise _failure(error, response, secrets)
    if response.status >= 300:
        raise _failure({"message": error}, response, secrets)
    return body


def _json_object(payload: bytes) -> Json:
    try:
        body = jsontext.loads(payload)
    except jsontext.TooDeep as deep:
        raise Refused(f"its answer is nested more than {deep.limit} levels deep") from None
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _failure(error: Json, response: aiohttp.ClientResponse, secrets: tuple[str, ...]) -> PeerError:
    status = response.status
    code = _error_code(error)
    if status >= 500 and code is None:
        kind = ServerFault if status == 500 else Unclear  # the others come from a gateway
        return kind(f"HTTP {status}")
    default_reason = f"HTTP {status}" if status >= 300 else "it gave no reason"
    reason = str(error.get("message") or default_reason)
    if status in _WRONG_ADDRESS and code is None:
        reason = f"{reason[:300]} at {named_with_path(response.url)}"
    for secret in secrets:
        reason = reason.replace(secret, "[hidden]")
    refusal = Refused(reason[:500], code=code, status=status)
    refusal.retry_after = _retry_after(response.headers.get("Retry-After", ""))
    return refusal


def _error_code(error: Json) -> int | None:
    """The error's number in JSON-RPC, whichever binding reported it."""
    code = error.get("code")
    if isinstance(code, int) and code < 0:
        return code
    details = error.get("details")
    if not isinstance(details, list):
        return None
    reasons = (str(detail.get("reason")) for detail in details if isinstance(detail, dict))
    return next((_CODES_BY_REASON[reason] for reason in reasons if reason in _CODES_BY_REASON), None)


def _retry_after(header: str) -> float | None:
    """The seconds to wait, from a header that gives either seconds or a date."""
    with suppress(ValueError):
        return max(0.0, float(header))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    return None
