"""Inline Markdown tokens as flat leaves: `text`, or a `link` with its `url`, each perhaps with a `style`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from markdown_it.token import Token

from threadesk.bot.present.markdown.parser import is_safe

type Node = dict[str, Any]

MAX_URL = 3000
MAX_LABEL = 500

_STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
_BARE_URL = re.compile(r"https?://[A-Za-z0-9][^\s<>\"`|]*")
_BRACKET_OR_PARTICLE = re.compile(r"[(\[]|[)\]]|(?<=[A-Za-z0-9])(?:[은는이가을를에와과의로]|에서|으로|입니다)[.,!?]*$")
_ADDRESS_LIKE = re.compile(r"\S[.:@/。．｡․]\S")


def plain(text: str) -> Node:
    return {"type": "text", "text": text}


def leaves(tokens: list[Token], *, bold: bool = False) -> list[Node]:
    """The text and link elements that show these inline tokens."""
    open_styles = Counter(bold=int(bold))
    return merged(list(_leaves(iter(tokens), open_styles)))


def merged(nodes: list[Node]) -> list[Node]:
    """Join neighbouring text of one style, and leave out empty text."""
    out: list[Node] = []
    filled = (node for node in nodes if node.get("text") != "")
    for (kind, _), same in groupby(filled, lambda node: (node["type"], node.get("style"))):
        run = list(same)
        if kind == "text":
            out.append({**run[0], "text": "".join(node["text"] for node in run)})
        else:
            out += run
    return out


def _leaves(tokens: Iterator[Token], depth: Counter[str]) -> Iterator[Node]:
    for token in tokens:
        if token.tag in _STYLES:
            depth[_STYLES[token.tag]] += token.nesting
            continue
        style = {name: True for name, count in depth.items() if count}
        if token.type == "code_inline":
            nodes = [plain(token.content)]
            style["code"] = True
        elif token.type == "link_open":
            nodes = _link(token, _label(tokens))
        elif token.type == "image":
            nodes = _link(token, _label(iter(token.children or [])))
        else:
            nodes = linked(_content(token))
        for node in nodes:
            yield {**node, "style": style} if style else node


def _label(tokens: Iterator[Token]) -> str:
    """A link's label, read by consuming the tokens up to its end. An image or link inside it shows its address."""
    words = []
    for token in tokens:
        if token.type == "link_close":
            break
        if token.type in ("image", "link_open"):
            inner_tokens = iter(token.children or []) if token.type == "image" else tokens
            words.append(f"{_label(inner_tokens)} ({_address(token)}){_title(token)}")
        else:
            words.append(_content(token))
    return "".join(words)


def _content(token: Token) -> str:
    return "\n" if token.type == "hardbreak" else token.content


def _address(token: Token) -> str:
    return str(token.attrs.get("href") or token.attrs.get("src") or "")


def _title(token: Token) -> str:
    return f' "{token.attrs["title"]}"' if token.attrs.get("title") else ""


def _link(token: Token, label: str) -> list[Node]:
    """A link or an image. An unsafe address stays text, and a label that could pass for another address is no link."""
    url = _address(token)
    title = plain(_title(token))
    if not is_safe(url) or len(url) > MAX_URL:
        prefix = "!" if token.type == "image" else ""
        return [plain(f"{prefix}[{label}]({url})"), title]
    link = {"type": "link", "url": url}
    if not label.strip() or label == url:
        return [link, title]
    is_own_address = url.removesuffix("/") in (f"https://{label}", f"http://{label}", f"mailto:{label}")
    if len(label) > MAX_LABEL or (_ADDRESS_LIKE.search(label) and not is_own_address):
        return [plain(f"{label} ("), link, plain(")"), title]
    return [{**link, "text": label}, title]


def linked(text: str) -> list[Node]:
    """The text, with its bare URLs as links."""
    nodes: list[Node] = []
    done = 0
    for match in _BARE_URL.finditer(text):
        url = _trimmed(match[0])
        if len(url) <= MAX_URL:
            nodes.append(plain(text[done : match.start()]))
            nodes.append({"type": "link", "url": url})
            done = match.start() + len(url)
    return [*nodes, plain(text[done:])]


def _trimmed(url: str) -> str:
    """The URL without what belongs to the sentence: punctuation, a closing bracket or a Korean particle."""
    depth = 0
    for mark in _BRACKET_OR_PARTICLE.finditer(url):
        depth += 1 if mark[0] in "([" else -1
        if depth < 0:
            url = url[: mark.start()]
            break
    return url.rstrip(".,;:!?'*。")
