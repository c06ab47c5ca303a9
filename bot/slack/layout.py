"""Lays a view out as the posts and uploads that carry it whole."""

from dataclasses import dataclass

from threadesk.adapters.a2a.types import Json
from threadesk.bot.slack.blocks import context, sentence
from threadesk.bot.slack.render import View
from threadesk.bot.slack.text import literal, markdown, pages, preview
from threadesk.config.catalogue import Language

MAX_PAGES = 6
_LONGEST_SPLIT = 80_000  # characters; no longer text fits the pages, so it is not even parsed
_EXCERPT = 2_000


@dataclass(frozen=True)
class Post:
    text: str
    blocks: list[Json]


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes


def lay_out(view: View, name: str, language: Language, *, attach: bool = False) -> list[Post | Upload]:
    """A view that will be replaced must be one message. `attach` puts the text in a file whatever its length."""
    read = literal if view.literal else markdown
    summary = view.summary or preview(view.text)
    split = pages(read(view.text)) if len(view.text) <= _LONGEST_SPLIT and not attach else None
    if split is not None and len(split) <= (1 if view.slot else MAX_PAGES):
        split = split or [[] if view.above else literal(summary)]
        split[0] = [*view.above, *split[0]]
        split[-1] = [*split[-1], *view.below]
        return [Post(summary, blocks) for blocks in split]
    name = f"{name}.txt" if view.literal else f"{name}.md"
    excerpt = (pages((literal if attach else read)(view.text[:_EXCERPT])) or [[]])[0]
    blocks = [*view.above, *excerpt, context(sentence("slack.attached", language, name=name)), *view.below]
    return [Upload(name, view.text.encode()), Post(summary, blocks)]
