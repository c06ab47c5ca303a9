"""Words typed in a thread in which a caller's prompt is open."""

from threadesk.bot.core.approvals import access, replies
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.core.intake.listening import Hint
from threadesk.bot.core.runs import limits
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.records import Prompt, QueuedReply, Run
from threadesk.bot.model.requests import Audience, Place, Request


async def take_reply(
    dispatcher: Dispatcher, key: str, place: Place, request: Request, audience: Audience
) -> Run | None:
    """Gives a message to the caller's question that it answers. None when it answers none."""
    if audience not in ("bot", "thread"):
        return None
    for run, prompt in await _decidable_at(dispatcher, place, request.user):
        if prompt.content.kind == "question" or replies.choice_named(prompt, request.text):
            return await _answer(dispatcher, run, prompt, key, place, request)
        if audience == "thread" and run.parent_id is None:
            raise Hint("use_the_buttons", run.thread_id)
    return None


async def _decidable_at(dispatcher: Dispatcher, place: Place, user: str) -> list[tuple[Run, Prompt]]:
    queries = dispatcher.queries
    thread = await queries.thread_at(place)
    waiting = await queries.waiting_runs_in(thread.id) if thread else []
    found = []
    for run in waiting:
        prompt = await queries.prompt(run.prompt_id) if run.is_from_caller else None
        if prompt and await access.may_decide(dispatcher.directory, queries.policy(run), run, prompt, user):
            found.append((run, prompt))
    return found


async def _answer(
    dispatcher: Dispatcher, run: Run, prompt: Prompt, key: str, place: Place, request: Request
) -> Run | None:
    async with dispatcher.unit_of_work() as unit:
        if (await unit.lock_conversation(place, request.user)).prompt:
            return None  # their own run has asked something since
        run, prompt = await unit.lock_prompt(run, prompt)
        if prompt.state != "open" or not await unit.claim_input(key):
            return None
        if request.files or request.is_empty:
            raise Refusal("callers.words_only", agent=run.agent)
        limits.check_size(unit, request)
        await replies.receive(unit, run, prompt, QueuedReply(key, unit.now, request))
    return run
