"""What words typed in a thread do while a prompt is open. They answer only a question that the person has seen."""

import re

from threadesk.adapters.a2a.prompt import Answer
from threadesk.bot.core import limits, prompts
from threadesk.bot.core.change import Change
from threadesk.bot.core.records import Ask, Request, Run
from threadesk.bot.core.refusal import Misfit
from threadesk.config.bot import BotConfig

# A name and then more words on its line. A decorator or a package's name has no space after it.
_ADDRESSED = re.compile(
    r"(?:(?:hey|hi|hello|cc|fyi|ping|ask|저기요?|참조)[\s,:]+)?@([\w.-]+)[,:]?[^\S\n]+\S", re.IGNORECASE
)


def addresses_someone(text: str, config: BotConfig) -> bool:
    """Whether plain text begins by speaking to a person, as in "@lead is this safe?". An agent's name is none."""
    found = _ADDRESSED.match(text)
    return bool(found and all(agent.name.casefold() != found[1].casefold() for agent in config.agents))


def choice_named(ask: Ask, text: str) -> str | None:
    return next((choice for choice in ask.prompt.choices if choice.casefold() == text.casefold()), None)


async def receive(change: Change, key: str, run: Run, ask: Ask, request: Request) -> None:
    """Takes the requester's message to a run that waits for `ask`."""
    if ask.prompt.kind in ("secret", "sign_in"):  # never kept, since it may be the secret
        await change.notice(run, "secret_in_thread")
    elif ask.shown_at is None:
        # The card may be on screen already. Which came first is known once its console has reported it.
        await limits.check_queue(change, run)
        await change.queue(key, run, request)
    else:
        await _place(change, key, run, ask, request)


async def shown(change: Change, run: Run, ask: Ask, moment: float) -> None:
    """Notes when a prompt first appeared, and places the messages that came while that was unknown."""
    await change.update(ask, shown_at=moment)
    for key, request in await change.queued(run.id, since=ask.opened):
        latest = await change.ask(ask.id)
        if latest and latest.state == "open":
            await change.dequeue(key)
            await _place(change, key, run, latest, request)


async def _place(change: Change, key: str, run: Run, ask: Ask, request: Request) -> None:
    is_early = request.typed_at is not None and request.typed_at <= (ask.shown_at or 0)
    if not is_early:
        await _answer(change, run, ask, request)
    elif ask.prompt.kind == "question":
        await prompts.keep_early(change, ask, request)
        await change.record(run, "prompt", prompt=ask.id, hash=ask.hash, again=True)
        await change.notice(run, "typed_early")
    else:
        await change.queue(key, run, request)
        await change.notice(run, "queued", once="queued:working")


async def _answer(change: Change, run: Run, ask: Ask, request: Request) -> None:
    choice = choice_named(ask, request.text)
    try:
        if ask.prompt.kind == "question":
            await prompts.reply(change, run, ask, request)
        elif choice:
            await prompts.decide(change, run, ask, request.user, Answer(text=choice))
        else:
            await change.notice(run, "use_the_buttons")
    except Misfit as misfit:
        await change.refusal(run, misfit)
