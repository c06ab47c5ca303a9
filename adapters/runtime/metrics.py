"""The process's metrics for Prometheus."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager, nullcontext

from prometheus_client import PROCESS_COLLECTOR, CollectorRegistry, Metric, disable_created_metrics, generate_latest
from prometheus_client.registry import Collector

from threadesk.config.files import ConfigError
from threadesk.config.metrics import METRICS_PORT, metrics_host, metrics_port

type Reading = Callable[[], Awaitable[Iterable[Metric]]]

# Holds the counters and gauges that the process updates as it works. The library's default registry would add the
# interpreter's metrics, and those of whatever an agent imports.
REGISTRY = CollectorRegistry()


class _Scrape(Collector):
    """Everything that one scrape reports."""

    def __init__(self, looked_up: Iterable[Metric]) -> None:
        self._looked_up = looked_up

    def collect(self) -> Iterable[Metric]:
        return [*PROCESS_COLLECTOR.collect(), *self._looked_up, *REGISTRY.collect()]


def serving_metrics(own_port: int, read: Reading | None = None) -> AbstractAsyncContextManager[None]:
    """Serves the metrics while the context is open, if a port is set for them.

    `read` gives the metrics that are looked up at each scrape.
    """
    port = metrics_port()
    if port is None:
        return nullcontext()
    if port == own_port:
        raise ConfigError(f"{METRICS_PORT} is {port}, which this process serves others on. Set another.")
    from threadesk.adapters.runtime.metrics_server import serving  # an agent needs aiohttp's server for nothing else

    # Each counter would have a second series, with the time of its creation.
    disable_created_metrics()  # type: ignore[no-untyped-call]

    async def scrape() -> bytes:
        looked_up = await read() if read else ()
        return generate_latest(_Scrape(looked_up))

    return serving(metrics_host(), port, scrape)
