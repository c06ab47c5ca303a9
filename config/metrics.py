"""Where a process serves its metrics, if it does."""

import os
from collections.abc import Mapping

from threadesk.config.files import ConfigError

METRICS_PORT = "THREADESK_METRICS_PORT"
METRICS_HOST = "THREADESK_METRICS_HOST"


def metrics_port(env: Mapping[str, str] = os.environ) -> int | None:
    """The port to serve metrics on, or None when they are off."""
    text = env.get(METRICS_PORT, "").strip()
    if not text:
        return None
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise ConfigError(f"{METRICS_PORT} must be a port number from 1 to 65535, not {text!r}.")
    return int(text)


def metrics_host() -> str:
    return os.environ.get(METRICS_HOST, "").strip() or "127.0.0.1"
