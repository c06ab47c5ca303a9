"""The bot's process: `python -m threadesk.bot [HOST | --no-slack]`."""

import asyncio
import gc
import sys

from threadesk.adapters import process
from threadesk.bot.service import serving


async def main(host: str = "127.0.0.1") -> None:
    async with serving(None if host == "--no-slack" else host) as desk:
        gc.freeze()
        gc.set_threshold(20000)
        try:
            await asyncio.Event().wait()
        finally:
            await desk.drain()


if __name__ == "__main__":
    process.run(main(*sys.argv[1:]), "bot")
