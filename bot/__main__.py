"""The bot's process: `python -m threadesk.bot [HOST | --no-slack]`."""

import asyncio
import gc
import sys

from threadesk.adapters.runtime import process


async def main(host: str = "127.0.0.1") -> None:
    from threadesk.bot.service import serving

    async with serving(None if host == "--no-slack" else host, migrates_apart=True) as bot:
        process.finish_startup()
        try:
            await asyncio.Event().wait()
        finally:
            await bot.engine.drain()


if __name__ == "__main__":
    gc.disable()  # imports make many objects and little garbage; `finish_startup` turns it back on
    process.run(main(*sys.argv[1:]), "bot")
