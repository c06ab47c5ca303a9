"""Takes in one message of the person's: reads it, has its doubts settled, and names the examples that it ends."""

from dataclasses import replace
from functools import partial

from threadesk.agents.code.examples import as_read, identity
from threadesk.agents.code.request import CodeRequest
from threadesk.agents.code.work import Draft
from threadesk.agents.host import Assignment
from threadesk.agents.worker import edits, examples, wording
from threadesk.agents.worker.changes import submitted, without_dropped
from threadesk.agents.worker.conversation import doubts, intent
from threadesk.agents.worker.conversation.reading import off_loop_if_large
from threadesk.config.catalogue import Language, say


async def clarify(
    job: Assignment, key: str, text: str, request: CodeRequest, draft: Draft, max_tries: int
) -> tuple[Draft, CodeRequest]:
    """The draft less the examples that the message drops, and the request with no doubt left. May raise Unsettled."""
    draft, request = await off_loop_if_large(len(text) + size(draft), partial(_prepare, text, request, draft))
    if request.doubts:
        request = await doubts.Interview(job, key, request, draft.code, max_tries).run()
    return draft, request


def size(draft: Draft) -> int:
    """The characters that a change to the draft has to go through."""
    return len(draft.code) + len(draft.test_file) + sum(map(len, (*draft.examples, *draft.pending)))


def _prepare(text: str, request: CodeRequest, draft: Draft) -> tuple[Draft, CodeRequest]:
    draft, request = without_dropped(draft, text, request)
    if draft.renames and not request.code:
        present = tuple(edits.rename_in_text(example, draft.renames) for example in request.examples)
        request = replace(request, examples=present)
    return draft, doubts.find(text, request, submitted(draft))


async def answer_complaint(job: Assignment, text: str, request: CodeRequest, draft: Draft) -> str:
    """Explains where things stand, if the message only complains of a call that has its example, or asks why."""
    if not draft.code or request.code or request.test_file or not intent.complains(text):
        return ""
    return await off_loop_if_large(size(draft), partial(_explanation, text, request, draft, job.language))


def _explanation(text: str, request: CodeRequest, draft: Draft, language: Language) -> str:
    standing = examples.mentioned(text, submitted(draft))
    calls = {*map(identity, request.examples), *(identity(doubt.call) for doubt in request.doubts)}
    if not calls <= set(map(identity, standing)):
        return ""
    if draft.passed and doubts.find(text, request, standing).doubts:
        return ""  # the code meets the example, so it may be the example that they object to
    was_rejected = draft.verdict is not None and not draft.verdict.passed
    if standing or (was_rejected and intent.only_asks_why(text)):
        return wording.explanation(draft, standing, language)
    return ""


async def name_lost_examples(job: Assignment, key: str, before: Draft, after: Draft) -> None:
    """Tells the thread of each example that was replaced or dropped."""
    if before.examples:
        note = await off_loop_if_large(size(before) + size(after), partial(_lost, before, after, job.language))
        if note:
            await job.say(f"{key}-examples", note)


def _lost(before: Draft, after: Draft, language: Language) -> str:
    kept = {*after.examples, *submitted(after)}
    successors = {_call(example): example for example in submitted(after)}
    replaced = []
    dropped = []
    for typed, shown in zip(before.examples, submitted(before), strict=True):
        present = edits.rename_in_text(shown, after.renames)
        if typed in kept or present in kept:
            continue
        successor = successors.get(_call(present)) if _call(present) else None
        if successor is None:
            dropped.append(as_read(shown))
        elif examples.outcome(successor) != examples.outcome(present):
            replaced.append(say("worker.replaced_by", language, old=as_read(shown), new=as_read(successor)))
    groups = {"worker.examples_replaced": replaced, "worker.examples_dropped": dropped}
    return "\n\n".join(
        say(entry, language, examples=wording.listed(lines, language)) for entry, lines in groups.items() if lines
    )


def _call(example: str) -> str:
    return identity(example) or examples.call_on_variables(example)
