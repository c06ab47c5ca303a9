"""What must hold before a request is sent: its sender may start work, and any gate has been passed."""

from threadesk.bot.core.approvals import access, prompts
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.core.driver import artifacts, attachments, hearing, signed
from threadesk.bot.core.runs import lifecycle
from threadesk.bot.model.content import Answer, PromptContent
from threadesk.bot.model.errors import LookupFailed, Refusal
from threadesk.bot.model.records import GATE, Run
from threadesk.bot.model.requests import Request


async def admit(dispatcher: Dispatcher, run: Run) -> Run | None:
    """Returns the run when it may go to its agent now."""
    policy = dispatcher.queries.policy(run)
    try:
        await access.check_may_start(dispatcher.directory, policy, run.requester, run.agent)
    except Refusal as refusal:
        await _turn_away(dispatcher, run, refusal)
        return None
    if not run.prompt_id:  # what a gate has shown must not change
        await _complete_request(dispatcher, run)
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
    """The files are read both before the approval and after it, since their owner can still edit them."""
    files = await attachments.read_all(dispatcher, run)
    request = attachments.with_digests(run.request, files)
    async with dispatcher.unit_of_work() as unit:
        run = await unit.lock_run(run)
        if run.state != "working":
            return None
        gate = await unit.prompt(run.prompt_id)
        if gate and not (gate.is_approved and gate.state == "decided"):
            await lifecycle.settle_decision(unit, run, "taken")
            unit.notice(run, "gate_rejected", agent=run.agent)
            await lifecycle.end(unit, run, "rejected")
            return None
        if gate and _has_signed_files(run.request, request):
            return run
        if gate:
            lifecycle.close_prompt(unit, run, gate, "void")
            unit.notice(run, "delivery.request_changed")
        unit.update(run, request=request)
        labels = await artifacts.keep_files(unit, run, files)
        await prompts.put(unit, run, signed.with_file_labels(_gate_content(run), labels), pause="")
    return None


def _has_signed_files(approved: Request, current: Request) -> bool:
    return [file.sha256 for file in approved.files] == [file.sha256 for file in current.files]


def _gate_content(run: Run) -> PromptContent:
    request = run.request
    text = "\n\n".join(filter(None, (request.text_or_file_names, request.quoted)))
    return PromptContent(dialect=GATE, kind="approval", text=text, asked_by=run.requester)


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


async def _complete_request(dispatcher: Dispatcher, run: Run) -> None:
    """Adds the thread above the request, and names. Both are stored, so that a gate shows the text that is sent."""
    request = run.request
    left_out: tuple[Refusal, ...] = ()
    if request.quote_before:
        request, left_out = await _with_thread(dispatcher, run)
    naming = dispatcher.consoles[run.console].naming
    if naming:
        text = await naming.in_words(request.text, run.requester, run.channel)
        quoted = await naming.in_quotation(request.quoted, run.requester, run.channel)
        if (text, quoted) != (request.text, request.quoted):
            request = request.model_copy(update={"text": text, "quoted": quoted})
    if request is run.request:
        return
    async with dispatcher.unit_of_work() as unit:
        unit.update(run, request=request)
        for refusal in left_out:
            unit.tell_refusal(run, refusal)


async def _with_thread(dispatcher: Dispatcher, run: Run) -> tuple[Request, tuple[Refusal, ...]]:
    """The request with what its agent has not heard of the thread, and what the person must be told of that."""
    request = run.request.model_copy(update={"quote_before": ""})
    quote = dispatcher.consoles[run.console].quote
    if quote is None:
        return request, ()
    thread = await dispatcher.queries.thread(run.thread_id)
    try:
        quotation = await quote(thread, await hearing.unheard_by(dispatcher.queries, run))
    except Refusal as refusal:
        return request, (refusal,)
    changes = {
        "quoted": "\n".join(filter(None, (quotation.text, request.quoted))),
        "quoted_until": run.request.quote_before,
        "files": (*request.files, *quotation.files),
    }
    return request.model_copy(update=changes), quotation.left_out


async def with_names(dispatcher: Dispatcher, run: Run, answer: Answer) -> Answer:
    """A typed answer as its agent should read it."""
    naming = dispatcher.consoles[run.console].naming
    if naming is None or not answer.text:
        return answer
    return answer.model_copy(update={"text": await naming.in_words(answer.text, run.requester, run.channel)})
