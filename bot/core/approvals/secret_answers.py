"""Decides a prompt whose form may have secret fields. Their entries stay in memory, and a mask is stored."""

from threadesk.adapters.a2a.dialects import problems
from threadesk.adapters.a2a.forms.secret_fields import split_secrets
from threadesk.bot.core.approvals import decisions
from threadesk.bot.model.content import Answer
from threadesk.bot.model.errors import InvalidAnswer, Refusal
from threadesk.bot.model.records import Prompt, Run
from threadesk.bot.model.secrets import provides_secret
from threadesk.bot.store.unit_of_work import UnitOfWork


async def decide(unit: UnitOfWork, run: Run, prompt: Prompt, user: str, answer: Answer, seen: str) -> bool:
    """Like `decisions.decide`. Returns whether this process now holds a secret for the answer."""
    stored, secrets = split_secrets(prompt.content, answer)
    if not secrets:
        await decisions.decide(unit, run, prompt, user, answer, seen=seen)
        return False
    decisions.check_open(prompt, unit.now)
    if prompt.signers and answer.approved and provides_secret(prompt):
        raise Refusal("content_changed")  # masked, another secret would pass for the one that was signed
    wrong = problems(prompt.content, answer, run.language)
    if wrong:
        raise InvalidAnswer(wrong)
    unit.update(run, masks=unit.secrets.masks_with_entries(run, prompt.content, secrets))
    await decisions.decide(unit, run, prompt, user, stored, seen=seen)
    unit.secrets.hold_entries(run, prompt.id, secrets)
    return True
