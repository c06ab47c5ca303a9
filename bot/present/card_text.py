"""A card's text as blocks, for the consoles that draw it themselves."""

import uuid

from threadesk.bot.model.prompt_text import prompt_markdown
from threadesk.bot.present.cards import Card
from threadesk.bot.present.markdown.blocks import exact, literal, rendered
from threadesk.bot.present.markdown.inline import Node
from threadesk.bot.present.visible import revealed
from threadesk.config.catalogue import Language


def card_blocks(card: Card, language: Language) -> list[Node]:
    """An approval keeps every character that the agent wrote. Other prompts are rendered like an answer."""
    if card.literal:
        return literal(card.text)
    if not card.prompt.is_approval:
        return rendered(card.text)
    if not card.prompt.content.calls:
        return exact(card.text)
    return _calls_blocks(card, language)


def _calls_blocks(card: Card, language: Language) -> list[Node]:
    """The marks around tools and arguments are Threadesk's own, and are rendered. The agent's words are not."""
    content = card.prompt.content
    gap = uuid.uuid4().hex  # stands where a note was, and cannot be in any argument
    notes = [call.note for call in content.calls if call.note]
    calls = tuple(call.model_copy(update={"note": gap}) if call.note else call for call in content.calls)
    only_calls = content.model_copy(update={"calls": calls, "work": "", "text": ""})
    own_parts = prompt_markdown(only_calls, card.prompt.answer, language).split(gap)
    closing_words = "\n\n".join(filter(None, (content.work, content.text)))
    blocks = []
    for own, agents_words in zip(own_parts, [*notes, closing_words], strict=True):
        blocks += rendered(revealed(own)) + exact(revealed(agents_words))
    return blocks
