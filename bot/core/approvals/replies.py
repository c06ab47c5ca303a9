"""What words typed in a thread do while a prompt is open. They answer only a question that the person has seen."""

from threadesk.bot.core.approvals import decisions, prompts
from threadesk.bot.core.runs import limits
from threadesk.bot.model.content import Answer
from threadesk.bot.model.errors import InvalidAnswer, Refusal
from threadesk.bot.model.events import Prompted
from threadesk.bot.model.records import Prompt, QueuedReply, Run
from threadesk.bot.model.requests import Request
from threadesk.bot.model.secrets import asks_for_secret
from threadesk.bot.store.unit_of_work import UnitOfWork


def choice_named(prompt: Prompt, text: str) -> str | None:
    return next((choice for choice in prompt.content.choices if choice.casefold() == text.casefold()), None)


async def receive(unit: UnitOfWork, run: Run, prompt: Prompt, reply: QueuedReply) -> None:
    """Takes the requester's message to a run that waits for the prompt."""
    if asks_for_secret(prompt.content):  # never kept, since it may be the secret
        _turn_down(unit, run, Refusal("secret_in_thread"))
    elif prompt.shown_at is None:
        # The card may be on screen already. Which came first is known once its console has reported it.
        await limits.check_queue(unit, run)
        unit.enqueue(run, reply)
    else:
        await _place(unit, run, prompt, reply)


async def note_shown(unit: UnitOfWork, run: Run, prompt: Prompt, moment: float) -> None:
    """Notes when a prompt first appeared, and places the messages that came while that was unknown."""
    unit.update(prompt, shown_at=moment)
    for reply in await unit.queued_replies(run.id):
        if reply.at >= prompt.opened and prompt.state == "open":
            unit.dequeue(reply)
            await _place(unit, run, prompt, reply)


async def use_early_words(unit: UnitOfWork, run: Run, prompt: Prompt, seen: str) -> None:
    early = prompt.typed_early
    if early is None or seen != prompt.early_words_hash:
        raise Refusal("content_changed")
    unit.update(prompt, typed_early=None)
    await _answer_question(unit, run, prompt, early)


async def _place(unit: UnitOfWork, run: Run, prompt: Prompt, reply: QueuedReply) -> None:
    typed_at = reply.request.typed_at
    is_early = typed_at is not None and typed_at <= (prompt.shown_at or 0)
    if not is_early:
        await _answer(unit, run, prompt, reply.request)
    elif prompt.content.kind == "question":
        prompts.keep_early_words(unit, prompt, reply.request)
        unit.append(run, Prompted(prompt.id, prompt.hash, again=True))
        unit.notice(run, "typed_early")
    else:
        unit.enqueue(run, reply)
        unit.notice(run, "queued", once="queued:working")


async def _answer(unit: UnitOfWork, run: Run, prompt: Prompt, request: Request) -> None:
    choice = choice_named(prompt, request.text)
    try:
        if prompt.content.kind == "question":
            await _answer_question(unit, run, prompt, request)
        elif choice:
            await decisions.decide(unit, run, prompt, request.user, Answer(text=choice))
        else:
            _turn_down(unit, run, Refusal("use_the_buttons"))
    except InvalidAnswer as error:
        _turn_down(unit, run, error)


def _turn_down(unit: UnitOfWork, run: Run, refusal: Refusal) -> None:
    """Says why a message is not used. Where it stands in no thread, its writer gets it back by a refusal."""
    if unit.is_shown_at_once(run):
        raise refusal
    unit.tell_refusal(run, refusal)


async def _answer_question(unit: UnitOfWork, run: Run, prompt: Prompt, request: Request) -> None:
    text = request.text if choice_named(prompt, request.text) else request.as_answer
    await decisions.decide(unit, run, prompt, request.user, Answer(text=text), reply=request)
