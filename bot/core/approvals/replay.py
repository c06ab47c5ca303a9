"""Brings a person's answers and change requests from a run that expired or failed to the run that repeats it.

An answer is given again only to a prompt that asks the very same thing. An approval never is, and neither is an answer
that may have been one. The thread is told of each answer that was given again, and of each that was not.
"""

from threadesk.adapters.a2a.dialects import problems
from threadesk.adapters.a2a.reading import fenced
from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.runs import lifecycle
from threadesk.bot.model.answers import answer_text
from threadesk.bot.model.content import Answer, PromptContent
from threadesk.bot.model.events import Decided
from threadesk.bot.model.records import GATE, SIGN_OFF, Prompt, Run
from threadesk.bot.model.requests import Request
from threadesk.bot.model.secrets import asks_for_secret
from threadesk.bot.store.unit_of_work import UnitOfWork


async def answered_prompts(unit: UnitOfWork, run: Run) -> tuple[str, ...]:
    """The ids of the prompts that a repeat of the run may meet again, in order."""
    prompts = await unit.prompts_of(run.id)
    refused = {prompt.content.signs_off for prompt in prompts if prompt.answer and not prompt.is_approved}
    answered = []
    for prompt in prompts:
        # The last answer may have been on its way when the run failed. An earlier one that is void was asked for anew.
        counts = prompt.state in ("taken", "referred", "unknown") or (prompt.state == "void" and prompt is prompts[-1])
        if counts and prompt.answer and prompt.id not in refused and _takes_part(prompt.content):
            answered.append(prompt.id)
    return (*answered, *run.request.replay)


async def has_words(unit: UnitOfWork, prompt_ids: tuple[str, ...]) -> bool:
    """Whether any of the prompts got an answer or a change request, and not just a yes or a no."""
    return any(_words(prompt) for prompt in await _load(unit, prompt_ids))


async def meet(unit: UnitOfWork, run: Run, prompt: Prompt) -> None:
    """Applies the earlier answers to a prompt that was just put. It may be decided afterwards."""
    if not run.request.replay or not _takes_part(prompt.content):
        return
    remaining = await _load(unit, run.request.replay)
    asked = _what_is_asked(prompt.content)
    position = next((at for at, each in enumerate(remaining) if _what_is_asked(each.content) == asked), None)
    if position is None:
        _keep(unit, run, [])
        _tell_unsent(unit, run, remaining)
        _offer(unit, prompt, remaining)
        return
    _keep(unit, run, remaining[position + 1 :])
    _tell_unsent(unit, run, remaining[:position])
    await _meet_again(unit, run, prompt, remaining[position])


async def _meet_again(unit: UnitOfWork, run: Run, prompt: Prompt, earlier: Prompt) -> None:
    answer = earlier.answer or Answer()
    if earlier.is_approved:
        if earlier.state != "void":
            unit.notice(run, "replay.approved_before", user=earlier.signers)
    elif prompt.content.may_be_approval:
        _offer(unit, prompt, [earlier])
    elif problems(prompt.content, answer):
        _tell_unsent(unit, run, [earlier])
    elif _words(earlier):
        await _give_again(unit, run, prompt, earlier, answer)


async def _give_again(unit: UnitOfWork, run: Run, prompt: Prompt, earlier: Prompt, answer: Answer) -> None:
    user = earlier.decided_by or run.requester
    if not await unit.decide(prompt, user, answer, (), final=True):
        return
    unit.update(prompt, reply=earlier.reply)
    if earlier.reply:
        unit.move_files(earlier.reply, run)
    say = "replay.changes_sent" if prompt.is_approval else "replay.answer_sent"
    unit.notice(run, say, text=fenced(_words(earlier)), user=user)
    decided = Decided(prompt.id, user, prompt.hash, True, answer.text, answer.approved, answer.values, [], earlier.id)
    unit.append(run, decided)
    lifecycle.resume(unit, run, delivery="owed")


def _offer(unit: UnitOfWork, prompt: Prompt, earlier: list[Prompt]) -> None:
    """Puts the first earlier answer in words on a question's card, where one press sends it."""
    question = next((each for each in earlier if each.content.kind == "question"), None)
    if prompt.content.kind == "question" and question and question.decided_by:
        words = question.reply or Request(user=question.decided_by, text=_words(question))
        unit.update(prompt, typed_early=words)


def _tell_unsent(unit: UnitOfWork, run: Run, earlier: list[Prompt]) -> None:
    for prompt in earlier:
        words = _words(prompt)
        if words:
            unit.notice(run, "replay.not_sent", text=fenced(words), user=prompt.decided_by)


def _keep(unit: UnitOfWork, run: Run, remaining: list[Prompt]) -> None:
    replay = tuple(prompt.id for prompt in remaining)
    unit.update(run, request=run.request.model_copy(update={"replay": replay}))


async def _load(unit: UnitOfWork, prompt_ids: tuple[str, ...]) -> list[Prompt]:
    """Retention may have removed some."""
    found = [await unit.prompt(prompt_id) for prompt_id in prompt_ids]
    return [prompt for prompt in found if prompt]


def _takes_part(content: PromptContent) -> bool:
    """Threadesk's own approvals, and all that holds a secret, are simply asked again."""
    return content.dialect not in (GATE, SIGN_OFF) and not asks_for_secret(content)


def _words(prompt: Prompt) -> str:
    """The answer or the change request that a prompt got. Empty for an approval, and for a rejection."""
    if prompt.answer is None or prompt.is_approved or prompt.content.calls:
        return ""
    return answer_text(prompt.content, prompt.answer)


def _what_is_asked(content: PromptContent) -> Json:
    """A prompt without what differs from task to task: ids, its time limit and the order of its fields."""
    calls = tuple(call.model_copy(update={"id": ""}) for call in content.calls)
    fields = tuple(sorted(content.fields, key=lambda field: field.name))
    comparable = content.model_copy(update={"calls": calls, "fields": fields})
    return comparable.model_dump(mode="json", exclude={"ref", "answer_within", "work_digest"})
