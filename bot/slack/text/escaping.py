"""Text for the places where Slack does read markup."""

import html
import re

PREVIEW_LENGTH = 150
_BARE_MENTION = re.compile(r"(?<![A-Za-z0-9])@|@(?=(?i:channel|here|everyone))")


def escape(text: str) -> str:
    """Encode the three characters that Slack reserves. A text object also needs `verbatim: true`."""
    return html.escape(text, quote=False)


def preview(text: str) -> str:
    """One short, inert line for notifications."""
    words = text.split(maxsplit=PREVIEW_LENGTH)[:PREVIEW_LENGTH]
    line = " ".join(words)[: PREVIEW_LENGTH + 1]
    # Top-level text has no `verbatim`, so an invisible joiner breaks up bare mentions.
    line = escape(_BARE_MENTION.sub("@\u2060", line))
    if len(line) > PREVIEW_LENGTH:
        line = re.sub(r"&[a-z]*$", "", line[: PREVIEW_LENGTH - 1])  # the cut may have split an entity
        return line.rstrip() + "…"
    return line or "…"
