"""Runs one bot as a black box, and mentions it as Slack would, over signed HTTP."""

import asyncio
import hmac
import json
import os
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import psutil
from aiohttp import ClientError, ClientSession, web

from benchmarks.speed import agent, processes
from benchmarks.speed.contenders import Contender
from benchmarks.speed.slack import BOT, TEAM, Json, LightSlack
from tests.support.ports import free_port

_SECRET = "benchmark-signing-secret"
_PATIENCE = 60  # seconds for a start or an answer
_REVIEW = 'review this\n```def {name}(a, b):\n    """Add two numbers."""\n    return a + b```\n{name}(2, 3) == 5'


@dataclass(frozen=True)
class Timing:
    ack_ms: float
    answer_ms: float


@dataclass
class Bot:
    contender: Contender
    process: psutil.Process
    slack: LightSlack
    session: ClientSession

    async def ask(self, key: str) -> Timing:
        """Makes one request in a channel of its own, and waits for its answer or its Approve button."""
        is_chain = self.contender.is_chain
        text = _REVIEW.format(name=f"add_{key}") if is_chain else f"echo {key}"
        channel = f"C{uuid4().hex[:9].upper()}"
        root = self.slack.next_ts()

        def has_arrived(message: Json) -> bool:
            if is_chain:
                return _offers_approval(message)
            return f"ANSWER-{key}" in str(message.get("blocks") or message.get("text") or message.get("markdown_text"))

        started = time.perf_counter()
        async with asyncio.timeout(_PATIENCE):
            await self._mention(channel, root, text)
            acknowledged = time.perf_counter()
            await self.slack.until(channel, root, has_arrived)
        return Timing(1000 * (acknowledged - started), 1000 * (time.perf_counter() - started))

    async def _mention(self, channel: str, ts: str, text: str) -> None:
        now = int(time.time())
        event = {"type": "app_mention", "user": "UALICE", "team": TEAM, "channel": channel, "ts": ts, "event_ts": ts}
        envelope = {
            "type": "event_callback",
            "team_id": TEAM,
            "api_app_id": "A1",
            "event_id": f"Ev{ts}",
            "event_time": now,
            "authorizations": [{"team_id": TEAM, "user_id": BOT, "is_bot": True}],
            "event": event | {"text": f"<@{BOT}> {text}"},
        }
        body = json.dumps(envelope)
        digest = hmac.new(_SECRET.encode(), f"v0:{now}:{body}".encode(), "sha256").hexdigest()
        headers = {
            "Content-Type": "application/json",
            "X-Slack-Request-Timestamp": str(now),
            "X-Slack-Signature": f"v0={digest}",
        }
        async with self.session.post("/slack/events", data=body.encode(), headers=headers) as response:
            await response.read()


def _offers_approval(message: Json) -> bool:
    elements = (element for block in message.get("blocks") or [] for element in block.get("elements", []))
    return any(element["type"] == "button" and "Approve" in element["text"]["text"] for element in elements)


@asynccontextmanager
async def running(contender: Contender) -> AsyncIterator[Bot]:
    """Yields the bot once it is ready. Its log is added to any error."""
    async with AsyncExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory(prefix="threadesk-speed-", ignore_cleanup_errors=True)))
        slack = LightSlack()
        outside = await stack.enter_async_context(_serving([*slack.routes(), *agent.routes()]))
        port = free_port()
        env = contender.env | {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "THREADESK_HOME": str(home / "data"),
            "PORT": str(port),
            "SLACK_API_URL": f"{outside}/api/",
            "SLACK_BOT_TOKEN": "xoxb-benchmark",
            "SLACK_SIGNING_SECRET": _SECRET,
        }
        if not contender.is_chain:
            env["THREADESK_AGENT_URL"] = f"{outside}/a2a"
        log_path = home / "output.log"
        log = stack.enter_context(log_path.open("wb"))
        process = stack.enter_context(psutil.Popen(contender.command, env=env, cwd=home, stdout=log, stderr=log))
        stack.callback(_stop, process)
        session = await stack.enter_async_context(ClientSession(f"http://127.0.0.1:{port}", raise_for_status=True))
        try:
            await asyncio.wait_for(_ready(process, session), _PATIENCE)
            yield Bot(contender, process, slack, session)
        except Exception as error:
            error.add_note(f"The bot's log ends with:\n{log_path.read_text()[-2000:]}")
            raise


@asynccontextmanager
async def _serving(routes: list[web.RouteDef]) -> AsyncIterator[str]:
    app = web.Application()
    app.add_routes(routes)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


async def _ready(process: psutil.Popen, session: ClientSession) -> None:
    while process.poll() is None:
        with suppress(ClientError):
            async with session.get("/readyz"):
                return
        await asyncio.sleep(0.05)
    raise RuntimeError("The bot ended by itself")


def _stop(process: psutil.Popen) -> None:
    if process.poll() is None:
        processes.kill(process)
