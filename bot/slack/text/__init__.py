"""Text in and out of Slack: what a person typed, and agent output that cannot ping anyone."""

from threadesk.bot.slack.text.elements import literal
from threadesk.bot.slack.text.escaping import escape, preview
from threadesk.bot.slack.text.incoming import mentions, typed
from threadesk.bot.slack.text.paging import pages
from threadesk.bot.slack.text.rendering import markdown

__all__ = ["escape", "literal", "markdown", "mentions", "pages", "preview", "typed"]
