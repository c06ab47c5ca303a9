"""Answers the reviewer's rejection: with a repair, other tests, a question to the person, or by giving up."""

from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.code.request import read
from threadesk.agents.code.work import Draft
from threadesk.agents.host import Assignment
from threadesk.agents.review import Verdict
from threadesk.agents.worker import disputes, model, rule, wording
from threadesk.agents.worker.changes import amend
from threadesk.agents.worker.state import WorkerState, current_draft, finish, give_up, go_on
from threadesk.config.catalogue import say


async def rework(state: WorkerState, job: Assignment, max_reworks: int, max_questions: int) -> Json:
    """The next draft for review, or the end of the task."""
    rejected = current_draft(state)
    verdict = rejected.verdict
    assert verdict
    reworks = state.get("reworks", 0) + 1
    capped = reworks > max_reworks

    # Settling a dispute is outside the cap. It ends: each one leaves fewer tests or uses the second opinion.
    failing = disputes.failing(rejected) if job.brain != "rule" else set()
    doubts_tests = bool(failing) and (capped or failing <= set(rejected.disputed))
    if doubts_tests:
        settled = await disputes.settle(job, f"{_key(state)}-tests", rejected)
        if settled:
            return go_on(settled)
    if capped:
        return finish(state, job, rejected, say("worker.cap_reached", job.language, cap=max_reworks))

    draft = rule.repair(rejected, verdict, job.language)
    repaired = draft.code != rejected.code
    failed = {finding.check for finding in verdict.findings}
    # No example can help while the code has a fault that only its author can fix.
    if failed <= {*rule.MECHANICAL, "execution"} and (verdict.untested or verdict.unreadable):
        return await _ask_for_example(state, job, draft, max_questions) | {"reworks": reworks}
    rules_suffice = repaired and failed <= rule.MECHANICAL
    if job.brain != "rule" and not rules_suffice:
        draft = draft.model_copy(update={"disputed": tuple(sorted({*draft.disputed, *failing}))})
        return await _fix_with_model(state, job, draft, verdict, reworks, may_doubt_tests=not doubts_tests)
    if not repaired:
        entry = "worker.recipe_differs" if draft.recipe else "worker.cannot_repair"
        return give_up(state, job, draft, say(entry, job.language))
    return go_on(draft, reworks=reworks)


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
    for asked in range(max_questions):
        question = wording.example_question(draft, asked, job.language)
        answer = await job.question(f"example-{state['reviews']}-{asked}", question)
        amended, remark = amend(draft, read(answer), job.language)
        if remark:
            return go_on(amended)
    return finish(state, job, draft, say("worker.no_example", job.language, name=wording.main_function(draft)))
