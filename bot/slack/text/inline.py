"""Inline Markdown tokens to text and link elements."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from markdown_it.token import Token

from threadesk.bot.slack.text.elements import Node, plain
from threadesk.bot.slack.text.parser import is_safe

MAX_URL = 3000
MAX_LABEL = 500

_STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
_BARE_URL = re.compile(r"https?://[A-Za-z0-9][^\s<>\"`|]*")
_ADDRESS_LIKE = re.compile(r"\S[.:@/。．｡․]\S")


def leaves(tokens: list[Token], *, bold: bool = False) -> list[Node]:
    return merged(list(_leaves(iter(tokens), Counter(bold=int(bold)))))


def merged(nodes: list[Node]) -> list[Node]:
    """Join neighbouring text of one style, and leave out empty text."""
    out: list[Node] = []
    filled = (node for node in nodes if node.get("text") != "")
    for (kind, _), same in groupby(filled, lambda node: (node["type"], node.get("style"))):
        run = list(same)
        out += [{**run[0], "text": "".join(node["text"] for node in run)}] if kind == "text" else run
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
            nodes = _linked("\n" if token.type == "hardbreak" else token.content)
        for node in nodes:
            yield {**node, "style": style} if style else node


def _label(tokens: Iterator[Token]) -> str:
    """Consume the tokens up to the end of the link. An image inside it shows its address."""
    words = []
    for token in tokens:
        if token.type == "link_close":
            break
        if token.type == "image" or token.type == "link_open":
            inner = _label(iter(token.children or [])) if token.type == "image" else _label(tokens)
            words.append(f"{inner} ({_address(token)}){_title(token)}")
        else:
            words.append("\n" if token.type == "hardbreak" else token.content)
    return "".join(words)


def _address(token: Token) -> str:
    return str(token.attrs.get("href") or token.attrs.get("src") or "")


def _title(token: Token) -> str:
    return f' "{token.attrs["title"]}"' if token.attrs.get("title") else ""


def _link(token: Token, label: str) -> list[Node]:
    url, title = _address(token), plain(_title(token))
    if not is_safe(url) or len(url) > MAX_URL:
        return [plain(f"{'!' if token.type == 'image' else ''}[{label}]({url})"), title]
    link = {"type": "link", "url": url}
    if not label.strip() or label == url:
        return [link, title]
    is_own_address = url.removesuffix("/") in (f"https://{label}", f"http://{label}", f"mailto:{label}")
    if len(label) > MAX_LABEL or (_ADDRESS_LIKE.search(label) and not is_own_address):
        return [plain(f"{label} ("), link, plain(")"), title]
    return [{**link, "text": label}, title]


def _linked(text: str) -> list[Node]:
    nodes: list[Node] = []
    done = 0
    for match in _BARE_URL.finditer(text):
        url = _trimmed(match[0])
        if len(url) <= MAX_URL:
            nodes += plain(text[done : match.start()]), {"type": "link", "url": url}
            done = match.start() + len(url)
    return [*nodes, plain(text[done:])]


def _trimmed(url: str) -> str:
    """Leave the sentence its punctuation, its closing bracket and its Korean particle."""
    depth = 0
    for mark in re.finditer(r"[(\[]|[)\]]|(?<=[A-Za-z0-9])(?:[은는이가을를에와과의로]|에서|으로|입니다)[.,!?]*$", url):
        depth += 1 if mark[0] in "([" else -1
        if depth < 0:
            url = url[: mark.start()]
            break
    return url.rstrip(".,;:!?'*。")
