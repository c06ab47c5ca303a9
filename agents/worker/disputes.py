"""Settles disputes between a model's code and its tests. Either may be wrong: the person's examples decide.

When only model-written tests keep failing, they are set aside if the person gave examples. Otherwise they are written
again, once and still without the code, and then they stand. The review that follows is not counted as a rework.
"""

import re

from threadesk.adapters.a2a.reading import fenced
from threadesk.agents.code.work import Draft
from threadesk.agents.host import Assignment
from threadesk.agents.worker import model, output
from threadesk.config.catalogue import say


def failing(draft: Draft) -> set[str]:
    """The model-written tests that failed, if nothing else stands in the way of a pass."""
    if not (draft.by_model and draft.tests and draft.verdict) or draft.recipe:
        return set()
    ours = output.names_of_tests(draft.tests)
    findings = draft.verdict.faults
    if any(each.check != "execution" or each.source not in ("test", "code") for each in findings):
        return set()
    blamed = [each.text for each in findings if each.source == "test"]
    named = set(re.findall(r"\btest_\w+", "\n".join(blamed)))
    if not blamed or draft.verdict.unreadable:
        return set()
    return (named & ours) or ours  # none is named when they fail to load


async def with_tests(job: Assignment, key: str, draft: Draft) -> Draft:
    """Gives a model's code its tests. Without any, the review rests on the person's examples or asks for one."""
    if not draft.by_model or draft.pasted or draft.tests or draft.dropped or not output.signatures(draft.code):
        return draft
    try:
        return draft.model_copy(update={"tests": await model.write_tests(job, key, draft)})
    except model.UnusableReply as problem:
        await job.say(key, say("worker.no_tests", job.language, problem=problem))
        return draft


async def settle(job: Assignment, key: str, draft: Draft) -> Draft | None:
    """The draft with other tests, for a new review. None when the tests stand."""
    names = failing(draft)
    if not names or not draft.verdict:
        return None
    if draft.examples:
        tests = output.without(draft.tests, names)
        entry = "worker.tests_dropped"
    elif draft.dropped:
        return None
    else:  # nothing outranks the tests, so they get one second opinion, still blind to the code
        try:
            tests = await model.write_tests(job, key, draft, draft.tests)
        except model.UnusableReply:
            return None
        if tests == draft.tests:
            return None
        entry = "worker.tests_rewritten"
    failures = tuple(each.text for each in draft.verdict.findings if each.source == "test")
    await job.say(key, say(entry, job.language, failures=fenced("\n".join(failures))))
    return draft.model_copy(update={"tests": tests, "dropped": (*draft.dropped, *failures)})
