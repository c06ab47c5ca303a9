"""Decides a prompt, once."""

from threadesk.adapters.a2a.dialects import problems
from threadesk.adapters.a2a.reading import fenced
from threadesk.bot.core.approvals import prompts
from threadesk.bot.core.runs import lifecycle
from threadesk.bot.model.answers import default_entries
from threadesk.bot.model.content import Answer, PromptContent
from threadesk.bot.model.deciders import needs_sign_off
from threadesk.bot.model.errors import InvalidAnswer, Refusal
from threadesk.bot.model.events import Decided
from threadesk.bot.model.records import SIGN_OFF, Prompt, Run
from threadesk.bot.model.requests import Request
from threadesk.bot.store.unit_of_work import UnitOfWork
from threadesk.config.catalogue import say


def check_open(prompt: Prompt, now: float) -> None:
    if prompt.state in ("decided", "taken", "referred", "unknown") and prompt.decided_by:
        raise Refusal("already_decided", user=prompt.decided_by)
    if prompt.state not in ("open", "expired"):
        raise Refusal("already_ended")
    if prompt.state == "expired" or now >= prompt.deadline:
        raise Refusal("too_late")


async def decide(
    unit: UnitOfWork,
    run: Run,
    prompt: Prompt,
    user: str,
    answer: Answer,
    *,
    seen: str | None = None,
    reply: Request | None = None,
) -> None:
    """Takes the decision of someone who is known to be allowed.

    `seen` is the `Prompt.terms` that they had before them, and `reply` the message that gave the answer.
    """
    check_open(prompt, unit.now)
    if seen is not None and not _is_current(prompt, answer, seen):
        raise Refusal("content_changed")
    is_signature = prompt.is_approval and bool(answer.approved)
    signers = prompt.signers
    if is_signature:
        answer, signers = _sign(prompt, answer, user)
    wrong = problems(prompt.content, answer, run.language)
    if wrong:
        raise InvalidAnswer(wrong)
    final = not is_signature or len(signers) >= unit.policy(run).approvals
    if not await unit.decide(prompt, user, answer, signers, final=final):
        raise Refusal("content_changed")
    if reply and reply.files:
        unit.update(prompt, reply=reply)
    unit.append(run, _decided(prompt, user, answer, final=final))
    if final:
        await _carry_out(unit, run, prompt, answer)


async def conclude(unit: UnitOfWork, run: Run, prompt: Prompt) -> None:
    """Makes the latest signature the final one, now that the policy asks for no more."""
    user = prompt.signers[-1]
    answer = prompt.answer
    if answer and await unit.decide(prompt, user, answer, prompt.signers, final=True):
        unit.append(run, _decided(prompt, user, answer, final=True))
        await _carry_out(unit, run, prompt, answer)


def _decided(prompt: Prompt, user: str, answer: Answer, *, final: bool) -> Decided:
    calls = [call.model_dump() for call in answer.calls]
    return Decided(prompt.id, user, prompt.hash, final, answer.text, answer.approved, answer.values, calls)


def _is_current(prompt: Prompt, answer: Answer, seen: str) -> bool:
    """A rejection stands whatever another approver has edited meanwhile. An approval does not."""
    seen_content, _, _ = seen.partition("+")
    return seen == prompt.terms or (answer.approved is False and seen_content == prompt.hash)


def _sign(prompt: Prompt, answer: Answer, user: str) -> tuple[Answer, tuple[str, ...]]:
    """Returns what is being approved, and everyone who has now approved just that."""
    own = answer.model_copy(update={"values": default_entries(prompt.content) | answer.values})
    if not (prompt.signers and prompt.answer):
        return own, (user,)
    if (own.calls or own.text) and own != prompt.answer:
        return own, (user,)  # the others signed something else
    if user in prompt.signers:
        raise Refusal("already_signed")
    if answer.values and own.values != prompt.answer.values:
        raise Refusal("content_changed")
    return prompt.answer, (*prompt.signers, user)


async def _carry_out(unit: UnitOfWork, run: Run, prompt: Prompt, answer: Answer) -> None:
    """Sends a final decision on its way, unless it must first be signed off, or is a sign-off that was refused."""
    if run.is_from_caller:
        await _keep_for_caller(unit, run, prompt)
        return
    if needs_sign_off(unit.policy(run), prompt):
        lifecycle.close_prompt(unit, run, prompt, "referred")
        await prompts.put(unit, run, _sign_off(run, prompt, answer), prompt.pause, prompt.cursor)
        return
    question = await unit.prompt(prompt.content.signs_off)
    if question and not answer.approved:
        lifecycle.close_prompt(unit, run, prompt, "taken")
        await prompts.put(unit, run, question.content, question.pause, question.cursor)
        return
    lifecycle.resume(unit, run, delivery="owed")


async def _keep_for_caller(unit: UnitOfWork, run: Run, prompt: Prompt) -> None:
    """An approval waits to be collected, and may lapse. Any other decision holds at once."""
    if prompt.is_approved:
        caller = unit.config.caller(run.agent)
        unit.update(run, state="working", due=unit.now + (caller.collect_seconds if caller else 0))
        return
    lifecycle.close_prompt(unit, run, prompt, "taken")
    await lifecycle.end(unit, run, "rejected" if prompt.is_approval else "completed")


def _sign_off(run: Run, question: Prompt, answer: Answer) -> PromptContent:
    """The approval of an answer. The answer comes first, where no markup of the agent's can swallow it."""
    files = question.reply.files if question.reply else ()
    sections = (
        fenced("\n".join([answer.text, *(file.label for file in files)])),
        say("run.in_answer_to", run.language),
        question.content.work,
        question.content.text,
    )
    text = "\n\n".join(filter(None, sections))
    return PromptContent(dialect=SIGN_OFF, kind="approval", text=text, asked_by=run.requester, signs_off=question.id)
