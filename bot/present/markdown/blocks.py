"""Markdown as a tree of JSON, which a console lays out. It holds only text and safe links.

Each block has a `type`, and besides:

    paragraph   `leaves`: text and links, as in inline.py
    heading     `level`, `leaves`
    list        `items`, each with its `blocks` and its `number`, which is None for a bullet
    quote       `blocks`
    table       `alignments`, and `rows` of cells, each a list of leaves. The first row is the heading
    code        `caption`, a file's `extension`, and `pieces`, as in highlight.py
    rule
    source      `leaves` that together are the text as it was written; `fixed_width` when its columns should line up
"""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from threadesk.bot.present.markdown.highlight import Highlighter, extension_of, language_in
from threadesk.bot.present.markdown.inline import Node, leaves, linked, merged, plain
from threadesk.bot.present.markdown.parser import parser
from threadesk.bot.present.markdown.tables import alignment, cells

MAX_PARSED = 300_000  # characters. The tree of a longer text would be slow to send and to draw
_MARKED = re.compile(r"(?P<code>(?<!`)`[^`\n]+`(?!`))|(?P<bold>(?<![\w*/)])\*\*[^*\s/`][^*`\n]*\*\*)")
_MARK_LENGTHS = {"code": 1, "bold": 2}
_LINE_BREAK = re.compile(r"\r\n?|\n")


def rendered(text: str) -> list[Node]:
    """The text as its author meant it to look."""
    if len(text) > MAX_PARSED:
        return literal(text)
    return _Reader(parser().parse(text)).blocks()


def exact(text: str) -> list[Node]:
    """The text for someone who signs it. Code stands apart from its fences, and every other character stays."""
    if len(text) > MAX_PARSED:
        return literal(text)
    lines = _LINE_BREAK.split(text)
    highlighter = Highlighter()
    tokens: list[Token] = []
    parser().block.parse("\n".join(lines), parser(), {}, tokens)
    blocks = []
    done = 0
    for token in tokens:
        if token.type not in ("fence", "table") or token.level or not token.map:
            continue
        start, end = token.map
        blocks += _source(lines[done:start])
        if token.type == "fence":
            blocks.append(_code(token, highlighter))
        else:
            blocks += _source(lines[start:end], fixed_width=True)
        done = end
    return blocks + _source(lines[done:])


def literal(text: str) -> list[Node]:
    """A text that is not Markdown. Only its web addresses become links."""
    if not text:
        return []
    found = merged(linked(text)) if len(text) <= MAX_PARSED else [plain(text)]
    return [{"type": "source", "leaves": found, "fixed_width": False}]


def _source(lines: list[str], *, fixed_width: bool = False) -> list[Node]:
    text = "\n".join(lines).strip("\n")
    if not text:
        return []
    found = []
    done = 0
    for span in _MARKED.finditer(text):
        style = str(span.lastgroup)
        length = _MARK_LENGTHS[style]
        mark = plain(span[0][:length]) | {"style": {"mark": True}}
        inner = plain(span[0][length:-length]) | {"style": {style: True}}
        found += [*linked(text[done : span.start()]), mark, inner, mark]
        done = span.end()
    return [{"type": "source", "leaves": merged(found + linked(text[done:])), "fixed_width": fixed_width}]


def _code(token: Token, highlighter: Highlighter) -> Node:
    caption = token.info.strip()
    language = language_in(caption)
    pieces = highlighter.pieces(token.content.removesuffix("\n"), language)
    return {"type": "code", "caption": caption, "extension": extension_of(language), "pieces": pieces}


def _table(source: str) -> Node:
    """Short rows are not filled up, since one wide row would then multiply the size of all."""
    head, rule, *body = (cells(line) for line in source.split("\n"))
    rows = [[_cell(cell) for cell in row] for row in (head, *body)]
    return {"type": "table", "alignments": [alignment(marks) for marks in rule], "rows": rows}


def _cell(text: str) -> list[Node]:
    return leaves(parser().parseInline(text)[0].children or []) if text else []


class _Reader:
    """Nests the parser's flat list of tokens. The parser limits how deep they go."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = iter(tokens)
        self._highlighter = Highlighter()

    def blocks(self) -> list[Node]:
        """The blocks up to the end of the one that is open."""
        return [self._block(token) for token in self._children()]

    def _children(self) -> Iterator[Token]:
        for token in self._tokens:
            if token.nesting < 0:
                return
            yield token

    def _block(self, token: Token) -> Node:
        match token.type:
            case "heading_open":
                return {"type": "heading", "level": int(token.tag[1]), "leaves": self._leaves()}
            case "paragraph_open":
                return {"type": "paragraph", "leaves": self._leaves()}
            case "bullet_list_open" | "ordered_list_open":
                return {"type": "list", "items": self._items()}
            case "blockquote_open":
                return {"type": "quote", "blocks": self.blocks()}
            case "table":
                return _table(token.content)
            case "hr":
                return {"type": "rule"}
            case _:
                return _code(token, self._highlighter)

    def _leaves(self) -> list[Node]:
        return [leaf for token in self._children() for leaf in leaves(token.children or [])]

    def _items(self) -> list[Node]:
        items: list[Node] = []
        written = ""
        for token in self._children():
            number = None
            if token.info:  # "1. 1. 1." counts up; any other number stays as it was written
                number = items[-1]["number"] + 1 if token.info == written else int(token.info)
            written = token.info
            items.append({"number": number, "blocks": self.blocks()})
        return items
