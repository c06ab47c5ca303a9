"""One agent as a process."""

import asyncio
import os

from threadesk.adapters.runtime.metrics import serving_metrics
from threadesk.adapters.runtime.process import finish_startup, listener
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


def switch_off_telemetry() -> None:
    """Call it before the A2A SDK is imported, which reads its switch then."""
    os.environ.update(dict.fromkeys(_TELEMETRY, "false"))


async def main(name: str, host: str, port: int | None) -> None:
    """Serves the named agent until the process is stopped."""
    config = load_agent(name)
    needs_public_url = host in ("", "0.0.0.0") or ":" in host
    if not card_url() and needs_public_url:
        raise ConfigError(f"With --host {host}, give --url or {CARD_URL}: the address that callers reach {name} at.")
    switch_off_telemetry()
    from threadesk.agents.host.wiring import serve

    listening = listener(config.port if port is None else port, host)
    bound_port = listening.getsockname()[1]
    delegate_tokens = variables(peer.secret_env for peer in config.delegates)
    with hiding(delegate_tokens):
        async with serving_metrics(bound_port), serve(config, listening):
            finish_startup()
            await asyncio.Event().wait()
