"""Puts a prompt to a person."""

import secrets

from threadesk.bot.core.approvals import deadlines, replay
from threadesk.bot.core.runs import lifecycle
from threadesk.bot.model.content import PromptContent
from threadesk.bot.model.events import Prompted
from threadesk.bot.model.records import Prompt, Run, digest_of
from threadesk.bot.model.requests import Request
from threadesk.bot.store.unit_of_work import UnitOfWork


async def put(unit: UnitOfWork, run: Run, content: PromptContent, pause: str, cursor: str = "") -> None:
    """Opens a prompt, and makes the run wait for it, unless the run that this one repeats has its answer."""
    policy = unit.policy(run)
    masked = unit.secrets.masked_content(run, content)
    prompt = Prompt(
        id=secrets.token_hex(8),
        run_id=run.id,
        pause=pause,
        content=masked,
        hash=digest_of(masked),
        opened=unit.now,
        deadline=unit.now + _window_seconds(unit, run, content),
        cursor=cursor,
        shown_at=unit.now if unit.is_shown_at_once(run) else None,
        private_text=unit.secrets.masked(run, content.private_text),
    )
    is_sign_in = content.kind == "sign_in"
    due = deadlines.next_due(policy, prompt)
    unit.add(prompt)
    unit.update(run, state="waiting", prompt_id=prompt.id, due=due, awaits_sign_in=is_sign_in)
    unit.append(run, Prompted(prompt.id, prompt.hash, content.kind))
    await replay.meet(unit, run, prompt)
    if prompt.state != "open":
        return
    needs_others = policy.approvers is not None or policy.approvals > 1
    if is_sign_in or (prompt.is_approval and needs_others):
        unit.drive(run)  # to watch the task, or to find out whether enough people can approve
    if content.kind == "question":
        for reply in await unit.queued_replies(run.id):
            unit.dequeue(reply)
            keep_early_words(unit, prompt, reply.request)


async def ask_for_secret_again(unit: UnitOfWork, run: Run, prompt: Prompt) -> None:
    """Puts a prompt again whose secret was lost. It lives only in memory, so a restart before it was sent loses it."""
    if run.state != "working":
        return
    content = prompt.content.model_copy(update={"private_text": prompt.private_text})
    lifecycle.close_prompt(unit, run, prompt, "void")
    unit.notice(run, "secret_lost")
    unit.update(run, delivery="done")
    await put(unit, run, content, prompt.pause, prompt.cursor)


def keep_early_words(unit: UnitOfWork, prompt: Prompt, request: Request) -> None:
    """Keeps words that were typed before a question was shown, for its card to offer."""
    earlier = prompt.typed_early
    if earlier:
        texts = dict.fromkeys(filter(None, (earlier.text, request.text)))
        quotations = dict.fromkeys(filter(None, (earlier.quoted, request.quoted)))
        request = Request(
            user=request.user,
            text="\n\n".join(texts),
            quoted="\n\n".join(quotations),
            files=(*earlier.files, *request.files),
        )
    unit.update(prompt, typed_early=request)


def _window_seconds(unit: UnitOfWork, run: Run, content: PromptContent) -> float:
    windows = unit.config.windows
    seconds = windows.question_seconds
    if content.kind == "approval":
        seconds = unit.policy(run).approval_seconds or windows.approval_seconds
    return min(seconds, content.answer_within or seconds)
