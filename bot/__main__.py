"""The bot's process: `python -m threadesk.bot [HOST | --no-slack]`."""

import asyncio
import gc
import sys

from threadesk.adapters.runtime import process


async def main(host: str = "127.0.0.1") -> None:
    from threadesk.bot.service import serving

    is_service = host != "--no-slack"  # a terminal's bot is short-lived, and somebody waits for its start
    async with serving(host if is_service else None, migrates_apart=is_service) as bot:
        process.finish_startup()
        try:
            await asyncio.Event().wait()
        finally:
            await bot.engine.drain()


if __name__ == "__main__":
    gc.disable()  # imports make many objects and little garbage; `finish_startup` turns it back on
    process.run(main(*sys.argv[1:]), "bot")
