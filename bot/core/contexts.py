"""Keeps a thread usable after a pause that was never answered.

Some frameworks refuse every later message in such a context, and LangGraph's server takes the next one as the
answer. So the context is given up, and the thread's next request starts a new one.
"""

from threadesk.bot.core.change import Change
from threadesk.bot.core.records import Run


async def abandon(change: Change, run: Run) -> None:
    """Also takes the context from any request that waits to be sent in it."""
    if run.context_id is None:
        return
    await change.sql.run(
        "UPDATE runs SET context_id = NULL WHERE thread_id = ? AND context_id = ? AND (id = ? OR task_id IS NULL)",
        *(run.thread_id, run.context_id, run.id),
    )
    run.context_id = None
    await change.notice(run, "context_abandoned", once="context_abandoned", agent=run.agent)


async def abandon_if_blocked(change: Change, run: Run) -> None:
    """For a run that ends without a result: its latest prompt may still stand with the agent."""
    ask = await change.ask(run.prompt_id)
    if ask and ask.prompt.blocks_context:
        await abandon(change, run)
