"""The figures, and the ratios between them, as Markdown."""

from collections.abc import Iterable, Iterator, Sequence

from benchmarks.speed.contenders import TITLES
from benchmarks.speed.method import COLUMNS, CPU, P50, RATE, SERVER_CPU, Figures

_PAIRS = (
    ("postgres", "chat-redis"),
    ("sqlite", "chat-memory"),
    ("chain-postgres", "chain-sqlite"),
    ("chain-postgres", "chat-redis"),
    ("chain-sqlite", "chat-memory"),
)
_NOTE = """\
CPU and RSS are those of the bot's processes, with the chain's agents and sandboxes. They leave out the stand-ins for
Slack and the agent, and the PostgreSQL or Redis server, whose CPU has its own column. SQLite's is in the bot's."""


def report(results: dict[str, Figures]) -> str:
    rows = [[TITLES[name], *(_number(figures.get(column)) for column in COLUMNS)] for name, figures in results.items()]
    parts = [_table(["Bot", *COLUMNS], rows)]
    ratios = [
        [f"{TITLES[first]} ÷ {TITLES[second]}", *_ratios(results[first], results[second])]
        for first, second in _PAIRS
        if first in results and second in results
    ]
    if ratios:
        parts.append(_table(["Ratio", "Answer p50", "Tasks/s", "CPU", "CPU with the server's"], ratios))
    return "\n\n".join([*parts, _NOTE])


def _ratios(first: Figures, second: Figures) -> Iterator[str]:
    for columns in ([P50], [RATE], [CPU], [CPU, SERVER_CPU]):
        above = sum(first.get(column, 0) for column in columns)
        below = sum(second.get(column, 0) for column in columns)
        yield f"{above / below:.2f}" if above and below else ""


def _number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (headings, *rows)]
    lines.insert(1, "|---|" + "--:|" * (len(headings) - 1))
    return "\n".join(lines)
