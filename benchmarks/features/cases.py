"""The features. Each prepares an input of a size, and returns the work to time."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import batched
from random import Random
from typing import Any, cast

from benchmarks.features import inputs
from benchmarks.features.interfaces import A2A, END, Ask, Interface, Slack, Terminal, Thread, Web
from threadesk.agents.host.runtime.pauses import APPROVAL

type Work = Callable[[], Awaitable[object]]


@dataclass
class Trial:
    way: Interface
    web: Web
    agent: Any  # the scripted outside agent
    dice: Random

    def asking(self, ask: Ask, play: Callable[[Any], object] | None = None) -> Work:
        """The agent plays its part once the stream is open."""
        if play:
            self.agent.react = lambda task, _: asyncio.get_running_loop().call_soon(play, task)
        return lambda: self.way.ask(ask, Thread())

    def judging(self, rounds: int, then: Callable[[Any], object]) -> Callable[[Any], None]:
        verdicts = [inputs.sentence(self.dice) for _ in range(rounds)]

        def play(task: Any) -> None:
            for number, text in enumerate(verdicts, 1):
                task.verdict(text, number, number == rounds)
            then(task)

        return play


async def answer(trial: Trial, size: int) -> Work:
    text = f"{inputs.markdown(trial.dice, size)}\n\n{END}"
    return trial.asking(Ask("report"), lambda task: task.finish(text))


async def streamed(trial: Trial, size: int) -> Work:
    chunks = [*inputs.chunks(trial.dice, size), f"\n\n{END}"]

    def play(task: Any) -> None:
        for chunk in chunks:
            task._emit("", "artifactUpdate", artifact={"artifactId": "a", "parts": [{"text": chunk}]}, append=True)
        task.move("completed")

    return trial.asking(Ask("report"), play)


async def file_in(trial: Trial, size: int) -> Work:
    content = inputs.markdown(trial.dice, size).encode()[:size].decode(errors="ignore").encode()
    return trial.asking(Ask("read this", content), lambda task: task.finish(END))


async def table_in(trial: Trial, size: int) -> Work:
    return trial.asking(Ask("read this", inputs.table(trial.dice, size)), lambda task: task.finish(END))


async def file_out(trial: Trial, size: int) -> Work:
    trial.agent.files["export"] = inputs.table(trial.dice, size)

    def play(task: Any) -> None:
        part = {"url": f"{trial.agent.url}/files/export", "filename": "export.csv"}
        task._emit("", "artifactUpdate", artifact={"artifactId": "a", "parts": [part]})
        task.move("completed")

    return trial.asking(Ask("export", awaits="file"), play)


async def verdicts(trial: Trial, size: int) -> Work:
    return trial.asking(Ask("review", paced=True), trial.judging(size, lambda task: task.finish(END)))


async def turns(trial: Trial, size: int) -> Work:
    text, thread, ask = inputs.markdown(trial.dice, 500), Thread(), Ask("and then?", paced=True)
    trial.asking(ask, lambda task: task.finish(text))
    for _ in range(size):
        await (trial.web if isinstance(trial.way, Terminal) else trial.way).ask(ask, thread)
    return partial(trial.way.ask, ask, thread)


async def function(trial: Trial, size: int) -> Work:
    text = f"```\n{inputs.function(trial.dice, size)}\n```\n{inputs.examples(trial.dice, 3)}"
    return trial.asking(Ask(text, awaits="approval"))


async def attached(trial: Trial, size: int) -> Work:
    return trial.asking(Ask(inputs.examples(trial.dice, 3), inputs.function(trial.dice, size).encode(), "approval"))


async def examples(trial: Trial, size: int) -> Work:
    text = f"```\n{inputs.function(trial.dice, 4)}\n```\n{inputs.examples(trial.dice, size)}"
    return trial.asking(Ask(text, awaits="approval"))


async def context(trial: Trial, size: int) -> Work:
    ask, thread = Ask(f"```\n{inputs.function(trial.dice, 10)}\n```\nfee(2) == 4", awaits="approval"), Thread()
    for _ in range(size):
        await trial.way.ask(ask, thread)
    return partial(trial.way.ask, ask, thread)


def command(*words: str) -> Callable[[Trial, int], Awaitable[Work]]:
    """A command that reads runs of 20 verdicts and a prompt. `{since}` and `{size}` select those runs."""

    async def prepare(trial: Trial, size: int) -> Work:
        since, ask = datetime.now(UTC).isoformat(), Ask("review", awaits="approval")
        trial.asking(ask, trial.judging(20, lambda task: task.ask("Deploy?", APPROVAL)))
        for batch in batched(range(size), 10):
            await asyncio.gather(*(trial.web.ask(ask, Thread()) for _ in batch))
        return partial(cast(Terminal, trial.way).run, *(word.format(since=since, size=size) for word in words))

    return prepare


@dataclass
class Case:
    name: str
    small: int
    unit: str
    prepare: Callable[[Trial, int], Awaitable[Work]]
    ways: tuple[type, ...] = (Slack, Terminal, Web)


RELAYED = [  # by `threadesk bot`, to the outside agent
    Case("Answer", 1_500, "characters", answer),
    Case("Long answer", 100_000, "characters", answer),
    Case("Streamed answer", 1_000, "chunks", streamed),
    Case("File in", 45_000, "bytes", file_in),
    Case("Big file in", 300_000, "bytes", table_in, (Slack,)),
    Case("File out", 300_000, "bytes", file_out),
    Case("Verdicts in one run", 20, "verdicts", verdicts),
    Case("One more turn", 10, "earlier turns", turns),
    Case("`threadesk runs`", 10, "runs", command("runs", "--limit", "{size}"), (Terminal,)),
    Case("`threadesk audit`", 20, "runs of 22 rows", command("audit", "--since", "{since}"), (Terminal,)),
]
CHAINED = [  # by `threadesk up`, to the approval card
    Case("Pasted function", 100, "lines", function, (Slack, Terminal, Web, A2A)),
    Case("Attached function", 200, "lines", attached, (Slack, Terminal, A2A)),
    Case("Examples", 50, "examples", examples, (Slack, Terminal, Web, A2A)),
    Case("One more task", 5, "earlier tasks", context, (A2A,)),
]
