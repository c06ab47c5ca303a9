"""`python -m benchmarks.crowd [SCENE...] [--requests N]`: one channel under Slack's rate limits, all asking at once.

At a post a second, the three scenes take about seven minutes.
"""

import argparse
import asyncio
import json
import time
from collections import Counter
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from statistics import median

import uvloop

from benchmarks.stage import pasted, staged
from tests.support.scripted_agent import ScriptedAgent, ScriptedTask
from threadesk.adapters.playground import NotAcknowledged, Playground, buttons, shown
from threadesk.adapters.playground.methods.table import METHODS

SCENES = ("chain", "progress", "slash")
POST = METHODS["chat.postMessage"]
ANSWER, STEPS, STEP_SECONDS = "The report is done.", 16, 0.5
SIGNS = {"asks for approval": "prompt", "Reworks": "result", ANSWER: "result", "round 1": "verdict"}
ESSENTIAL = ("verdict", "prompt", "file", "result")


def _kind(post: dict) -> str:
    if "thread_ts" not in post or post["thread_ts"] == post["ts"]:
        return "root"  # a command leaves no message, so there is no thread without it
    if post.get("files"):
        return "file"  # the approved code
    return next((kind for sign, kind in SIGNS.items() if sign in shown(post)), "other")


def _report(task: ScriptedTask, _: object) -> None:
    later = asyncio.get_running_loop().call_later
    for step in range(STEPS):
        later(step * STEP_SECONDS, task.move, "working", f"Step {step + 1} of {STEPS}")
    later(STEPS * STEP_SECONDS, task.finish, ANSWER)


async def _ack_seconds(delivery: Awaitable[object]) -> float:
    started = time.monotonic()
    try:
        await delivery
    except NotAcknowledged:
        return float("inf")
    return time.monotonic() - started


def _first_and_median(posts: list[dict], since: float) -> dict[str, float]:
    waits = [float(post["ts"]) - since for post in posts]
    return {"first": round(min(waits), 1), "median": round(median(waits), 1), "last": round(max(waits), 1)}


async def play(slack: Playground, scene: str, requests: int) -> dict[str, object]:
    channel, figures = slack.add_channel(), {}

    def posts(*kinds: str) -> list[dict]:
        ours = [post for post in slack.messages(channel) if post.get("user") == slack.bot_user]
        return [post for post in ours if not kinds or _kind(post) in kinds]

    async def all_of(kind: str) -> list[dict]:
        return await slack.until(lambda: len(found := posts(kind)) == requests and found, 60 + 6 * requests)

    send, address = (slack.slash, "/desk") if scene == "slash" else (slack.say, "@threadesk")
    started = time.time()
    acks = await asyncio.gather(*(_ack_seconds(send(channel, f"{address} {pasted(n)}")) for n in range(requests)))
    if scene != "progress":
        cards = await all_of("prompt")
        figures["seconds_to_card"], approved = _first_and_median(cards, started), time.time()
        acks += await asyncio.gather(*(_ack_seconds(slack.click(card, "Approve")) for card in cards))
        figures["seconds_from_approval_to_result"] = _first_and_median(await all_of("result"), approved)
        await slack.until(lambda: not any(map(buttons, cards)), 120)
    else:
        figures["seconds_to_result"] = _first_and_median(await all_of("result"), started)

    kinds, made = Counter(map(_kind, posts())), posts()
    essential = sum(kinds[kind] for kind in ESSENTIAL)
    # From the first post, because nothing can be posted while the agents are still at work.
    allowed = POST.burst + (float(made[-1]["ts"]) - float(made[0]["ts"])) * POST.per_minute / 60
    posted = len(made) - kinds["file"]  # an upload does not count towards a channel's posts
    return {
        "scene": scene,
        "acks_in_time": f"{sum(ack < slack.delivery.ack_timeout for ack in acks)} of {len(acks)}",
        "slowest_ack_seconds": round(max(acks), 2),
        "posts": kinds,
        "essential_share": round(essential / len(made), 3),
        "essential_share_without_roots": round(essential / (len(made) - kinds["root"]), 3),
        "share_of_rate_used": round(posted / allowed, 3),
        "429s": Counter(method for method, error in slack.refusals if error == "ratelimited"),
    } | figures


async def main(scenes: list[str], requests: int) -> None:
    for scene in scenes:
        async with AsyncExitStack() as stack:
            slack, command, env = await stack.enter_async_context(Playground(rate_limits=True)), "up", {}
            if scene == "progress":
                agent = ScriptedAgent()
                agent.react = _report
                await agent.start()
                stack.push_async_callback(agent.stop)
                command, env = "bot", {"THREADESK_AGENT_URL": agent.url}
            await stack.enter_async_context(staged(slack, command, env=env))
            print(json.dumps(await play(slack, scene, requests)), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", choices=SCENES, help="all by default")
    parser.add_argument("--requests", type=int, default=50)
    options = parser.parse_args()
    uvloop.run(main(options.scenes or [*SCENES], options.requests))
