"""What must hold before a request is sent: its sender may start work, and any gate has been passed."""

from threadesk.adapters.a2a.prompt import PromptContent
from threadesk.bot.core import access, prompts, runs
from threadesk.bot.core.ledger import Ledger
from threadesk.bot.core.records import GATE, Run
from threadesk.bot.core.refusal import Refusal, Unchecked


async def admit(ledger: Ledger, run: Run) -> Run | None:
    """Returns the run when it may go to its agent now."""
    policy = ledger.read.policy(run)
    try:
        await access.may_start(ledger.directory, policy, run.requester, run.agent)
    except Refusal as refusal:
        await _turn_away(ledger, run.id, refusal)
        return None
    if run.request.quote_before:
        run = await _quote(ledger, run)
    if not policy.gate and not run.prompt_id:
        return run
    async with ledger.change() as change:
        run = await change.run(run.id)
        ask = await change.ask(run.prompt_id)
        if run.state != "working":
            return None
        if ask is None:
            await prompts.put(change, run, _gate(run), pause="")
        elif ask.answer and ask.answer.approved and ask.state == "decided":
            return run
        else:
            await runs.settle_decision(change, run, taken=True)
            await change.notice(run, "gate_rejected", agent=run.agent)
            await runs.end(change, run, "rejected")
    return None


def _gate(run: Run) -> PromptContent:
    files = "\n".join(f"📎 {file.name} ({file.size:,} B)" for file in run.request.files)
    text = "\n\n".join(filter(None, (run.request.text, files, run.request.quoted)))
    return PromptContent(dialect=GATE, kind="approval", text=text)


async def _turn_away(ledger: Ledger, run_id: str, refusal: Refusal) -> None:
    async with ledger.change() as change:
        if (run := await change.run(run_id)).state != "working":
            return
        if isinstance(refusal, Unchecked):
            await runs.stall(change, run, "start_unchecked", refusal.reason)
        else:
            await change.refusal(run, refusal)
            await runs.settle_decision(change, run, taken=False)
            await runs.end(change, run, "rejected")


async def _quote(ledger: Ledger, run: Run) -> Run:
    """Stored, so that a gate shows the very text that is sent."""
    quote, quoted, refusal = ledger.consoles[run.console].quote, "", None
    try:
        quoted = await quote(await ledger.read.thread(run.thread_id), run.request.quote_before) if quote else ""
    except Refusal as error:
        refusal = error
    async with ledger.change() as change:
        await change.update(run, request=run.request.model_copy(update={"quoted": quoted, "quote_before": ""}))
        if refusal:
            await change.refusal(run, refusal)
    return run


async def report_impossible(ledger: Ledger, run: Run) -> None:
    """The card stays open: a group can still gain a member."""
    policy, ask = ledger.read.policy(run), await ledger.read.ask(run.prompt_id)
    if ask is None or ask.prompt.kind != "approval":
        return
    try:
        count = await access.possible_approvers(ledger.directory, policy, run)
        refusal = (
            Refusal("too_few_approvers", count=count, needed=policy.approvals) if count < policy.approvals else None
        )
    except Unchecked as error:
        refusal = Refusal("approvers_unchecked", reason=error.reason)
    if refusal:
        async with ledger.change() as change:
            await change.refusal(run, refusal, once=f"impossible:{run.prompt_id}")
