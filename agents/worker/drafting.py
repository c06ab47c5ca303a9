"""Makes the first draft of an order: from pasted code, a recipe, a model, or a change to earlier work."""

import re

from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.code.request import CodeRequest, read
from threadesk.agents.code.work import Draft, Order
from threadesk.agents.host import Assignment
from threadesk.agents.worker import disputes, model, rule, wording
from threadesk.agents.worker.changes import amend, apply, refers_to
from threadesk.agents.worker.cookbook import recipe_for
from threadesk.agents.worker.state import WorkerState, finish, give_up, go_on
from threadesk.config.catalogue import say

_KEEP = re.compile(r"\W*(?:keep(?: it)?(?: as(?: it)? is)?|never ?mind|그대로(?: \w+)?|유지)\W*", re.IGNORECASE)


async def begin(state: WorkerState, job: Assignment, order: Order) -> Json:
    """Drafts for a new request, which may follow up on the conversation's earlier code."""
    request = read(job.text)
    try:
        if order.earlier and _follows_up(request, order.earlier):
            return await _follow_up(state, job, order.earlier, request)
        if job.brain != "rule" and not request.code:
            written = await model.write(job, request, order.asked)
            return go_on(await disputes.with_tests(job, "tests", written))
    except model.UnusableReply as problem:
        return give_up(state, job, None, str(problem))
    draft = rule.write(request, job.language)
    if not draft:
        return finish(state, job, None, wording.no_recipe(request, job.language))
    return go_on(draft)


async def change(state: WorkerState, job: Assignment, earlier: Draft, max_questions: int) -> Json:
    """Applies a request for changes, and asks for other words while it cannot."""
    comment = job.text
    obstacle = ""
    ask = say("worker.or_keep" if job.brain == "rule" else "worker.reword_or_keep", job.language)
    for asked in range(max_questions + 1):
        if asked:
            comment = await job.question(f"change-{asked}", f"{obstacle} {ask}")
        if earlier.passed and _KEEP.fullmatch(comment):
            return finish({**state, "remark": say("worker.kept", job.language)}, job, earlier)
        try:
            draft, remark = await _amend(job, f"change-{asked}", earlier, read(comment))
        except model.UnusableReply as problem:
            obstacle = str(problem)
            continue
        if remark:
            return go_on(draft, remark=remark)
        obstacle = wording.not_applied(job, earlier)
    return give_up(state, job, earlier, obstacle)


def _follows_up(request: CodeRequest, earlier: Draft) -> bool:
    asks_for_recipe = not request.code and recipe_for(request)
    return not asks_for_recipe and refers_to(request, earlier)


async def _follow_up(state: WorkerState, job: Assignment, earlier: Draft, request: CodeRequest) -> Json:
    draft, remark = await _amend(job, "follow-up", earlier, request)
    if remark or request.code or request.examples:
        return go_on(draft, remark=remark)
    return give_up(state, job, draft, wording.not_applied(job, draft))


async def _amend(job: Assignment, key: str, earlier: Draft, request: CodeRequest) -> tuple[Draft, str]:
    """The changed draft, and a remark that is empty when nothing was applied. A model does what rules cannot."""
    language = job.language
    if job.brain == "rule" or request.code:  # new code of the person's is reviewed first as it is
        return amend(earlier, request, language)
    draft, done, asks_more = apply(earlier, request, language)
    changed = await model.change(job, key, draft, request.prose) if asks_more else draft
    if changed.code == draft.code:
        return amend(earlier, request, language)
    done.append(say("worker.model_changed", language))
    remark = say("worker.changed", language, done="; ".join(done))
    return await disputes.with_tests(job, f"{key}-tests", changed), remark
