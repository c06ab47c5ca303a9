"""Answers the reviewer's rejection: with a repair, other tests, a question to the person, or by giving up."""

from functools import partial

from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.code.work import Draft
from threadesk.agents.host import Assignment
from threadesk.agents.review import Verdict
from threadesk.agents.worker import disputes, model, rule, wording
from threadesk.agents.worker.changes import amend
from threadesk.agents.worker.conversation import doubts, intent, messages
from threadesk.agents.worker.conversation.reading import off_loop_if_large, read_message
from threadesk.agents.worker.state import WorkerState, current_draft, finish, give_up, go_on, reply, with_pending
from threadesk.config.catalogue import say


async def rework(state: WorkerState, job: Assignment, max_reworks: int, max_questions: int) -> Json:
    """The next draft for review, or the end of the task."""
    rejected = current_draft(state)
    verdict = rejected.verdict
    assert verdict
    if not verdict.faults and not _lacks_example(verdict):
        return finish(state, job, rejected, wording.could_not_check(verdict, job.language))
    reworks = state.get("reworks", 0) + 1
    capped = reworks > max_reworks

    # Settling a dispute is outside the cap. It ends: each one leaves fewer tests or uses the second opinion.
    failing = disputes.failing(rejected) if job.brain != "rule" else set()
    doubts_tests = bool(failing) and (capped or failing <= set(rejected.disputed))
    if doubts_tests:
        settled = await disputes.settle(job, f"{_key(state)}-tests", rejected)
        if settled:
            return go_on(settled)
    failed = {finding.check for finding in verdict.faults}
    # No example can help while the code has a fault that only its author can fix.
    lacks_example = failed <= {*rule.MECHANICAL, "execution"} and _lacks_example(verdict)
    # Asking for an example is outside the cap, since only the person can keep it going.
    if capped and not (lacks_example and not failed):
        return finish(state, job, rejected, say("worker.cap_reached", job.language, cap=max_reworks))

    draft = await off_loop_if_large(len(rejected.code), partial(rule.repair, rejected, verdict, job.language))
    repaired = draft.code != rejected.code
    if lacks_example:
        counted = {"reworks": reworks} if failed else {}
        return await _ask_for_example(state, job, draft, max_questions) | counted
    rules_suffice = repaired and failed <= rule.MECHANICAL
    if job.brain != "rule" and not rules_suffice:
        draft = draft.model_copy(update={"disputed": tuple(sorted({*draft.disputed, *failing}))})
        return await _fix_with_model(state, job, draft, verdict, reworks, may_doubt_tests=not doubts_tests)
    if not repaired:
        entry = "worker.recipe_differs" if draft.recipe else "worker.cannot_repair"
        return give_up(state, job, draft, say(entry, job.language))
    return go_on(draft, reworks=reworks)


def _lacks_example(verdict: Verdict) -> bool:
    """Whether an example is what the review needs next. Code that fails one needs fixing first."""
    fails = any(finding.check == "execution" for finding in verdict.faults)
    if verdict.missing:
        return False
    return verdict.untested or bool(verdict.unreadable) or (bool(verdict.uncalled) and not fails)


def _key(state: WorkerState) -> str:
    """Names this rework's model calls and messages, so that a recovered task does not repeat them."""
    return f"rework-{state['reviews']}"


async def _fix_with_model(
    state: WorkerState, job: Assignment, draft: Draft, verdict: Verdict, reworks: int, *, may_doubt_tests: bool
) -> Json:
    key = _key(state)
    try:
        draft = await model.fix(job, key, draft, verdict.text)
    except model.UnusableReply as problem:
        return give_up(state, job, draft, str(problem))
    if draft.code == current_draft(state).code:  # the model stands by the rejected code
        settled = await disputes.settle(job, f"{key}-tests", draft) if may_doubt_tests else None
        if settled:
            return go_on(settled)
        return give_up(state, job, draft, say("worker.model_stuck", job.language))
    if any(finding.check == "syntax" for finding in verdict.findings):  # there was no signature to write tests for
        draft = await disputes.with_tests(job, f"{key}-first-tests", draft)
    return go_on(draft, reworks=reworks)


async def _ask_for_example(state: WorkerState, job: Assignment, draft: Draft, max_questions: int) -> Json:
    language = job.language
    question = wording.example_question(draft, language)
    for asked in range(max_questions):
        key = f"example-{state['reviews']}-{asked}"
        answer = await job.question(key, question)
        if intent.wants_to_skip(answer):
            return reply(state, job, draft, say("worker.left_unreviewed", language, name=wording.main_function(draft)))
        request = await read_message(answer, draft.code)
        try:
            reduced, request = await messages.clarify(job, key, answer, request, draft, max_questions)
        except doubts.Unsettled as problem:
            return finish(state, job, with_pending(draft, answer), str(problem))
        size = len(answer) + messages.size(draft)
        amended, remark = await off_loop_if_large(size, partial(amend, reduced, request, language))
        if remark or reduced is not draft:
            await messages.name_lost_examples(job, key, draft, amended)
            return go_on(amended)
        question = say("worker.ask_again", language, name=wording.main_function(draft))
        if request.foreign:
            question = f"{wording.foreign(request.foreign, job)} {question}"
    return finish(state, job, draft, say("worker.no_example", language, name=wording.main_function(draft)))
