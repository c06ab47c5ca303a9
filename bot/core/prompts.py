"""Prompts: put to a person, then decided once or left to expire."""

import hashlib
import secrets

from threadesk.adapters.a2a.dialects import problems
from threadesk.adapters.a2a.prompt import Answer, Prompt
from threadesk.bot.core import runs, window
from threadesk.bot.core.change import Change
from threadesk.bot.core.records import Ask, Request, Run
from threadesk.bot.core.refusal import Misfit, Refusal


async def put(change: Change, run: Run, prompt: Prompt, pause: str, cursor: str = "") -> None:
    windows, policy = change.config.windows, change.policy(run)
    seconds = (
        policy.approval_seconds or windows.approval_seconds if prompt.kind == "approval" else windows.question_seconds
    )
    prompt = change.secrets.masked_prompt(run, prompt)
    digest = hashlib.sha256(prompt.model_dump_json().encode()).hexdigest()
    ask = Ask(secrets.token_hex(8), run.id, pause, prompt, digest, change.now, change.now + seconds, cursor)
    await change.add(ask)
    await change.update(run, state="waiting", prompt_id=ask.id, due=window.next_due(policy, ask))
    await change.record(run, "prompt", prompt=ask.id, hash=digest, asks=prompt.kind)
    if prompt.kind == "approval" and (policy.approvers is not None or policy.approvals > 1):
        change.drive(run)  # to find out whether enough people can approve
    if prompt.kind == "question":
        await _answer_from_queue(change, run, ask)


async def put_again(change: Change, run: Run, ask: Ask) -> None:
    """A secret lives only in memory, so a restart before it was sent loses it."""
    if run.state == "working":
        await runs.close(change, run, ask, "void")
        await change.notice(run, "secret_lost")
        await change.update(run, delivery="done")
        await put(change, run, ask.prompt, ask.pause, ask.cursor)


async def _answer_from_queue(change: Change, run: Run, ask: Ask) -> None:
    """A reply typed ahead answers a question in words, unless it only repeats an answer already given."""
    for key, request in await change.queued(run.id):
        await change.dequeue(key)
        if any(earlier.answer == Answer(text=request.text) for earlier in await change.asks_of(run.id)):
            await change.notice(run, "repeat_not_used")
        elif await reply(change, run, ask, request):
            return


async def reply(change: Change, run: Run, ask: Ask, request: Request) -> bool:
    """Answers a question with a message, or says in the thread why that does not fit."""
    text = request.text or ", ".join(file.name for file in request.files)
    try:
        await decide(change, run, ask, request.user, Answer(text=text))
    except Misfit as misfit:
        await change.refusal(run, misfit)
        return False
    if request.files:
        await change.update(ask, reply=request)
    return True


def still_open(ask: Ask, now: float) -> None:
    if ask.state in ("decided", "taken"):
        raise Refusal("already_decided", user=ask.decided_by)
    if ask.state == "void":
        raise Refusal("already_ended")
    if ask.state == "expired" or now >= ask.deadline:
        raise Refusal("too_late")


async def decide(change: Change, run: Run, ask: Ask, user: str, answer: Answer, seen: str | None = None) -> None:
    """`user` is known to be allowed. `seen` is the hash of the content that they had before them."""
    still_open(ask, change.now)
    signing = ask.prompt.kind == "approval" and answer.approved
    if signing and ask.signers and ask.answer:
        if user in ask.signers:
            raise Refusal("already_signed")
        if answer.values not in ({}, ask.answer.values):
            raise Refusal("content_changed")
        answer = ask.answer  # all sign the values that the first gave, which the card shows
    if wrong := problems(ask.prompt, answer, run.language):
        raise Misfit(wrong)
    signers = (*ask.signers, user) if signing else ask.signers
    final = not signing or len(signers) >= change.policy(run).approvals
    won = await change.sql.run(
        "UPDATE prompts SET state = ?, signers = ?, answer = ?, decided_by = ?, decided_at = ?"
        " WHERE id = ? AND state = 'open' AND deadline > ? AND hash = ? AND signers = ?",
        *("decided" if final else "open", " ".join(signers), answer.model_dump_json(), user, change.now),
        *(ask.id, change.now, ask.hash if seen is None else seen, " ".join(ask.signers)),
    )
    if not won:
        raise Refusal("content_changed")
    await change.record(run, "decision", prompt=ask.id, user=user, hash=ask.hash, final=final, **answer.model_dump())
    if final:
        await runs.resume(change, run, delivery="owed")
