"""Decides whether an address that an agent names is the agent's own.

`localhost`, `127.0.0.1` and `::1` count as one host. A card often names the address that its server listens on, or one
that is valid only inside a container. The configured origin is then used in its place, in the second case only if it
answers as an A2A agent. A card that still points elsewhere is refused when there is a credential to protect.
"""

import re
from ipaddress import ip_address

from yarl import URL

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_WILDCARD = ("0.0.0.0", "::")
_PLAIN_SEGMENT = re.compile(r"[a-z._:-]{0,24}|a2a|v\d+")  # of a path; any other may be a key


def named(url: URL) -> str:
    """Enough to recognise an address by, and none of what may be secret in it."""
    return str(url.origin()) if url.scheme and url.host else "an address with no host"


def named_with_path(url: URL) -> str:
    """Like `named`, with the parts of the path that are plain words."""
    if not url.host:
        return named(url)
    segments = (each if _PLAIN_SEGMENT.fullmatch(each) else "…" for each in url.path.split("/"))
    return named(url) + "/".join(segments)


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def may_be_inner(url: URL, home: URL) -> bool:
    """Whether an address could be `home` as seen from inside a container: another port, or a private name."""
    host = url.host or ""
    try:
        is_private = ip_address(host).is_private
    except ValueError:
        is_private = "." not in host
    return is_private or host == home.host


def moved(url: URL, home: URL) -> URL:
    """The same path and query on `home`'s origin."""
    return URL(f"{home.origin()}{url.raw_path_qs}", encoded=True)


def at_home(url: URL, home: URL) -> URL | None:
    """The address on `home`'s own origin, or None if it lies elsewhere.

    Agents often state the address they listen on and not the one they are reached by. Such an address is moved
    to `home`, so that whatever is returned here is safe to send the credential to.
    """
    same_host = url.host == home.host or (url.host in _LOOPBACK and home.host in _LOOPBACK)
    # Default ports of two schemes: a proxy in front of the agent ends TLS.
    same_port = url.port == home.port or (url.is_default_port() and home.is_default_port())
    if (same_host and same_port) or url.host in _WILDCARD or (url.host in _LOOPBACK and home.host not in _LOOPBACK):
        return moved(url, home)
    return None
