"""Lays a view out as the posts and uploads that carry it whole."""

from dataclasses import dataclass
from enum import IntEnum

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.visible import revealed
from threadesk.bot.slack.text import literal, markdown, pages, preview
from threadesk.bot.slack.views.blocks import context, section, sentence
from threadesk.bot.slack.views.view import View
from threadesk.config.catalogue import Language

MAX_PAGES = 6
_LONGEST_SPLIT = 60_000  # characters; no longer text fits the pages, so it is not even parsed
_EXCERPT = 2_000


class Fallback(IntEnum):
    """Each is what is left when Slack has refused the one before."""

    USUAL = 0
    AS_FILE = 1
    NO_FILES = 2


@dataclass(frozen=True)
class Post:
    text: str
    blocks: list[Json]


@dataclass(frozen=True)
class Upload:
    name: str
    title: str  # unique in its thread: an upload has no metadata to be found by
    content: bytes


def _posts(view: View, split: list[list[Json]]) -> list[Post | Upload]:
    summary = view.summary or preview(view.text)
    split = split or [[] if view.above else literal(summary)]
    split[0] = [*view.above, *split[0]]
    split[-1] = [*split[-1], *view.below]
    return [Post(summary, blocks) for blocks in split]


def _expose(node: Json) -> None:
    """Markdown can spell an invisible character as an entity, and hide an address behind a label."""
    if node["type"] == "link" and node.get("text", node["url"]) != node["url"] and node["url"] not in node["text"]:
        node["text"] += f" ({node['url']})"
    if "text" in node:
        node["text"] = revealed(node["text"])
    for child in node.get("elements", ()):
        _expose(child)


def body(view: View, text: str, way: Fallback = Fallback.USUAL) -> list[Json]:
    blocks = literal(text) if view.literal or way != Fallback.USUAL else markdown(text)
    for block in blocks if view.signed else ():
        _expose(block)
    return blocks


def lay_out(view: View, tag: str, language: Language, way: Fallback) -> list[Post | Upload]:
    """A view that will be replaced is one message, where that can be."""
    if view.file and way != Fallback.NO_FILES and view.file.content:
        return [Upload(view.file.name, f"{view.file.name} ({tag})", view.file.content)]
    if view.file:
        line = sentence(
            "slack.not_uploaded" if view.file.content else "slack.empty_file", language, name=view.file.name
        )
        return [Post(line, [section(line)])]
    if way == Fallback.NO_FILES:
        return _posts(view, pages(body(view, view.text, way)))
    fits = way == Fallback.USUAL and len(view.text) <= _LONGEST_SPLIT
    if fits and len(split := pages(body(view, view.text, way))) <= (1 if view.slot else MAX_PAGES):
        return _posts(view, split)
    name = f"threadesk-{tag}.{'txt' if view.literal else 'md'}"
    excerpt = [
        *(pages(body(view, view.text[:_EXCERPT], way)) or [[]])[0],
        context(sentence("slack.attached", language, name=name)),
    ]
    return [Upload(name, name, view.text.encode()), *_posts(view, [excerpt])]
