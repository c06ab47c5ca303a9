"""The environment variables that carry one edge of the call graph to its two ends."""

import re


def _suffix(name: str) -> str:
    return re.sub(r"\W", "_", name).upper()


def token_to(callee: str) -> str:
    """The caller's variable for the token that it presents."""
    return f"THREADESK_TOKEN_TO_{_suffix(callee)}"


def token_from(caller: str) -> str:
    """The callee's variable for the token by which it knows this caller."""
    return f"THREADESK_TOKEN_FROM_{_suffix(caller)}"


def url_of(callee: str) -> str:
    """The caller's variable that overrides the address in its YAML."""
    return f"THREADESK_URL_OF_{_suffix(callee)}"
