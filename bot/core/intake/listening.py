"""Whether a message in a thread is for the bot."""

from threadesk.bot.core.approvals import replies
from threadesk.bot.model.deciders import deciders
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.records import Conversation, Prompt, Thread
from threadesk.bot.model.requests import Audience, Request
from threadesk.bot.model.secrets import asks_for_secret
from threadesk.bot.store.unit_of_work import UnitOfWork


class Hint(Refusal):
    """A message was not taken as one for the bot. Its writer is told why, once in each thread."""

    def __init__(self, say: str, thread_id: str, **values: object) -> None:
        super().__init__(say, **values)
        self.once = f"hint:{say}:{thread_id}"


class CompanyUnknown(Exception):
    """The console must first find out whether other people talk in the thread."""


async def note_speaker(unit: UnitOfWork, conversation: Conversation, user: str) -> None:
    """Notes that a thread has company, when a person writes where someone else has made a request."""
    thread = conversation.thread
    if thread is None or thread.company == "others" or conversation.run:
        return
    if await unit.has_runs_of_others(thread.id, user):
        unit.update(thread, company="others")


async def is_for_the_bot(
    unit: UnitOfWork, conversation: Conversation, request: Request, audience: Audience, *, is_command: bool
) -> bool:
    """Raises a Refusal where the writer may well believe otherwise."""
    prompt = conversation.prompt
    thread = conversation.thread
    if audience in ("aside", "others") and prompt and prompt.content.kind == "question":
        raise Refusal("addressed_to_someone")
    if audience != "thread":
        return audience != "others"
    if thread is None:
        return False
    if conversation.run and (is_command or thread.company == "none"):
        return True
    if prompt and _is_reply_to(prompt, request):
        return True
    if conversation.run and thread.company == "unknown":
        raise CompanyUnknown
    await _check_is_not_anothers_question(unit, thread, request.user)
    if conversation.run:
        raise Hint("listening.needs_mention", thread.id)
    return False


def _is_reply_to(prompt: Prompt, request: Request) -> bool:
    """A reply that may be a secret counts too, since its writer must be warned."""
    if prompt.content.kind == "question" or asks_for_secret(prompt.content):
        return True
    return replies.choice_named(prompt, request.text) is not None


async def _check_is_not_anothers_question(unit: UnitOfWork, thread: Thread, user: str) -> None:
    for run in await unit.waiting_runs_in(thread.id):
        prompt = await unit.prompt(run.prompt_id)
        if run.requester != user and prompt and not prompt.is_approval:
            raise Hint("listening.not_your_question", thread.id, user=deciders(unit.policy(run), run, prompt))
