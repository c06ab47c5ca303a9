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
from benchmarks.features.callers import Api, Program
from benchmarks.features.interfaces import A2A, END, PATIENCE, Ask, Interface, Slack, Terminal, Thread, Web
from threadesk.adapters.a2a.types import INTERRUPT
from threadesk.adapters.playground import shown
from threadesk.agents.host.runtime.pauses import APPROVAL

TRIES = 3

type Work = Callable[[], Awaitable[object]]


@dataclass
class Trial:
    way: Interface | Program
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


async def table_out(trial: Trial, size: int) -> Work:
    text = f"{inputs.markdown_table(trial.dice, size)}\n\n{END}"
    return trial.asking(Ask("report"), lambda task: task.finish(text))


async def brackets(trial: Trial, size: int) -> Work:
    """Formulas that never close, which are among the slowest text to render."""
    text = "\\[" * (size // 2) + f"\n\n{END}"
    return trial.asking(Ask("report"), lambda task: task.finish(text))


def _pause(calls: list[dict[str, object]]) -> Callable[[Any], None]:
    """The agent's part: it waits for approval of these calls' arguments, as LangChain's middleware does."""
    value = {
        "action_requests": [{"name": "refund", "args": each} for each in calls],
        "review_configs": [{"action_name": "refund", "allowed_decisions": ["approve", "edit", "reject"]}] * len(calls),
    }
    part = {"data": {"id": "pause", "value": value}, "metadata": INTERRUPT}
    return lambda task: task.finish(END) if len(task.history) > 1 else task.move("input-required", "Refund?", part)


async def tool_calls(trial: Trial, size: int) -> Work:
    calls = [inputs.arguments(trial.dice, 4) for _ in range(size)]
    return trial.asking(Ask("refund", awaits="approval"), _pause(calls))


async def edit(trial: Trial, size: int) -> Work:
    """From the request, through the card and its form, to the answer."""
    way = cast(Slack, trial.way)
    ask = Ask("refund", awaits="approval")
    trial.asking(ask, _pause([inputs.arguments(trial.dice, size)]))

    async def work() -> None:
        thread = Thread()
        await way.ask(ask, thread)
        channel, root = thread.id.split(":")
        await way.slack.click(await way.arrival(ask, channel, root), "Edit")
        await way.slack.until(way.slack.modal, PATIENCE)
        await way.slack.submit({"field0": "1000"})
        await way.slack.until(lambda: any(END in shown(post) for post in way.slack.replies(channel, root)), PATIENCE)

    return work


async def thread_context(trial: Trial, size: int) -> Work:
    way = cast(Slack, trial.way)
    ask = Ask("sum this up")
    trial.asking(ask, lambda task: task.finish(END))
    threads = []
    for _ in range(TRIES):
        channel = way.slack.add_channel()
        root = await way.slack.say(channel, inputs.sentence(trial.dice), "UTEAMMATE")
        for _ in range(size - 1):
            await way.slack.say(channel, inputs.sentence(trial.dice), "UTEAMMATE", root["ts"])
        threads.append(Thread(f"{channel}:{root['ts']}"))
    return lambda: way.ask(ask, threads.pop())


async def forward(trial: Trial, size: int) -> Work:
    way = cast(Slack, trial.way)
    ask = Ask("sum this up")
    trial.asking(ask, lambda task: task.finish(END))
    original = await way.slack.say(way.slack.add_channel(), inputs.markdown(trial.dice, size), "UTEAMMATE")

    async def work() -> None:
        channel = way.slack.add_channel()
        said = await way.slack.forward(original, channel, f"@threadesk {ask.text}")
        await way.arrival(ask, channel, said["ts"])

    return work


async def request_text(trial: Trial, size: int) -> Work:
    return partial(cast(Program, trial.way).request, Ask(inputs.markdown(trial.dice, size)[:size]))


async def request_file(trial: Trial, size: int, *, copied: bool = False) -> Work:
    return partial(cast(Program, trial.way).request, Ask("Pay these?", inputs.table(trial.dice, size)), copied=copied)


async def function(trial: Trial, size: int) -> Work:
    text = f"```\n{inputs.function(trial.dice, size)}\n```\n{inputs.examples(trial.dice, 3)}"
    return trial.asking(Ask(text, awaits="approval"))


async def attached(trial: Trial, size: int) -> Work:
    return trial.asking(Ask(inputs.examples(trial.dice, 3), inputs.function(trial.dice, size).encode(), "approval"))


async def examples(trial: Trial, size: int) -> Work:
    text = f"```\n{inputs.function(trial.dice, 4)}\n```\n{inputs.examples(trial.dice, size)}"
    return trial.asking(Ask(text, awaits="approval"))


async def dict_examples(trial: Trial, size: int) -> Work:
    code = 'def summary(order: dict) -> dict:\n    """Only the id."""\n    return {"id": order["id"]}'
    return trial.asking(Ask(f"```\n{code}\n```\n{inputs.dict_examples(trial.dice, size)}", awaits="approval"))


async def doubts(trial: Trial, size: int) -> Work:
    code = 'def fee(weight: int) -> int:\n    """The fee for a weight."""\n    return weight * 2'
    return trial.asking(Ask(f"```\n{code}\n```\n{inputs.doubts(trial.dice, size)}", awaits="question"))


async def test_file(trial: Trial, size: int) -> Work:
    text = f"```\n{inputs.function(trial.dice, 4)}\n```\n```\n{inputs.tests(trial.dice, size)}\n```"
    return trial.asking(Ask(text, awaits="approval"))


async def trials(trial: Trial, size: int) -> Work:
    """The reviewer makes up more calls for code with more conditions."""
    return await function(trial, 2 * size)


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
    rest: float = 0  # seconds before each try, where tries share a conversation and so Slack's pace


RELAYED = [  # by `threadesk bot`, to the outside agent
    Case("Answer", 1_500, "characters", answer),
    Case("Long answer", 100_000, "characters", answer),
    Case("Streamed answer", 1_000, "chunks", streamed),
    Case("File in", 45_000, "bytes", file_in),
    Case("Big file in", 300_000, "bytes", table_in, (Slack,)),
    Case("File out", 300_000, "bytes", file_out),
    Case("Verdicts in one run", 20, "verdicts", verdicts),
    Case("One more turn", 10, "earlier turns", turns),
    Case("Table", 10, "rows", table_out),
    Case("Open brackets", 3_000, "characters", brackets),
    Case("Tool-call card", 3, "calls", tool_calls),
    Case("Edited tool call", 4, "arguments", edit, (Slack,)),
    Case("Thread context", 30, "messages", thread_context, (Slack,)),
    Case("Forward", 3_000, "characters", forward, (Slack,)),
    Case("Caller's request", 10_000, "characters", request_text, (Program,)),
    Case("Caller's file", 300_000, "bytes", request_file, (Program,)),
    Case("Three approvers' copies", 300_000, "bytes", partial(request_file, copied=True), (Api,), rest=2),
    Case("`threadesk runs`", 10, "runs", command("runs", "--limit", "{size}"), (Terminal,)),
    Case("`threadesk audit`", 20, "runs of 22 rows", command("audit", "--since", "{since}"), (Terminal,)),
]
CHAINED = [  # by `threadesk up`, to the approval card
    Case("Pasted function", 100, "lines", function, (Slack, Terminal, Web, A2A)),
    Case("Attached function", 200, "lines", attached, (Slack, Terminal, A2A)),
    Case("Examples", 50, "examples", examples, (Slack, Terminal, Web, A2A)),
    Case("Examples with dicts", 50, "examples", dict_examples, (Slack, Terminal, Web, A2A)),
    Case("Doubts", 20, "doubts", doubts, (Slack, Terminal, Web, A2A)),
    Case("Test file", 20, "tests", test_file, (Slack, Terminal, Web, A2A)),
    Case("Trials", 4, "conditions", trials, (Slack, Terminal, Web, A2A)),
    Case("One more task", 5, "earlier tasks", context, (A2A,)),
]
