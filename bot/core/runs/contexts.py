"""Keeps a thread usable after a pause that was never answered.

Some frameworks refuse every later message in such a context, and LangGraph's server takes the next one as the
answer. So the context is given up, and the thread's next request starts a new one.
"""

from threadesk.bot.model.records import Run
from threadesk.bot.store.unit_of_work import UnitOfWork


def abandon(unit: UnitOfWork, run: Run) -> None:
    if run.context_id is not None:
        unit.forget_context(run)
        unit.notice(run, "context_abandoned", once="context_abandoned", agent=run.agent)


async def abandon_if_blocked(unit: UnitOfWork, run: Run) -> None:
    """Gives up the context of a run that ends without a result, if its latest prompt may still stand with the agent."""
    prompt = await unit.prompt(run.prompt_id)
    if prompt and prompt.content.blocks_context:
        abandon(unit, run)
