"""Prompts: put to a person, then decided once or left to expire."""

import hashlib
import secrets

from threadesk.adapters.a2a.dialects import problems
from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.adapters.a2a.reading import fenced
from threadesk.bot.core import runs, window
from threadesk.bot.core.change import Change
from threadesk.bot.core.records import LOCAL, SIGN_OFF, Ask, Request, Run
from threadesk.bot.core.refusal import Misfit, Refusal
from threadesk.config.catalogue import say


async def put(change: Change, run: Run, prompt: PromptContent, pause: str, cursor: str = "") -> None:
    """Opens a prompt, and makes the run wait for it."""
    policy = change.policy(run)
    private_text = change.secrets.masked(run, prompt.private_text)
    prompt = change.secrets.masked_prompt(run, prompt)
    ask = Ask(
        id=secrets.token_hex(8),
        run_id=run.id,
        pause=pause,
        prompt=prompt,
        hash=hashlib.sha256(prompt.model_dump_json().encode()).hexdigest(),
        opened=change.now,
        deadline=change.now + _window_seconds(change, run, prompt),
        cursor=cursor,
        shown_at=change.now if run.console == LOCAL else None,
        private_text=private_text,
    )
    await change.add(ask)
    signs_in = prompt.kind == "sign_in"
    due = window.next_due(policy, ask)
    await change.update(run, state="waiting", prompt_id=ask.id, due=due, awaits_sign_in=int(signs_in))
    await change.record(run, "prompt", prompt=ask.id, hash=ask.hash, asks=prompt.kind)
    needs_others = policy.approvers is not None or policy.approvals > 1
    if signs_in or (prompt.kind == "approval" and needs_others):
        change.drive(run)  # to watch the task, or to find out whether enough people can approve
    if prompt.kind == "question":
        for key, request in await change.queued(run.id):
            await change.dequeue(key)
            await keep_early(change, ask, request)


def _window_seconds(change: Change, run: Run, prompt: PromptContent) -> float:
    windows = change.config.windows
    seconds = windows.question_seconds
    if prompt.kind == "approval":
        seconds = change.policy(run).approval_seconds or windows.approval_seconds
    return min(seconds, prompt.answer_within or seconds)


async def put_again(change: Change, run: Run, ask: Ask) -> None:
    """Asks for a secret again. It lives only in memory, so a restart before it was sent loses it."""
    if run.state == "working":
        prompt = ask.prompt.model_copy(update={"private_text": ask.private_text})
        await runs.close(change, run, ask, "void")
        await change.notice(run, "secret_lost")
        await change.update(run, delivery="done")
        await put(change, run, prompt, ask.pause, ask.cursor)


async def keep_early(change: Change, ask: Ask, request: Request) -> None:
    """Keeps words that were typed before a question was shown, for its card to offer."""
    earlier = ask.typed_early
    if earlier:
        texts = dict.fromkeys(filter(None, (earlier.text, request.text)))
        request = Request(user=request.user, text="\n\n".join(texts), files=(*earlier.files, *request.files))
    await change.update(ask, typed_early=request)


async def reply(change: Change, run: Run, ask: Ask, request: Request) -> None:
    """Answers a question with a message."""
    text = request.text or ", ".join(file.name for file in request.files)
    await decide(change, run, ask, request.user, Answer(text=text), message=request if request.files else None)


def still_open(ask: Ask, now: float) -> None:
    if ask.state in ("decided", "taken", "referred", "unknown") and ask.decided_by:
        raise Refusal("already_decided", user=ask.decided_by)
    if ask.state not in ("open", "expired"):
        raise Refusal("already_ended")
    if ask.state == "expired" or now >= ask.deadline:
        raise Refusal("too_late")


async def decide(
    change: Change,
    run: Run,
    ask: Ask,
    user: str,
    answer: Answer,
    seen: str | None = None,
    message: Request | None = None,
) -> None:
    """Takes the decision of someone who is known to be allowed.

    `seen` is the `Ask.terms` that they had before them, and `message` the reply that gave the answer, if it has files.
    """
    still_open(ask, change.now)
    if seen is not None and not _is_current(ask, answer, seen):
        raise Refusal("content_changed")
    is_signature = ask.prompt.kind == "approval" and bool(answer.approved)
    signers = ask.signers
    if is_signature:
        answer, signers = _sign(ask, answer, user)
    wrong = problems(ask.prompt, answer, run.language)
    if wrong:
        raise Misfit(wrong)
    final = not is_signature or len(signers) >= change.policy(run).approvals
    won = await change.sql.run(
        "UPDATE prompts SET state = ?, signers = ?, answer = ?, decided_by = ?, decided_at = ?"
        " WHERE id = ? AND state = 'open' AND deadline > ? AND hash = ? AND signers = ?",
        *("decided" if final else "open", " ".join(signers), answer.model_dump_json(), user, change.now),
        *(ask.id, change.now, ask.hash, " ".join(ask.signers)),
    )
    if not won:
        raise Refusal("content_changed")
    if message:
        await change.update(ask, reply=message)
    await change.record(run, "decision", prompt=ask.id, user=user, hash=ask.hash, final=final, **answer.model_dump())
    if final:
        await _carry_out(change, run, ask, answer)


def _is_current(ask: Ask, answer: Answer, seen: str) -> bool:
    """A rejection stands whatever another approver has edited meanwhile. An approval does not."""
    return seen == ask.terms or (answer.approved is False and seen.partition("+")[0] == ask.hash)


def _sign(ask: Ask, answer: Answer, user: str) -> tuple[Answer, tuple[str, ...]]:
    """Returns what is being approved, and everyone who has now approved just that."""
    if not (ask.signers and ask.answer):
        return answer, (user,)
    if (answer.calls or answer.text) and answer != ask.answer:
        return answer, (user,)  # the others signed something else
    if user in ask.signers:
        raise Refusal("already_signed")
    if answer.values not in ({}, ask.answer.values):
        raise Refusal("content_changed")
    return ask.answer, (*ask.signers, user)


async def _carry_out(change: Change, run: Run, ask: Ask, answer: Answer) -> None:
    """Sends a final decision on its way, unless it must first be signed off, or is a sign-off that was refused."""
    policy = change.policy(run)
    if ask.prompt.may_be_approval and policy.approvers is not None and policy.sign_off_answers:
        await runs.close(change, run, ask, "referred")
        await put(change, run, _sign_off(run, ask, answer), ask.pause, ask.cursor)
        return
    question = await change.ask(ask.prompt.signs_off)
    if question and not answer.approved:
        await runs.close(change, run, ask, "taken")
        await put(change, run, question.prompt, question.pause, question.cursor)
        return
    await runs.resume(change, run, delivery="owed")


def _sign_off(run: Run, question: Ask, answer: Answer) -> PromptContent:
    """The approval of an answer. The answer comes first, where no markup of the agent's can swallow it."""
    files = [f"📎 {file.name} ({file.size:,} B)" for file in (question.reply.files if question.reply else ())]
    sections = (
        fenced("\n".join([answer.text, *files])),
        say("run.in_answer_to", run.language),
        question.prompt.work,
        question.prompt.text,
    )
    return PromptContent(
        dialect=SIGN_OFF, kind="approval", text="\n\n".join(filter(None, sections)), signs_off=question.id
    )
