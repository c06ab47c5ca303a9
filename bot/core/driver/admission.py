"""What must hold before a request is sent: its sender may start work, and any gate has been passed."""

from threadesk.bot.core.approvals import access, prompts
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.core.runs import lifecycle
from threadesk.bot.model.content import PromptContent
from threadesk.bot.model.errors import LookupFailed, Refusal
from threadesk.bot.model.records import GATE, Run


async def admit(dispatcher: Dispatcher, run: Run) -> Run | None:
    """Returns the run when it may go to its agent now."""
    policy = dispatcher.queries.policy(run)
    try:
        await access.check_may_start(dispatcher.directory, policy, run.requester, run.agent)
    except Refusal as refusal:
        await _turn_away(dispatcher, run, refusal)
        return None
    if run.request.quote_before:
        await _add_quotation(dispatcher, run)
    if not policy.gate and not run.prompt_id:
        return run
    return await _pass_gate(dispatcher, run)


async def report_too_few_approvers(dispatcher: Dispatcher, run: Run) -> None:
    """Tells the thread when its approval cannot be given. The card stays open: a group can still gain a member."""
    policy = dispatcher.queries.policy(run)
    prompt = await dispatcher.queries.prompt(run.prompt_id)
    if prompt is None or not prompt.is_approval:
        return
    try:
        count = await access.count_possible_approvers(dispatcher.directory, policy, run)
    except LookupFailed as error:
        refusal = Refusal("approvers_unchecked", reason=error.reason)
    else:
        if count >= policy.approvals:
            return
        refusal = Refusal("too_few_approvers", count=count, needed=policy.approvals)
    async with dispatcher.unit_of_work() as unit:
        unit.tell_refusal(run, refusal, once=f"impossible:{prompt.id}")


async def _pass_gate(dispatcher: Dispatcher, run: Run) -> Run | None:
    async with dispatcher.unit_of_work() as unit:
        run = await unit.lock_run(run)
        if run.state != "working":
            return None
        gate = await unit.prompt(run.prompt_id)
        if gate is None:
            await prompts.put(unit, run, _gate_content(run), pause="")
        elif gate.is_approved and gate.state == "decided":
            return run
        else:
            await lifecycle.settle_decision(unit, run, "taken")
            unit.notice(run, "gate_rejected", agent=run.agent)
            await lifecycle.end(unit, run, "rejected")
    return None


def _gate_content(run: Run) -> PromptContent:
    request = run.request
    files = "\n".join(file.label for file in request.files)
    text = "\n\n".join(filter(None, (request.text, files, request.quoted)))
    return PromptContent(dialect=GATE, kind="approval", text=text)


async def _turn_away(dispatcher: Dispatcher, run: Run, refusal: Refusal) -> None:
    async with dispatcher.unit_of_work() as unit:
        run = await unit.lock_run(run)
        if run.state != "working":
            return
        if isinstance(refusal, LookupFailed):
            lifecycle.stall(unit, run, "start_unchecked", refusal.reason)
            return
        unit.tell_refusal(run, refusal)
        await lifecycle.settle_decision(unit, run, "void")
        await lifecycle.end(unit, run, "rejected")


async def _add_quotation(dispatcher: Dispatcher, run: Run) -> None:
    """Reads the thread above the request. It is stored, so that a gate shows the very text that is sent."""
    quote = dispatcher.consoles[run.console].quote
    quoted = ""
    failure = None
    try:
        if quote:
            quoted = await quote(await dispatcher.queries.thread(run.thread_id), run.request.quote_before)
    except Refusal as refusal:
        failure = refusal
    async with dispatcher.unit_of_work() as unit:
        unit.update(run, request=run.request.model_copy(update={"quoted": quoted, "quote_before": ""}))
        if failure:
            unit.tell_refusal(run, failure)
