"""Split blocks into messages that Slack accepts."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from threadesk.bot.slack.text.elements import LIST, SECTION, Node, group

# Of 50 blocks and 11,000 characters, the caller may add 6 and 1,500.
MAX_BLOCKS = 44
MAX_WEIGHT = 9_499

# Slack may count the JSON around the text too, so each element weighs about what that takes.
_LEAF = 26
_STYLE = 24
_URL = 9
_HOLDER = 45
_LIST = 85


def pages(blocks: list[Node]) -> list[list[Node]]:
    """The blocks of each message, in order. A block that is not rich_text is never split."""
    book = _Book()
    for block in blocks:
        book.block = None
        if block["type"] != "rich_text":
            book.add_block(block, len(json.dumps(block, ensure_ascii=False)))
            continue
        for part in block["elements"]:
            if part["type"] == LIST:
                book.add_list(part)
            else:
                book.add_part(part)
    return book.pages


class _Book:
    def __init__(self) -> None:
        self.pages: list[list[Node]] = []
        self.block: Node | None = None
        self.room = 0

    def add_block(self, block: Node, weight: int) -> None:
        if weight > self.room or len(self.pages[-1]) == MAX_BLOCKS:
            self._turn()
        self.pages[-1].append(block)
        self.room -= weight

    def add_part(self, part: Node) -> None:
        for leaves in self._fit(part["elements"], _HOLDER):
            self._parts().append({**part, "elements": leaves})

    def add_list(self, part: Node) -> None:
        shown: Node | None = None
        for index, item in enumerate(part["elements"]):
            for piece, leaves in enumerate(self._fit(item["elements"], _HOLDER, _LIST)):
                parts = self._parts()
                if piece:
                    # The rest of a long item must not get a number of its own.
                    parts.append(group(SECTION, leaves))
                    shown = None
                    continue
                if shown is None or not parts:
                    shown = {**part, "elements": []}
                    if index and part["style"] == "ordered":
                        shown["offset"] = part.get("offset", 0) + index
                    parts.append(shown)
                    self.room -= _LIST
                shown["elements"].append({**item, "elements": leaves})

    def _fit(self, leaves: list[Node], around: int, spare: int = 0) -> Iterator[list[Node]]:
        """Yield the leaves in pieces, each once the current page has room for it and for `spare`."""
        leaves = [leaf for leaf in leaves if leaf.get("text") != ""]
        if not leaves:
            return
        margin = around + spare + _HOLDER
        weight = sum(map(_weight, leaves))
        fits_a_page = weight + margin <= MAX_WEIGHT
        needed = weight + margin if fits_a_page else MAX_WEIGHT // 2
        if self.room < needed or (self.block is None and len(self.pages[-1]) == MAX_BLOCKS):
            self._turn()
        pieces = [leaves] if fits_a_page else _pieces(leaves, self.room - margin, MAX_WEIGHT - margin)
        for index, piece in enumerate(pieces):
            if index:
                self._turn()
            self.room -= around + sum(map(_weight, piece))
            yield piece

    def _parts(self) -> list[Node]:
        if self.block is None:
            self.block = group("rich_text", [])
            self.pages[-1].append(self.block)
            self.room -= _HOLDER
        parts: list[Node] = self.block["elements"]
        return parts

    def _turn(self) -> None:
        self.pages.append([])
        self.block, self.room = None, MAX_WEIGHT


def _weight(leaf: Node) -> int:
    address = _URL + len(leaf["url"]) if "url" in leaf else 0
    return _LEAF + _STYLE * len(leaf.get("style", ())) + len(leaf.get("text", "")) + address


def _pieces(leaves: list[Node], room: int, full_room: int) -> Iterator[list[Node]]:
    """Cut a run of leaves to fit `room`, then `full_room` each. Only text is cut: a link counts as one place."""
    texts = [leaf["text"] if leaf["type"] == "text" else "\ufffc" for leaf in leaves]
    whole, starts = "".join(texts), [0, *accumulate(map(len, texts))]
    start = 0
    while start < len(whole):
        first, end = bisect_right(starts, start) - 1, start
        for index in range(first, len(leaves)):
            room -= _weight(leaves[index]) - len(texts[index])
            step = max(min(room, starts[index + 1] - end), 0)
            end, room = end + step, room - step
            if end < starts[index + 1]:
                end = _boundary(whole, start, end)
                break
        end = max(end, start + 1)
        yield [
            {**leaves[index], "text": whole[max(start, starts[index]) : min(end, starts[index + 1])]}
            if leaves[index]["type"] == "text"
            else leaves[index]
            for index in range(first, bisect_right(starts, end - 1))
        ]
        start, room = end, full_room


def _boundary(text: str, start: int, end: int) -> int:
    """The best place to cut that does not waste much of the page."""
    for gap, least in (("\n\n", 0.9), ("\n", 0.5), (" ", 0.5)):
        found = text.rfind(gap, start + int((end - start) * least), end)
        if found >= 0:
            return found + len(gap)
    return end
