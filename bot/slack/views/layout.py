"""Lays a view out as the posts and uploads that carry it whole."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import IntEnum

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.content import File
from threadesk.bot.present.visible import revealed
from threadesk.bot.slack.text import literal, markdown, pages, preview
from threadesk.bot.slack.text.naming import Names, mentioned, named, named_line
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
type NameFinder = Callable[[list[str]], Awaitable[Names]]


async def lay_out(view: View, tag: str, language: Language, fallback: Fallback, find_names: NameFinder) -> list[Step]:
    """The steps that show a view. `tag` tells its uploads from all others in the thread."""
    if view.file:
        return [_file_step(view.file, tag, language, fallback)]
    uploads: list[Step] = []
    split = _whole(view, fallback)
    if split is None:
        upload, page = _as_file(view, tag, language, fallback)
        uploads = [upload]
        split = [page]
    if not _is_native(view, fallback):
        return [*uploads, *_posts(view, split, view.text)]
    # Names come after the split, which must be the same on every try, whatever Slack tells then.
    ids = mentioned([block for page in split for block in page])
    names = await find_names(ids) if ids else {}
    split = [named(page, names) for page in split]
    return [*uploads, *_posts(view, split, named_line(view.text[:_EXCERPT], names))]


def _is_native(view: View, fallback: Fallback) -> bool:
    """Whether the text may get tables, names and emoji. What is signed or literal keeps its letters."""
    return fallback == Fallback.NONE and not (view.literal or view.signed)


def _whole(view: View, fallback: Fallback) -> list[list[Json]] | None:
    """The pages of the whole text, or None when it must go as a file."""
    if fallback == Fallback.NO_FILES:
        return pages(body(view, view.text, fallback))
    if fallback == Fallback.AS_FILE or len(view.text) > _LONGEST_SPLIT:
        return None
    most = 1 if view.slot else MAX_PAGES  # only one message can be replaced
    blocks = markdown(view.text, native=True) if _is_native(view, fallback) else body(view, view.text)
    split = pages(blocks)
    if len(split) > most and any(block["type"] == "table" for block in blocks):  # each takes a message of its own
        split = pages(markdown(view.text, native=True, tables=False))
    return split if len(split) <= most else None


def body(view: View, text: str, fallback: Fallback = Fallback.NONE) -> list[Json]:
    """The blocks of a view's text, or of a part of it, in the plain kinds that every surface takes."""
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


def _as_file(view: View, tag: str, language: Language, fallback: Fallback) -> tuple[Upload, list[Json]]:
    """The whole text as a file, and a page with its beginning."""
    content = view.text.encode()
    if view.slot:  # an edit may change the text, and the message must then name another file
        tag += f"-{hashlib.sha256(content).hexdigest()[:12]}"
    name = f"threadesk-{tag}.{'txt' if view.literal else 'md'}"
    excerpt_pages = pages(body(view, view.text[:_EXCERPT], fallback))
    excerpt = excerpt_pages[0] if excerpt_pages else []
    pointer = context(sentence("slack.attached", language, name=name))
    return Upload(name, name, content), [*excerpt, pointer]


def _posts(view: View, split: list[list[Json]], text: str) -> list[Step]:
    summary = view.summary or preview(text)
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
