"""Figures for Prometheus. They are plain counts until a scrape, so that its library is not needed while it is off."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field

from threadesk.config.files import ConfigError
from threadesk.config.metrics import METRICS_PORT, metrics_host, metrics_port


@dataclass(frozen=True)
class Metric:
    name: str  # a counter's ends in _total; any other is a gauge
    help: str
    label: str = ""
    values: Counter[str] = field(default_factory=Counter)  # by the label's value, or under "" when there is no label


type Reading = Callable[[], Awaitable[Iterable[Metric]]]

_kept: list[Metric] = []


def kept(name: str, help: str, label: str) -> Metric:
    """One that the process keeps up to date as it works."""
    _kept.append(metric := Metric(name, help, label))
    return metric


def serving_metrics(own_port: int, read: Reading | None = None) -> AbstractAsyncContextManager[None]:
    """`read` gives the figures that are looked up at each scrape."""
    if (port := metrics_port()) is None:
        return nullcontext()
    if port == own_port:
        raise ConfigError(f"{METRICS_PORT} is {port}, which this process serves others on. Set another.")
    from threadesk.adapters.runtime.prometheus import exporting

    async def everything() -> list[Metric]:
        return [*(await read() if read else ()), *_kept]

    return exporting(metrics_host(), port, everything)
