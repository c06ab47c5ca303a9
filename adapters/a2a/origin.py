"""Decides whether an address that an agent names is the agent's own."""

from yarl import URL

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_WILDCARD = ("0.0.0.0", "::")


def named(url: URL) -> str:
    """Enough to recognise an address by, and none of what may be secret in it."""
    return str(url.origin()) if url.scheme and url.host else "an address with no host"


def at_home(url: URL, home: URL) -> URL | None:
    """The address on `home`'s own origin, or None if it lies elsewhere.

    Agents often state the address they listen on and not the one they are reached by. Such an address is moved
    to `home`, so that whatever is returned here is safe to send the credential to.
    """
    same_host = url.host == home.host or (url.host in _LOOPBACK and home.host in _LOOPBACK)
    # Default ports of two schemes: a proxy in front of the agent ends TLS.
    same_port = url.port == home.port or (url.is_default_port() and home.is_default_port())
    if (same_host and same_port) or url.host in _WILDCARD or (url.host in _LOOPBACK and home.host not in _LOOPBACK):
        return URL(f"{home.origin()}{url.raw_path_qs}", encoded=True)
    return None
