"""Who a policy names to decide a prompt."""

from threadesk.bot.model.records import Prompt, Run
from threadesk.config.policy import Policy


def approvers(policy: Policy, run: Run) -> tuple[str, ...]:
    """The people and groups who approve, before any escalation."""
    return (run.requester,) if policy.approvers is None else policy.approvers


def deciders(policy: Policy, run: Run, prompt: Prompt) -> list[str]:
    """The people and groups who may decide a prompt now. A question is the requester's, if that is a person."""
    if not prompt.is_approval and run.is_for_a_person:
        return [run.requester]
    named = list(approvers(policy, run))
    if prompt.escalated:
        named += policy.escalate_to
    return [who for who in dict.fromkeys(named) if policy.self_approval or who != run.requester]


def escalated_to(policy: Policy, run: Run, prompt: Prompt) -> list[str]:
    """Those whom an escalation adds, without anyone who plainly cannot decide."""
    named = [who for who in policy.escalate_to if who not in prompt.signers]
    return [who for who in named if policy.self_approval or who != run.requester]


def needs_sign_off(policy: Policy, prompt: Prompt) -> bool:
    """Whether the answer to a question must be approved before it is sent."""
    return prompt.content.may_be_approval and policy.approvers is not None and policy.sign_off_answers
