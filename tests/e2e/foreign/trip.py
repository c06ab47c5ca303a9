"""One whole conversation through Slack, with a planner that runs on somebody else's SDK."""

import asyncio
import os
from pathlib import Path
from types import SimpleNamespace

from tests.support.conversation import Conversation
from tests.support.office import Office
from tests.support.paths import ROOT

HERE = Path(__file__).parent
TOOLS = ROOT / ".tools"


async def _line(process):
    return (await asyncio.wait_for(process.stdout.readline(), 30)).decode().strip()


async def whole_conversation(office, process):
    thread = await Conversation.begin(office.slack, "plan a trip")
    await thread.sees("Reading the map", 10)
    process.stdin.write(b"go on\n")
    await thread.sees("Which city?", 10)
    await thread.reply("부산")
    await thread.sees("Go to 부산 by train.", 10)
    await thread.reply("where was that?")
    await thread.sees("It was 부산.", 10)
    # In a channel of its own, since progress is left out of one that has just had several posts.
    booking = await Conversation.begin(office.slack, "book it")
    await booking.sees("Waiting for a seat", 10)
    await booking.press("Stop")
    await booking.sees("Stopped by @Requester", 10)
    assert await _line(process) == "cancelled"
    await office.idle()
    whole = "\n".join(thread.texts)
    assert [whole.count(words) for words in ("Which city?", "Go to", "It was")] == [1, 1, 1]


async def hold_conversation(slack, home, *command, script=whole_conversation, **env):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, env=os.environ | env)
    office = None
    try:
        url = await _line(process)
        assert url.startswith("http://127.0.0.1:"), "The planner did not start."
        office = Office(slack, SimpleNamespace(url=url), home)
        await office.start()
        await script(office, process)
    finally:
        if office:
            await office.stop()
        if process.returncode is None:
            process.kill()
        await process.wait()
