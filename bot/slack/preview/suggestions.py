"""The prompts that Slack suggests in the app's Messages tab."""

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.slack.preview.streams import inert
from threadesk.bot.slack.views.blocks import shorten
from threadesk.config.catalogue import say

MOST, TITLE_LENGTH, MESSAGE_LENGTH = 4, 75, 300
_BUILT_IN = ("slug", "duration", "email")
_BUILT_IN_SKILL = "manage_request"


async def suggestions(desk: Orchestrator, channel: str) -> list[Json]:
    """Those configured, else what suits the channel's default agent."""
    if configured := desk.config.suggested_prompts:
        return [{"title": shorten(text, TITLE_LENGTH), "message": text} for text in configured if text.strip()]
    if not (card := next(iter((await desk.cards(channel)).values()))):
        return []
    if card.deduplicates and any(skill.id == _BUILT_IN_SKILL for skill in card.skills):
        language = desk.config.language_for(channel, "")
        return [
            {"title": say(f"live.{name}_title", language), "message": say(f"live.{name}", language)}
            for name in _BUILT_IN
        ]
    # A click sends the message in the person's name, so an agent's words must not make a mention of it.
    return [
        {
            "title": shorten(skill.name, TITLE_LENGTH),
            "message": inert(shorten(skill.description.strip() or skill.name, MESSAGE_LENGTH)),
        }
        for skill in card.skills
        if skill.name.strip()
    ][:MOST]
