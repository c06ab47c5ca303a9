"""A prompt as a card: what it says, as it stands now."""

from dataclasses import dataclass

from threadesk.adapters.a2a.reading import fenced
from threadesk.bot.model.answers import answer_text, by_field, default_entries
from threadesk.bot.model.call_forms import CallForm, forms_of
from threadesk.bot.model.content import Answer, PromptContent
from threadesk.bot.model.deciders import deciders, needs_sign_off
from threadesk.bot.model.prompt_text import is_literal, prompt_markdown
from threadesk.bot.model.records import GATE, SIGN_OFF, Prompt, Run
from threadesk.bot.present.sentences import Sentence
from threadesk.bot.present.visible import revealed
from threadesk.config.catalogue import Language, say
from threadesk.config.policy import Policy

_ON_ITS_WAY = {"decided": "sending", "referred": "referred"}
_UNKNOWN = {True: "approved_unknown", False: "rejected_unknown", None: "outcome_unknown"}  # by `Answer.approved`


@dataclass(frozen=True)
class Card:
    prompt: Prompt
    title: Sentence
    text: str
    literal: bool  # the text is a person's or a caller's, and is shown without reading Markdown
    status: list[Sentence]
    answer: str  # what was chosen or written in a dialog, or else what a plain approval would send
    full_answer: str  # the same, and also a typed reply, for a console in which that stands nowhere else
    complaints: str  # why the agent asks the same again
    early_words: str  # typed before the question was shown, and not used
    forms: list[CallForm]
    takes_changes: bool  # whether it offers "Request changes"

    @property
    def text_with_answer(self) -> str:
        """Both as one Markdown text. The answer comes first, where no unclosed markup can swallow it."""
        return f"{fenced(self.answer)}\n\n{self.text}"


def present_card(policy: Policy, run: Run, prompt: Prompt, language: Language) -> Card:
    content = prompt.content
    text = prompt_markdown(content, prompt.answer, language)
    is_open = prompt.state == "open"
    return Card(
        prompt=prompt,
        title=_title(run, content),
        text=revealed(text) if prompt.is_approval else text,
        literal=is_literal(content),
        status=_open_status(policy, run, prompt) if is_open else [_outcome(prompt)],
        answer=revealed(_quoted_answer(prompt) or _offered_values(prompt, language)),
        full_answer=revealed(_full_answer(prompt) or _offered_values(prompt, language)),
        complaints=_complaints(content, language),
        early_words=_early_words(prompt),
        forms=forms_of(prompt, language) if is_open else [],
        takes_changes=content.takes_comment and not content.calls,
    )


def repeats_approved(result: str, prompt: Prompt) -> bool:
    """Whether a result only says again, in whole paragraphs, what this prompt's approvers read."""
    if not prompt.is_approved or not result.strip():
        return False
    approved = (prompt.content.work, prompt.content.text)
    return any(f"\n\n{result.strip()}\n\n" in f"\n\n{text.strip()}\n\n" for text in approved)


def _title(run: Run, content: PromptContent) -> Sentence:
    if content.dialect in (GATE, SIGN_OFF):
        return Sentence(f"asks_{content.dialect}", {"agent": run.agent, "user": run.requester})
    key = f"asks_{content.kind}" if content.kind in ("approval", "sign_in") else "asks"
    return Sentence(key, {"agent": content.asked_by or run.agent})


def _open_status(policy: Policy, run: Run, prompt: Prompt) -> list[Sentence]:
    status = []
    if prompt.is_approval and policy.approvals > 1:
        count = {"count": len(prompt.signers), "needed": policy.approvals, "user": prompt.signers}
        status.append(Sentence("progress_signed" if prompt.signers else "progress", count))
    invitation = {"user": deciders(policy, run, prompt), "deadline": prompt.deadline}
    is_either_way = prompt.content.kind == "question" and prompt.content.choices
    key = "open_question_with_choices" if is_either_way else f"open_{prompt.content.kind}"
    status.append(Sentence(key, invitation))
    if needs_sign_off(policy, prompt):
        status.append(Sentence("answer_needs_sign_off"))
    if prompt.is_approval and not policy.self_approval:
        status.append(Sentence("not_the_requester"))
    return status


def _outcome(prompt: Prompt) -> Sentence:
    """How a prompt ended. A decision is named only once the agent has taken it."""
    if prompt.state == "taken" and prompt.content.kind == "sign_in":
        return Sentence("went_on")
    if prompt.state == "expired" and prompt.signers:
        return Sentence("closed_expired_signed", {"deadline": prompt.deadline, "user": prompt.signers})
    if prompt.state in ("expired", "void") or prompt.answer is None:
        return Sentence(f"closed_{prompt.state}", {"deadline": prompt.deadline})
    if prompt.state == "unknown":
        key = _UNKNOWN[prompt.answer.approved if prompt.is_approval else None]
    else:
        key = _ON_ITS_WAY.get(prompt.state) or _decision_key(prompt.content, prompt.answer)
    who = prompt.signers if prompt.signers and prompt.is_approved else prompt.decided_by
    return Sentence(key, {"user": who, "when": prompt.decided_at})


def _decision_key(content: PromptContent, answer: Answer) -> str:
    if content.kind == "secret":
        return "provided" if answer.approved else "skipped"
    if answer.approved is None:
        return "answered"
    if answer.approved:
        return "approved" if all(each.approved for each in answer.calls) else "partly_approved"
    return "changes_requested" if answer.text and not content.calls else "rejected"


def _quoted_answer(prompt: Prompt) -> str:
    """A typed reply is left out, since it already stands in the thread."""
    if prompt.answer is None or prompt.state not in ("open", "taken", "unknown"):
        return ""
    if prompt.content.kind == "question" and prompt.answer.text not in prompt.content.choices:
        return ""
    return answer_text(prompt.content, prompt.answer)


def _full_answer(prompt: Prompt) -> str:
    if prompt.answer is None:
        return ""
    files = [f"📎 {file.name}" for file in prompt.reply.files] if prompt.reply else []
    return "\n".join(filter(None, (answer_text(prompt.content, prompt.answer), *files)))


def _offered_values(prompt: Prompt, language: Language) -> str:
    defaults = default_entries(prompt.content)
    if not (defaults and prompt.is_approval and prompt.state == "open"):
        return ""
    return "\n".join([say("run.sent_unless_changed", language), *by_field(prompt.content, defaults)])


def _complaints(content: PromptContent, language: Language) -> str:
    if not content.complaints:
        return ""
    return "\n".join([say("run.not_accepted", language), *by_field(content, content.complaints)])


def _early_words(prompt: Prompt) -> str:
    if prompt.typed_early is None:
        return ""
    files = (f"📎 {file.name}" for file in prompt.typed_early.files)
    return "\n".join(filter(None, (prompt.typed_early.text, *files)))
