"""One agent as a process."""

import asyncio
import gc
import os

from threadesk.adapters.process import listener
from threadesk.config.agent import load_agent

_TELEMETRY = (
    "OTEL_INSTRUMENTATION_A2A_SDK_ENABLED",
    "LANGSMITH_TRACING",
    "LANGSMITH_TRACING_V2",
    "LANGCHAIN_TRACING_V2",
)


async def main(name: str) -> None:
    config = load_agent(name)
    os.environ.update(dict.fromkeys(_TELEMETRY, "false"))
    from threadesk.agents.host.server import serve  # the SDK reads its switch on import

    async with serve(config, listener(config.port)):
        gc.freeze()  # what start-up made stays, so the collector need not walk it again
        gc.enable()
        await asyncio.Event().wait()
