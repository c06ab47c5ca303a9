"""`python -m benchmarks.speed [ROW...]` times bots side by side, and prints Markdown tables.

Chat SDK's rows need Node.js and npm, and one of them redis-server. Two of Threadesk's need PostgreSQL's programs.
"""

import argparse
import asyncio
import sys
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import fields
from statistics import median

from benchmarks.speed.bot import running
from benchmarks.speed.contenders import TITLES, Contender, Contenders
from benchmarks.speed.method import Counts, Figures, measure
from benchmarks.speed.report import report


def _row(text: str) -> str:
    if text not in TITLES:
        raise argparse.ArgumentTypeError(f"{text!r} is none of {', '.join(TITLES)}")
    return text


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=_row, metavar="ROW", help=f"{', '.join(TITLES)}; all by default")
    parser.add_argument("--rounds", type=_positive, default=3, help="default: %(default)s")
    for count in fields(Counts):
        option = f"--{count.name.replace('_', '-')}"
        parser.add_argument(option, type=_positive, default=count.default, metavar="N", help="%(default)s requests")
    options = parser.parse_args()
    if options.burst < 2:
        parser.error("--burst needs at least 2 requests")
    return options


async def _round(contender: Contender, counts: Counts) -> Figures:
    async with running(contender) as bot:
        return await measure(bot, counts)


def _medians(rounds: list[Figures]) -> Figures:
    return {column: median(figures[column] for figures in rounds) for column in rounds[0]}


def main() -> None:
    options = _options()
    counts = Counts(**{count.name: getattr(options, count.name) for count in fields(Counts)})
    rounds = defaultdict(list)
    with ExitStack() as stack:
        contenders = Contenders(stack)
        for number in range(1, options.rounds + 1):
            # The bots take turns, so that other load on the machine falls on them alike.
            launches = {name: contenders.new(name) for name in options.rows or TITLES}
            for name, contender in launches.items():
                print(f"Round {number} of {options.rounds}: {TITLES[name]}", file=sys.stderr)
                rounds[name].append(asyncio.run(_round(contender, counts)))
    print(report({name: _medians(figures) for name, figures in rounds.items()}))


if __name__ == "__main__":
    main()
