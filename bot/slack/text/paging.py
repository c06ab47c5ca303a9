"""Split blocks into messages that Slack accepts."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from threadesk.bot.slack.text.elements import LIST, SECTION, Node, group
from threadesk.bot.slack.text.tables import as_text

# Of 50 blocks and 11,000 characters, the caller may add 6 and 1,500.
MAX_BLOCKS = 44
MAX_WEIGHT = 9_499

# Slack may count the JSON around the text too, so each element weighs about what that takes.
_LEAF_WEIGHT = 26
_STYLE_WEIGHT = 24
_URL_WEIGHT = 9
_CONTAINER_WEIGHT = 45
_LIST_WEIGHT = 85


def pages(blocks: list[Node]) -> list[list[Node]]:
    """The blocks of each message, in order. A block that is not rich_text is never split."""
    paginator = _Paginator()
    for block in blocks:
        paginator.block = None
        if block["type"] == "table":
            paginator.add_table(block)
            continue
        if block["type"] != "rich_text":
            paginator.add_block(block, len(json.dumps(block, ensure_ascii=False)))
            continue
        for part in block["elements"]:
            if part["type"] == LIST:
                paginator.add_list(part)
            else:
                paginator.add_part(part)
    return paginator.pages


class _Paginator:
    """Fills one page after another. `room` is the weight left on the last, and `block` its open rich_text."""

    def __init__(self) -> None:
        self.pages: list[list[Node]] = []
        self.block: Node | None = None
        self.room = 0

    def add_block(self, block: Node, weight: int) -> None:
        if weight > self.room or len(self.pages[-1]) == MAX_BLOCKS:
            self._new_page()
        self.pages[-1].append(block)
        self.room -= weight

    def add_table(self, table: Node) -> None:
        """Slack takes one table a message. It weighs as much as the text that stands in for it after a refusal."""
        if self.pages and any(block["type"] == "table" for block in self.pages[-1]):
            self._new_page()
        self.add_block(table, len(as_text(table)) + 2 * _CONTAINER_WEIGHT + _LEAF_WEIGHT)

    def add_part(self, part: Node) -> None:
        for leaves in self._fit(part["elements"], _CONTAINER_WEIGHT):
            self._parts().append({**part, "elements": leaves})

    def add_list(self, part: Node) -> None:
        """Add a list item by item. On a new page it goes on as a new list, numbered from where it was."""
        open_list: Node | None = None
        for index, item in enumerate(part["elements"]):
            for piece, leaves in enumerate(self._fit(item["elements"], _CONTAINER_WEIGHT, _LIST_WEIGHT)):
                parts = self._parts()
                if piece:
                    # The rest of a long item must not get a number of its own.
                    parts.append(group(SECTION, leaves))
                    open_list = None
                    continue
                if open_list is None or not parts:
                    open_list = {**part, "elements": []}
                    if index and part["style"] == "ordered":
                        open_list["offset"] = part.get("offset", 0) + index
                    parts.append(open_list)
                    self.room -= _LIST_WEIGHT
                open_list["elements"].append({**item, "elements": leaves})

    def _fit(self, leaves: list[Node], around: int, spare: int = 0) -> Iterator[list[Node]]:
        """Yield the leaves in pieces, each once the current page has room for it and for `spare`."""
        leaves = [leaf for leaf in leaves if leaf.get("text") != ""]
        if not leaves:
            return
        margin = around + spare + _CONTAINER_WEIGHT
        weight = sum(map(_weight, leaves))
        fits_a_page = weight + margin <= MAX_WEIGHT
        needed = weight + margin if fits_a_page else MAX_WEIGHT // 2
        if self.room < needed or (self.block is None and len(self.pages[-1]) == MAX_BLOCKS):
            self._new_page()
        pieces = [leaves] if fits_a_page else _pieces(leaves, self.room - margin, MAX_WEIGHT - margin)
        for index, piece in enumerate(pieces):
            if index:
                self._new_page()
            self.room -= around + sum(map(_weight, piece))
            yield piece

    def _parts(self) -> list[Node]:
        """The parts of the open rich_text block, which is started if there is none."""
        if self.block is None:
            self.block = group("rich_text", [])
            self.pages[-1].append(self.block)
            self.room -= _CONTAINER_WEIGHT
        parts: list[Node] = self.block["elements"]
        return parts

    def _new_page(self) -> None:
        self.pages.append([])
        self.block = None
        self.room = MAX_WEIGHT


def _weight(leaf: Node) -> int:
    address = _URL_WEIGHT + len(leaf["url"]) if "url" in leaf else 0
    return _LEAF_WEIGHT + _STYLE_WEIGHT * len(leaf.get("style", ())) + len(leaf.get("text", "")) + address


def _pieces(leaves: list[Node], room: int, full_room: int) -> Iterator[list[Node]]:
    """Cut a run of leaves to fit `room`, then `full_room` each."""
    run = _LeafRun(leaves)
    start = 0
    while start < len(run.text):
        end = max(run.end_of_piece(start, room), start + 1)
        yield run.between(start, end)
        start = end
        room = full_room


class _LeafRun:
    """Leaves, addressed by position in their joined text. Only text is cut, so a link counts as one position."""

    def __init__(self, leaves: list[Node]) -> None:
        texts = [leaf["text"] if leaf["type"] == "text" else "\ufffc" for leaf in leaves]
        self.text = "".join(texts)
        self._leaves = leaves
        self._starts = [0, *accumulate(map(len, texts))]

    def end_of_piece(self, start: int, room: int) -> int:
        """Where a piece that begins at `start` must end to weigh at most `room`."""
        end = start
        for index in range(self._index_at(start), len(self._leaves)):
            leaf_end = self._starts[index + 1]
            overhead = _weight(self._leaves[index]) - (leaf_end - self._starts[index])
            room -= overhead
            taken = max(min(room, leaf_end - end), 0)
            end += taken
            room -= taken
            if end < leaf_end:
                return _boundary(self.text, start, end)
        return end

    def between(self, start: int, end: int) -> list[Node]:
        piece = []
        for index in range(self._index_at(start), self._index_at(end - 1) + 1):
            leaf = self._leaves[index]
            if leaf["type"] == "text":
                text_start = max(start, self._starts[index])
                text_end = min(end, self._starts[index + 1])
                leaf = {**leaf, "text": self.text[text_start:text_end]}
            piece.append(leaf)
        return piece

    def _index_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1


def _boundary(text: str, start: int, end: int) -> int:
    """The best place to cut that does not waste much of the page."""
    for gap, least in (("\n\n", 0.9), ("\n", 0.5), (" ", 0.5)):
        found = text.rfind(gap, start + int((end - start) * least), end)
        if found >= 0:
            return found + len(gap)
    return end
