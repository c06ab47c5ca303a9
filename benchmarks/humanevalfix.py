"""Pastes each HumanEvalFix program, buggy and correct, into a running Threadesk. See README.md for the method."""

import argparse
import ast
import asyncio
import json
import os
import re
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from threadesk.adapters.playground import Playground, buttons, shown
from threadesk.adapters.runtime.process import bind
from threadesk.adapters.sandbox.pool import Limits, Sandbox
from threadesk.agents.code.conventions import defined, snake_case

type Problem = dict[str, str]  # a row of the data
type End = Literal["card", "stopped", "asked", "failed"]

EVALUATE = """
def main(argument, note):
    code, aliases, call = argument
    names = {}
    exec(code, names)
    names |= {alias: names[name] for alias, name in aliases.items()}
    try:
        return repr(eval(call, names))
    except Exception:
        return None
"""
# Asked for an example, the person takes the first of these that the correct function accepts.
INPUTS = ("'sometext'", "12", "['*', '+'], [6, 7, 8]")
MOST_ANSWERS = 2
WAIT_SECONDS = 120

EXAMPLE = re.compile(r"(?m)^    (assert .*(?:\n(?: {5,}|    [)\]}]).*)*)")
ENDED = re.compile(r"Reply here|ended this without|could not be checked")
VERDICT = re.compile(r"· round \d+ ·")
FINDING = re.compile(r"• (\[\w+\] .*)")
LINE_NUMBER = re.compile(r"[Ll]ine \d+")
TRIALS_HEADING = "Are the results right?"
TRIAL = re.compile(r"(?m)^(?:[•-] )?`?(\w+\(.*\))`? (?:gave `?(.*?)`?|raised `?\w+`?)$")
ADVISED_CALL = re.compile(r"I also tried (.*?\)): it (?:returned (.*), but|raised)")


@dataclass
class Thread:
    """What a person saw after pasting one program."""

    end: End
    asked: bool  # the chain asked for an example before it came to that end
    findings: list[str] = field(default_factory=list)  # of the last verdict
    calls: list[tuple[str, str]] = field(default_factory=list)  # each with its value, or nothing if it raised
    advised: bool = False


@dataclass
class Result:
    """How both versions of one problem fared."""

    number: int
    fate: str  # of the bug: stopped, exposed or missed
    buggy: Thread
    correct: Thread


class Oracle:
    """Runs the correct programs, as the person who knows what each should do."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox

    async def value(self, problem: Problem, call: str) -> str | None:
        """What the correct program returns for a call, or None if it raises or hangs."""
        code = problem["prompt"] + problem["canonical_solution"]
        aliases = {snake_case(name): name for name in defined(code)}  # the worker renames functions
        result: str | None = (await self._sandbox.run([code, aliases, call])).result
        return result

    async def answer(self, problem: Problem, question: str) -> str:
        """One example for each function that the question names, none of them from the hidden tests."""
        names = sorted(name for name in defined(problem["prompt"]) if re.search(rf"\b{snake_case(name)}\b", question))
        examples = [await self._example(problem, name) for name in names or [problem["entry_point"]]]
        return "\n".join(filter(None, examples))

    async def disagrees(self, problem: Problem, call: str, value: str) -> bool:
        """Whether the correct program gives another result. A call that it refuses shows nothing."""
        right = await self.value(problem, call)
        return right is not None and not is_same(right, value)

    async def _example(self, problem: Problem, function: str) -> str:
        for arguments in INPUTS:
            call = f"{function}({arguments})"
            value = None if f"({arguments})" in problem["test"] else await self.value(problem, call)
            if value:
                return f"{call} == {value}"
        return ""


def is_same(right: str, value: str) -> bool:
    """Whether two results read alike: 2 and 2.0 do, and so do floats that agree to six places."""

    def rounded(text: str) -> str:
        return re.sub(r"\d+\.\d{7,}(?:e-?\d+)?", lambda number: repr(round(float(number[0]), 6)), text)

    if not value:
        return False
    try:
        return bool(ast.literal_eval(rounded(right)) == ast.literal_eval(rounded(value)))
    except (ValueError, SyntaxError):
        return right == value


def end_of(post: dict[str, Any]) -> End | None:
    text = shown(post)
    if "Approve" in buttons(post):
        return "card"
    if "Retry" in buttons(post):
        return "failed"
    if VERDICT.search(text):
        return None
    if ENDED.search(text):
        return "stopped"
    return "asked" if "(input) == result" in text else None


async def paste(slack: Playground, oracle: Oracle, problem: Problem, solution: str) -> Thread:
    """Pastes one program into a new thread, and follows it to its end."""
    code = (problem["prompt"] + problem[solution]).strip()
    text = "\n".join([f"@threadesk review this\n```\n{code}\n```", *EXAMPLE.findall(problem["example_test"])])
    channel = slack.add_channel()
    root = (await slack.say(channel, text))["ts"]

    async def next_end(after: int) -> dict[str, Any]:
        def ending() -> dict[str, Any] | None:
            return next(filter(end_of, slack.replies(channel, root)[after:]), None)

        return await slack.until(ending, WAIT_SECONDS)

    try:
        last = await next_end(0)
        asked = end_of(last) == "asked"
        for _ in range(MOST_ANSWERS):
            reply = await oracle.answer(problem, shown(last)) if end_of(last) == "asked" else ""
            if not reply:
                break
            seen = len(slack.replies(channel, root))
            await slack.say(channel, reply, thread_ts=root)
            last = await next_end(seen + 1)
    except (TimeoutError, AssertionError):
        return Thread("failed", asked=False)
    verdicts = [text for text in map(shown, slack.replies(channel, root)) if VERDICT.search(text)]
    verdict = verdicts[-1] if verdicts else ""
    calls = TRIAL.findall(shown(last).partition(TRIALS_HEADING)[2]) + ADVISED_CALL.findall(verdict)
    findings = [LINE_NUMBER.sub("line", finding) for finding in FINDING.findall(verdict)]
    return Thread(end_of(last) or "failed", asked, findings, calls, advised="Worth a look:" in verdict)


async def fate_of(oracle: Oracle, problem: Problem, buggy: Thread, correct: Thread) -> str:
    """What became of the bug. Only what is not equally true of the correct program counts."""
    if buggy.end == "stopped":
        for finding in set(buggy.findings) - set(correct.findings):
            tried = ADVISED_CALL.search(finding)
            if not tried or await oracle.disagrees(problem, tried[1], ""):
                return "stopped"
    if buggy.end == "card":
        for call, value in buggy.calls:
            if await oracle.disagrees(problem, call, value):
                return "exposed"
    return "missed"


@asynccontextmanager
async def threadesk_up(slack: Playground, home: str) -> AsyncIterator[None]:
    with bind(0) as free:
        port = str(free.getsockname()[1])
    env = {"PATH": os.environ["PATH"], "HOME": home, "THREADESK_HOME": home, "PORT": port, "BRAIN": "rule"}
    stack = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("threadesk"), "up", env=env | slack.env(), cwd=home, stdout=sys.stderr
    )
    try:
        await slack.until(lambda: slack.connections, WAIT_SECONDS)
        yield
    finally:
        if stack.returncode is None:
            stack.terminate()
        await stack.wait()


async def measure(problems: list[Problem], home: str) -> list[Result]:
    room = asyncio.Semaphore(4)
    os.environ["THREADESK_HOME"] = home

    async def both_versions(problem: Problem) -> Result:
        async with room:
            buggy = await paste(slack, oracle, problem, "buggy_solution")
            correct = await paste(slack, oracle, problem, "canonical_solution")
        number = int(problem["task_id"].rpartition("/")[2])
        return Result(number, await fate_of(oracle, problem, buggy, correct), buggy, correct)

    async with Playground() as slack, Sandbox(EVALUATE, Limits(hosts=1)) as sandbox:
        oracle = Oracle(sandbox)
        await sandbox.run(["", {}, "0"])  # unpacks the runtime before the reviewer needs it
        async with threadesk_up(slack, home):
            return await asyncio.gather(*map(both_versions, problems))


ROWS: dict[str, Callable[[Result], bool]] = {
    "Bugs": lambda one: True,
    "  stopped": lambda one: not one.buggy.asked and one.fate == "stopped",
    "  exposed": lambda one: not one.buggy.asked and one.fate == "exposed",
    "  asked for an example": lambda one: one.buggy.asked,
    "    then stopped": lambda one: one.buggy.asked and one.fate == "stopped",
    "    then exposed": lambda one: one.buggy.asked and one.fate == "exposed",
    "    then missed": lambda one: one.buggy.asked and one.fate == "missed",
    "  missed": lambda one: not one.buggy.asked and one.fate == "missed",
    "  stopped or exposed, in all": lambda one: one.fate != "missed",
    "Correct programs": lambda one: True,
    "  reached the card at once": lambda one: not one.correct.asked and one.correct.end == "card",
    "  asked, then reached it": lambda one: one.correct.asked and one.correct.end == "card",
    "  refused (any other end)": lambda one: one.correct.end != "card",
    "  with advice": lambda one: one.correct.advised,
    "  with calls shown": lambda one: bool(one.correct.calls),
}


def print_table(results: list[Result]) -> None:
    print(f"{'':30}{'all':>6}{'even':>6}{'odd':>6}")
    for label, holds in ROWS.items():
        numbers = [one.number for one in results if holds(one)]
        odd = sum(number % 2 for number in numbers)
        print(f"{label:30}{len(numbers):6}{len(numbers) - odd:6}{odd:6}")


def print_details(results: list[Result]) -> None:
    """The odd-numbered bugs are left out, so that nobody tunes the reviewer to them."""
    for one in results:
        if one.number % 2 == 0 and (one.fate != "stopped" or one.buggy.asked):
            print(one.number, "buggy:", one.fate, one.buggy)
        if one.correct.end != "card":
            print(one.number, "correct:", one.correct)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="HumanEvalPack's Python file, as JSON lines")
    parser.add_argument(
        "--verbose", action="store_true", help="list refused programs, and even-numbered bugs that were not stopped"
    )
    options = parser.parse_args()
    problems = [json.loads(line) for line in options.data.read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as home:
        results = asyncio.run(measure(problems, home))
    if options.verbose:
        print_details(results)
    print_table(results)


if __name__ == "__main__":
    main()
