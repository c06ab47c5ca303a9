"""What the person reads on an approval card, and in the summary line."""

from threadesk.adapters.a2a.reading import fenced
from threadesk.agents.work import Draft, Summary
from threadesk.config.catalogue import Language, say

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "KRW": "₩"}


def summary_line(summary: Summary, language: Language) -> str:
    amount = f"{summary.cost:,.6f}".rstrip("0").rstrip(".")
    sign = _SIGNS.get(summary.currency, summary.currency)
    cost = f"{amount} {sign}" if sign.isalpha() else f"{sign}{amount}"
    if not summary.cost and sign == "$":
        cost = say("manager.free", language)
    return say("manager.summary", language, **summary.model_dump() | {"cost": cost})


def about(draft: Draft, language: Language) -> str:
    """Where the code came from, and what was done to it and to its tests."""
    parts = [_origin(draft, language)]
    if draft.dropped:
        parts.append(say("manager.dropped", language, failures=fenced("\n".join(draft.dropped))))
    if diff := draft.diff:
        parts += [fenced(diff, "diff"), say("manager.whole", language)]
    return "\n\n".join(parts)


def _origin(draft: Draft, language: Language) -> str:
    if draft.recipe:
        source = say("manager.recipe", language, label=draft.recipe)
    elif draft.by_model and not draft.pasted:
        return say("manager.by_model", language)
    else:
        source = say("manager.pasted", language)
    if draft.edits:
        return say("manager.edited", language, source=source, edits="; ".join(draft.edits))
    return say("manager.as_is", language, source=source)
