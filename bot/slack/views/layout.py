"""Lays a view out as the posts and uploads that carry it whole."""

import hashlib
from dataclasses import dataclass
from enum import IntEnum

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.content import File
from threadesk.bot.present.visible import revealed
from threadesk.bot.slack.text import literal, markdown, pages, preview
from threadesk.bot.slack.views.blocks import context, section, sentence
from threadesk.bot.slack.views.view import View
from threadesk.config.catalogue import Language

MAX_PAGES = 6
_LONGEST_SPLIT = 60_000  # characters; no longer text fits the pages, so it is not even parsed
_EXCERPT = 2_000


class Fallback(IntEnum):
    """How a view is laid out. Each is what is left when Slack has refused the one before."""

    NONE = 0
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


type Step = Post | Upload


def lay_out(view: View, tag: str, language: Language, fallback: Fallback) -> list[Step]:
    """The steps that show a view. `tag` tells its uploads from all others in the thread."""
    if view.file:
        return [_file_step(view.file, tag, language, fallback)]
    if fallback == Fallback.NO_FILES:
        return _posts(view, pages(body(view, view.text, fallback)))
    if fallback == Fallback.NONE and len(view.text) <= _LONGEST_SPLIT:
        split = pages(body(view, view.text, fallback))
        most = 1 if view.slot else MAX_PAGES  # only one message can be replaced
        if len(split) <= most:
            return _posts(view, split)
    return _as_file(view, tag, language, fallback)


def body(view: View, text: str, fallback: Fallback = Fallback.NONE) -> list[Json]:
    """The blocks of a view's text, or of a part of it."""
    blocks = literal(text) if view.literal or fallback != Fallback.NONE else markdown(text)
    if view.signed:
        for block in blocks:
            _expose(block)
    return blocks


def _file_step(file: File, tag: str, language: Language, fallback: Fallback) -> Step:
    if file.content and fallback != Fallback.NO_FILES:
        return Upload(file.name, f"{file.name} ({tag})", file.content)
    line = sentence("slack.not_uploaded" if file.content else "slack.empty_file", language, name=file.name)
    return Post(line, [section(line)])


def _as_file(view: View, tag: str, language: Language, fallback: Fallback) -> list[Step]:
    """The whole text as a file, and a message with its beginning."""
    content = view.text.encode()
    if view.slot:  # an edit may change the text, and the message must then name another file
        tag += f"-{hashlib.sha256(content).hexdigest()[:12]}"
    name = f"threadesk-{tag}.{'txt' if view.literal else 'md'}"
    excerpt_pages = pages(body(view, view.text[:_EXCERPT], fallback))
    excerpt = excerpt_pages[0] if excerpt_pages else []
    pointer = context(sentence("slack.attached", language, name=name))
    return [Upload(name, name, content), *_posts(view, [[*excerpt, pointer]])]


def _posts(view: View, split: list[list[Json]]) -> list[Step]:
    summary = view.summary or preview(view.text)
    if not split:
        split = [[] if view.above else literal(summary)]
    split[0] = [*view.above, *split[0]]
    split[-1] = [*split[-1], *view.below]
    return [Post(summary, blocks) for blocks in split]


def _expose(node: Json) -> None:
    """Shows what Markdown can hide: an invisible character spelled as an entity, and an address behind a label."""
    if node["type"] == "link" and "text" in node and node["url"] not in node["text"]:
        node["text"] += f" ({node['url']})"
    if "text" in node:
        node["text"] = revealed(node["text"])
    for child in node.get("elements", ()):
        _expose(child)
