"""Stop words, which hold for all that was typed before them, in whatever order the messages arrive."""

from threadesk.bot.model.requests import Request
from threadesk.bot.store.unit_of_work import UnitOfWork


async def was_stopped(unit: UnitOfWork, thread_id: str, request: Request) -> bool:
    """Whether its sender typed a stop after this message, which that stop then overtook."""
    if request.typed_at is None:
        return False
    stopped_at = await unit.latest_stop(thread_id, request.user)
    return stopped_at is not None and request.typed_at < stopped_at
