"""The prompts that Slack suggests in the app's Messages tab."""

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.desk import Desk
from threadesk.bot.slack.preview.streams import inert
from threadesk.bot.slack.views.blocks import shorten
from threadesk.config.catalogue import say

MOST = 4
TITLE_LENGTH = 75
MESSAGE_LENGTH = 300
_BUILT_IN = ("slug", "duration", "email")
_BUILT_IN_SKILL = "manage_request"


async def suggestions(desk: Desk, channel: str) -> list[Json]:
    """Those configured, else what suits the channel's default agent."""
    configured = desk.config.suggested_prompts
    if configured:
        return [{"title": shorten(text, TITLE_LENGTH), "message": text} for text in configured if text.strip()]
    cards = await desk.agent_cards(channel)
    card = next(iter(cards.values()))
    if card is None:
        return []
    if card.deduplicates and any(skill.id == _BUILT_IN_SKILL for skill in card.skills):
        language = desk.config.language_for(channel, "")
        return [
            {"title": say(f"live.{name}_title", language), "message": say(f"live.{name}", language)}
            for name in _BUILT_IN
        ]
    named = [skill for skill in card.skills if skill.name.strip()]
    return [_from_skill(skill.name, skill.description) for skill in named[:MOST]]


def _from_skill(name: str, description: str) -> Json:
    """A click sends the message in the person's name, so an agent's words must not make a mention of it."""
    message = inert(shorten(description.strip() or name, MESSAGE_LENGTH))
    return {"title": shorten(name, TITLE_LENGTH), "message": message}
