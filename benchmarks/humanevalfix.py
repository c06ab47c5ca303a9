"""Pastes each HumanEvalFix program, buggy and correct, into a running Threadesk. The method is in docs/reviewer.md."""

import argparse
import asyncio
import json
import os
import re
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from threadesk.adapters.playground import Playground, buttons, shown
from threadesk.adapters.runtime.process import bind
from threadesk.adapters.sandbox.pool import Limits, Sandbox

EVALUATE = """
def main(argument, note):
    names = {}
    exec(argument[0], names)
    try:
        return repr(eval(argument[1], names))
    except Exception:
        return None
"""
# Asked for an example, the person takes the first of these that the correct function accepts.
INPUTS = ("'sometext'", "12", "['*', '+'], [6, 7, 8]")
ENDED = re.compile(r"Reply in this thread|ended this without")


@dataclass
class Thread:
    """How one pasted program fared."""

    end: str  # approval, stopped, asked, failed
    asked: bool
    findings: list[str]
    advice: list[str]


async def evaluate(sandbox: Sandbox, row: dict[str, str], call: str) -> str | None:
    """What the correct program returns for a call, or None if it raises."""
    return (await sandbox.run([row["prompt"] + row["canonical_solution"], call])).result


async def answer(sandbox: Sandbox, row: dict[str, str]) -> str | None:
    """An example to give when Threadesk asks for one."""
    for arguments in INPUTS:
        call = f"{row['entry_point']}({arguments})"
        if f"({arguments})" in row["test"]:
            continue
        value = await evaluate(sandbox, row, call)
        if value:
            return f"{call} == {value}"
    return None


async def paste(slack: Playground, sandbox: Sandbox, row: dict[str, str], solution: str) -> Thread:
    """Pastes one program into a new thread, and follows it to its end."""
    examples = re.findall(r"(?m)^    (assert .*(?:\n(?: {5,}|    [)\]}]).*)*)", row["example_test"])
    text = "\n".join([f"@threadesk review this\n```\n{(row['prompt'] + row[solution]).strip()}\n```", *examples])
    channel = slack.add_channel()
    root = (await slack.say(channel, text))["ts"]

    def end(after: int) -> str | None:
        for post in slack.replies(channel, root)[after:]:
            if "Approve" in buttons(post):
                return "approval"
            if ENDED.search(shown(post)):
                return "stopped"
            if "Retry" in buttons(post):
                return "failed"
            if "(input) == result" in shown(post):
                return "asked"
        return None

    ending = await slack.until(lambda: end(0), 90)
    asked = ending == "asked"
    reply = await answer(sandbox, row) if asked and not examples else None
    if reply:
        seen = len(slack.replies(channel, root))
        await slack.say(channel, reply, thread_ts=root)
        ending = await slack.until(lambda: end(seen), 90)
    texts = map(shown, slack.replies(channel, root))
    verdicts = [text for text in texts if re.search(r"· round \d+ ·", text)]
    findings, _, advice = (verdicts[-1] if verdicts else "").partition("Worth a look:")
    return Thread(ending, asked, re.findall(r"• (.*)", findings), re.findall(r"• (.*)", advice))


def from_example(thread: Thread) -> bool:
    return any(not re.search("Doctest|I also tried", line) for line in thread.findings)


async def score(sandbox: Sandbox, row: dict[str, str], buggy: Thread, correct: Thread) -> str:
    """What became of the buggy program. Only what is not equally true of the correct one counts."""

    async def tells_apart(lines: list[str]) -> bool:
        for line in set(lines) - {*correct.findings, *correct.advice}:
            tried = re.search(r"I also tried (.*\)): it (?:returned (.*), but)?", line)
            if not tried or await evaluate(sandbox, row, tried[1]) not in (None, tried[2]):
                return True
        return False

    if buggy.end in ("asked", "failed"):
        return buggy.end
    if buggy.end == "stopped" and await tells_apart(buggy.findings):
        return "stopped"
    return "flagged" if await tells_apart(buggy.advice) else "missed"


async def measure(rows: list[dict[str, str]], home: str, verbose: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    room = asyncio.Semaphore(8)
    os.environ["THREADESK_HOME"] = home

    async def one(row: dict[str, str]) -> None:
        async with room:
            buggy = await paste(slack, sandbox, row, "buggy_solution")
            correct = await paste(slack, sandbox, row, "canonical_solution")
        result = await score(sandbox, row, buggy, correct)
        counts.update({result: 1, "answered": int(buggy.asked and buggy.end != "asked")})
        counts.update(approval=int(correct.end == "approval"), advised=int(bool(correct.advice)))
        if verbose and (result != "stopped" or buggy.asked or not from_example(buggy)):
            print(row["task_id"], "buggy:", result, buggy, flush=True)
        if verbose and (correct.end != "approval" or correct.advice):
            print(row["task_id"], "correct:", correct, flush=True)

    async with Playground() as slack, Sandbox(EVALUATE, Limits(hosts=1)) as sandbox:
        await sandbox.run(["", "0"])  # unpacks the runtime before the reviewer needs it
        with bind(0) as free:
            port = str(free.getsockname()[1])
        env = {"PATH": os.environ["PATH"], "HOME": home, "THREADESK_HOME": home, "PORT": port, "BRAIN": "rule"}
        stack = await asyncio.create_subprocess_exec(
            Path(sys.executable).with_name("threadesk"), "up", env=env | slack.env(), cwd=home, stdout=sys.stderr
        )
        try:
            await slack.until(lambda: slack.connections, 90)
            await asyncio.gather(*map(one, rows))
        finally:
            if stack.returncode is None:
                stack.terminate()
            await stack.wait()
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="HumanEvalPack's Python file, as JSON lines")
    parser.add_argument("--verbose", action="store_true", help="list the programs that need a closer look")
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.data.read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as home:
        counts = asyncio.run(measure(rows, home, options.verbose))
    print(f"Of {len(rows)} buggy programs:")
    for key, label in (("stopped", "stopped"), ("flagged", "flagged"), ("missed", "missed"), ("failed", "task failed")):
        print(f"  {label}: {counts[key]}")
    print(f"  asked for an example: {counts['answered']} answered (counted above), {counts['asked']} unanswered")
    print(f"Of {len(rows)} correct:\n  reached approval: {counts['approval']}\n  with advice: {counts['advised']}")


if __name__ == "__main__":
    main()
