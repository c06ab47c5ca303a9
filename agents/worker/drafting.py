"""Makes the first draft of an order: from pasted code, a recipe, a model, or a change to earlier work."""

from dataclasses import replace
from functools import partial

from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.code.examples import called_names
from threadesk.agents.code.request import CodeRequest, Doubt
from threadesk.agents.code.work import Draft, Order
from threadesk.agents.host import Assignment
from threadesk.agents.worker import disputes, examples, model, rule, wording
from threadesk.agents.worker.changes import amend, apply, refers_to, submitted, with_examples
from threadesk.agents.worker.conversation import doubts, intent, messages
from threadesk.agents.worker.conversation.reading import off_loop_if_large, read_message
from threadesk.agents.worker.conversation.recall import catch_up
from threadesk.agents.worker.cookbook import Recipe, near_recipes, recipe_for
from threadesk.agents.worker.merging import top_level_names
from threadesk.agents.worker.state import WorkerState, finish, give_up, go_on, reply, with_pending
from threadesk.config.catalogue import say

_NOTHING = Draft(code="")


async def begin(state: WorkerState, job: Assignment, order: Order, max_questions: int) -> Json:
    """Drafts for a new request, which may follow up on the conversation's earlier code."""
    earlier = order.earlier or _NOTHING
    unanswered: list[Doubt] = []
    if earlier.pending:
        catching_up = partial(catch_up, earlier, job.language, use_recipes=job.brain == "rule")
        earlier, unanswered = await off_loop_if_large(messages.size(earlier), catching_up)
    if order.earlier and intent.wants_to_keep(job.text):
        return reply(state, job, order.earlier, say("worker.left_alone", job.language))
    request = _for_model(job, job.text, await read_message(job.text, earlier.code))
    if request.foreign and not request.code:
        return finish(state, job, None, wording.foreign(request.foreign, job))
    explanation = await messages.answer_complaint(job, job.text, request, earlier)
    if explanation:
        return reply(state, job, order.earlier, explanation)

    size = len(job.text) + messages.size(earlier)
    follows = bool(earlier.code) and await off_loop_if_large(size, partial(_follows_up, job, request, earlier))
    if follows or not earlier.code:
        request = replace(request, doubts=(*doubts.still_open(unanswered, request.examples), *request.doubts))
    try:
        if follows:
            return await _follow_up(state, job, earlier, request, max_questions)
        return await _start(state, job, order, earlier, request, max_questions)
    except model.UnusableReply as problem:
        return give_up(state, job, with_pending(order.earlier, job.text), str(problem))
    except doubts.Unsettled as problem:
        return finish(state, job, with_pending(order.earlier, job.text), str(problem))


async def change(state: WorkerState, job: Assignment, earlier: Draft, max_questions: int) -> Json:
    """Applies a request for changes, and asks for other words while it cannot."""
    comment = job.text
    obstacle = ""
    ask = say("worker.or_keep" if job.brain == "rule" else "worker.reword_or_keep", job.language)
    kept: WorkerState = {**state, "remark": say("worker.kept", job.language)}
    for asked in range(max_questions + 1):
        key = f"change-{asked}"
        if asked:
            comment = await job.question(key, f"{obstacle} {ask}")
        if earlier.passed and intent.wants_to_keep(comment):
            return finish(kept, job, earlier)
        request = _for_model(job, comment, await read_message(comment, earlier.code))
        if request.foreign and not request.code:
            obstacle = wording.foreign(request.foreign, job)
            continue
        explanation = await messages.answer_complaint(job, comment, request, earlier)
        if explanation and earlier.passed:
            return finish({**state, "remark": explanation}, job, earlier)
        try:
            draft, remark, was_of_examples = await _amend(job, key, comment, request, earlier, max_questions)
        except model.UnusableReply as problem:
            obstacle = str(problem)
            continue
        except doubts.Unsettled as problem:
            return finish(state, job, with_pending(earlier, comment), str(problem))
        if remark:
            return go_on(draft, remark=remark)
        if was_of_examples and earlier.passed:
            return finish(kept, job, earlier)
        obstacle = wording.not_applied(job, earlier)
    return give_up(state, job, earlier, obstacle)


def _for_model(job: Assignment, text: str, request: CodeRequest) -> CodeRequest:
    """Lets a model see code in another language, when it is asked to write Python from it."""
    if request.foreign and job.brain != "rule" and intent.asks_for_python(text):
        return replace(request, foreign="", prose=text)
    return request


def _follows_up(job: Assignment, request: CodeRequest, earlier: Draft) -> bool:
    if not refers_to(request, earlier):
        return False
    if request.code or request.test_file or request.examples or request.doubts:
        return True
    return not recipe_for(request) and not (job.brain == "rule" and near_recipes(request, wholly=True))


async def _start(
    state: WorkerState, job: Assignment, order: Order, earlier: Draft, request: CodeRequest, max_questions: int
) -> Json:
    """Drafts code that owes nothing to the earlier code."""
    recipe = None
    if job.brain == "rule" and not request.code:
        if request.test_file:
            return finish(state, job, with_pending(order.earlier, job.text), say("worker.tests_alone", job.language))
        recipe = recipe_for(request)
        offers = [] if recipe else near_recipes(request)
        recipe = recipe or await _offer(job, offers)
        if not recipe:
            waiting = with_pending(order.earlier, job.text) if request.examples else None
            if offers:
                return reply(
                    state, job, waiting, wording.needs_model(say("worker.own_code", job.language), job.language)
                )
            return finish(state, job, waiting, wording.no_recipe(job.language))

    _, request = await messages.clarify(job, "request", job.text, request, _NOTHING, max_questions)
    if not earlier.code:
        request = replace(request, test_file=request.test_file or earlier.test_file)
    if request.code:
        draft = rule.from_paste(request)
    elif recipe:
        draft = rule.from_recipe(recipe, request, job.language)
    else:
        draft = await model.write(job, request, order.asked)
    if earlier.examples:
        draft = await off_loop_if_large(messages.size(earlier) + len(job.text), partial(_inheriting, draft, earlier))
        await messages.name_lost_examples(job, "request", earlier, draft)
    return go_on(await disputes.with_tests(job, "tests", draft))


def _inheriting(draft: Draft, earlier: Draft) -> Draft:
    """The draft with those of the earlier examples that are about its functions."""
    names = top_level_names(draft.code)
    inherited = submitted(earlier)
    if not called_names(inherited) & names:
        return draft
    others = called_names(inherited) - names
    inherited = examples.not_calling(inherited, others)
    return with_examples(draft.model_copy(update={"examples": inherited}), draft.examples)


async def _offer(job: Assignment, offers: list[Recipe]) -> Recipe | None:
    """The one of the near recipes that the person picks, if any."""
    if not offers:
        return None
    by_label = {recipe.label[job.language]: recipe for recipe in offers}
    choices = [*by_label, say("worker.no_such_recipe", job.language)]
    return by_label.get(await job.question("recipe", say("worker.near_recipes", job.language), choices))


async def _follow_up(
    state: WorkerState, job: Assignment, earlier: Draft, request: CodeRequest, max_questions: int
) -> Json:
    draft, remark, was_of_examples = await _amend(job, "follow-up", job.text, request, earlier, max_questions)
    if remark or was_of_examples or request.code:
        return go_on(draft, remark=remark)
    return give_up(state, job, draft, wording.not_applied(job, draft))


async def _amend(
    job: Assignment, key: str, text: str, request: CodeRequest, earlier: Draft, max_questions: int
) -> tuple[Draft, str, bool]:
    """The changed draft, a remark that is empty when nothing was applied, and whether the message was of examples."""
    is_of_examples = bool(request.examples or request.doubts)
    reduced, request = await messages.clarify(job, key, text, request, earlier, max_questions)
    draft, remark = await _with_request(job, key, reduced, request)
    if reduced is not earlier:
        remark = f"{say('worker.dropped_as_asked', job.language)} {remark}".strip()
    await messages.name_lost_examples(job, key, earlier, draft)
    return draft, remark, is_of_examples


async def _with_request(job: Assignment, key: str, earlier: Draft, request: CodeRequest) -> tuple[Draft, str]:
    """Applies a request that has no doubts. A model does what rules cannot."""
    language = job.language
    size = messages.size(earlier) + len(job.text)
    by_rules = partial(amend, earlier, request, language)
    if job.brain == "rule" or request.code:  # new code of the person's is reviewed first as it is
        return await off_loop_if_large(size, by_rules)
    draft, done, asks_more = await off_loop_if_large(size, partial(apply, earlier, request, language))
    changed = await model.change(job, key, draft, request.prose) if asks_more else draft
    if changed.code == draft.code:
        return await off_loop_if_large(size, by_rules)
    done.append(say("worker.model_changed", language))
    remark = say("worker.changed", language, done="; ".join(done))
    return await disputes.with_tests(job, f"{key}-tests", changed), remark
