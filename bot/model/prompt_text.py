"""The text of a prompt, as cards and the audit trail show it."""

from threadesk.adapters.a2a.forms.calls import call_markdown
from threadesk.adapters.a2a.reading import fenced
from threadesk.bot.model.content import Answer, CallDecision, PromptContent, ToolCall
from threadesk.bot.model.records import CALLER, GATE
from threadesk.config.catalogue import Language, say


def is_literal(content: PromptContent) -> bool:
    """Whether the text is a person's or a caller's own, which is shown without reading Markdown."""
    return content.dialect in (GATE, CALLER) and not content.calls


def prompt_markdown(content: PromptContent, answer: Answer | None = None, language: Language = "en") -> str:
    """All that a prompt is about, with the answer's edits and single decisions in place.

    The calls come first, where no unclosed markup of the agent's can swallow them.
    """
    decided = answer.calls if answer else ()
    sections = []
    for position, call in enumerate(content.calls):
        number = f"{position + 1}." if len(content.calls) > 1 else ""
        if decided:
            sections += _decided_call(call, decided[position], number, language)
        else:
            sections.append(call_markdown(call, label=number))
    return "\n\n".join(filter(None, (*sections, content.work, content.text)))


def _decided_call(call: ToolCall, decision: CallDecision, number: str, language: Language) -> list[str]:
    mark = "✅" if decision.approved else "❌"
    label = f"{mark} {number}" if number else ""
    sections = [call_markdown(call, label=label, edited=decision.arguments)]
    if decision.text:
        heading = say("calls.answer_label" if decision.approved else "calls.reason_label", language)
        sections.append(f"{heading}:\n{fenced(decision.text)}")
    return sections
