"""One agent as a process."""

import asyncio
import importlib
import os
import sys

from threadesk.adapters.runtime.metrics import serving_metrics
from threadesk.adapters.runtime.process import listener, settle
from threadesk.adapters.runtime.redaction import hiding, variables
from threadesk.config.agent import load_agent
from threadesk.config.card import CARD_URL, card_url
from threadesk.config.files import ConfigError

_TELEMETRY = (
    "OTEL_INSTRUMENTATION_A2A_SDK_ENABLED",
    "LANGSMITH_TRACING",
    "LANGSMITH_TRACING_V2",
    "LANGCHAIN_TRACING_V2",
)


def _import_sdk() -> None:
    """Where it finds SQLAlchemy, the SDK loads database stores that we never use: a sixth of the start, and 17 MB."""
    if "sqlalchemy" not in sys.modules:
        sys.modules["sqlalchemy"] = None  # type: ignore[assignment]  # which makes its import fail
        try:
            importlib.import_module("a2a.server.routes")
        finally:
            del sys.modules["sqlalchemy"]


async def main(name: str, host: str, port: int | None) -> None:
    config = load_agent(name)
    if not card_url() and (host in ("", "0.0.0.0") or ":" in host):
        raise ConfigError(f"With --host {host}, give --url or {CARD_URL}: the address that callers reach {name} at.")
    os.environ.update(dict.fromkeys(_TELEMETRY, "false"))
    _import_sdk()  # only now, since it reads its switch on import
    from threadesk.agents.host.wiring import serve

    listening = listener(config.port if port is None else port, host)
    with hiding(variables(peer.token_env for peer in config.delegates)):
        async with serving_metrics(listening.getsockname()[1]), serve(config, listening):
            settle()
            await asyncio.Event().wait()
