"""Serves GET /metrics on a port of its own."""

from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, PROCESS_COLLECTOR, generate_latest
from prometheus_client import Metric as Family
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from threadesk.adapters.runtime.metrics import Metric, Reading
from threadesk.config.files import ConfigError
from threadesk.config.metrics import METRICS_HOST, METRICS_PORT


class _Scrape(Collector):
    def __init__(self, metrics: Iterable[Metric]) -> None:
        self._metrics = metrics

    def collect(self) -> Iterator[Family]:
        yield from PROCESS_COLLECTOR.collect()
        for metric in self._metrics:
            kind = CounterMetricFamily if metric.name.endswith("_total") else GaugeMetricFamily
            family = kind(f"threadesk_{metric.name}", metric.help, labels=[metric.label] if metric.label else [])
            for label, value in metric.values.items():
                family.add_metric([label], value)
            yield family


@asynccontextmanager
async def exporting(host: str, port: int, read: Reading) -> AsyncIterator[None]:
    async def scrape(_: web.Request) -> web.Response:
        body = generate_latest(_Scrape(await read()))
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    app = web.Application()
    app.router.add_get("/metrics", scrape)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            fix = f"Set another {METRICS_PORT} or {METRICS_HOST}."
            raise ConfigError(f"Cannot serve metrics on {host}:{port}: {error.strerror}. {fix}") from None
        yield
    finally:
        await runner.cleanup()
