"""One agent as a process."""

import asyncio
import os

from threadesk.adapters.metrics import serving_metrics
from threadesk.adapters.process import listener, settle
from threadesk.adapters.redaction import hiding, variables
from threadesk.config.agent import load_agent
from threadesk.config.card import CARD_URL, card_url
from threadesk.config.files import ConfigError

_TELEMETRY = (
    "OTEL_INSTRUMENTATION_A2A_SDK_ENABLED",
    "LANGSMITH_TRACING",
    "LANGSMITH_TRACING_V2",
    "LANGCHAIN_TRACING_V2",
)


async def main(name: str, host: str, port: int | None) -> None:
    config = load_agent(name)
    if not card_url() and (host in ("", "0.0.0.0") or ":" in host):
        raise ConfigError(f"With --host {host}, give --url or {CARD_URL}: the address that callers reach {name} at.")
    os.environ.update(dict.fromkeys(_TELEMETRY, "false"))
    from threadesk.agents.host.server import serve  # the SDK reads its switch on import

    listening = listener(config.port if port is None else port, host)
    with hiding(variables(peer.token_env for peer in config.delegates)):
        async with serving_metrics(listening.getsockname()[1]), serve(config, listening):
            settle()
            await asyncio.Event().wait()
