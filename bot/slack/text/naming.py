"""Shows Slack's ids as names, and emoji codes as emoji, outside code. A name is plain text, so it pings nobody."""

import re
from collections.abc import Iterator, Mapping

from rich.cells import cell_len
from rich.emoji import Emoji, NoEmoji

from threadesk.bot.present.markdown.inline import merged
from threadesk.bot.slack.text.elements import PREFORMATTED, SECTION, Node, group, plain

type Names = Mapping[str, str]  # by id, without the sign

_MENTION = re.compile(r"<(?:@(?=[UW])|#(?=[CG])|!subteam\^(?=S))(?P<id>[A-Z0-9]{2,20})(?:\|(?P<label>[^<>\n]{0,80}))?>")
_CODE = r":[a-z0-9_+-]{1,60}:"
# Not a part of `10:100:5`, `a[:x:]` or `std::a::b`.
_EMOJI_RUN = re.compile(rf"(?<![A-Za-z0-9_:\[/\\])(?:{_CODE}){{1,50}}(?![A-Za-z0-9_:\]/\\])")
_SKIN_TONES = {f"skin-tone-{number}": chr(0x1F3FB + number - 2) for number in range(2, 7)}
_AS_EMOJI = "\ufe0f"  # without it, an old symbol such as ⚠ is drawn as a letter
_CODE_SPAN = re.compile(r"(`+[^`]*`*)")


def mentioned(blocks: list[Node]) -> list[str]:
    """The ids that the blocks' prose mentions, each once."""
    found = (match["id"] for text in _prose(blocks) for match in _MENTION.finditer(text))
    return list(dict.fromkeys(found))


def named(nodes: list[Node], names: Names) -> list[Node]:
    """The blocks with names and emoji."""
    return [new for node in nodes for new in _named(node, names)]


def named_line(source: str, names: Names) -> str:
    """Markdown with names and emoji, for a notification."""
    pieces = _CODE_SPAN.split(source)
    for index in range(0, len(pieces), 2):
        pieces[index] = _MENTION.sub(lambda match: _name(match, names), _with_emoji(pieces[index]))
    return "".join(pieces)


def _is_code(node: Node) -> bool:
    return bool(node["type"] == PREFORMATTED or (node["type"] == "text" and "code" in node.get("style", ())))


def _prose(nodes: list[Node]) -> Iterator[str]:
    for node in nodes:
        if _is_code(node):
            continue
        if node["type"] in ("text", "raw_text"):
            yield node["text"]
        for children in node.get("rows") or [node.get("elements", [])]:
            yield from _prose(children)


def _named(node: Node, names: Names) -> list[Node]:
    if _is_code(node):
        return [node]
    if node["type"] == "text":
        return _leaves(node, names)
    if node["type"] == "raw_text":
        return [_cell(node["text"], names)]
    if node["type"] == "table":
        return [node | {"rows": [named(row, names) for row in node["rows"]]}]
    if "elements" in node:
        return [node | {"elements": named(node["elements"], names)}]
    return [node]


def _cell(text: str, names: Names) -> Node:
    leaves = _leaves(plain(text), names)
    if leaves == [plain(text)]:
        return {"type": "raw_text", "text": text}
    return group("rich_text", [group(SECTION, leaves)])


def _leaves(leaf: Node, names: Names) -> list[Node]:
    text = leaf["text"]
    if ":" not in text and "<" not in text:
        return [leaf]
    leaves = []
    done = 0
    for match in _MENTION.finditer(text):
        leaves.append(leaf | {"text": _with_emoji(text[done : match.start()])})
        if match[0].startswith("<#") and match["id"] not in names:
            # It may be private. Slack then names it only to those who may know it.
            leaves.append({"type": "channel", "channel_id": match["id"]})
        else:
            leaves.append(leaf | {"text": _name(match, names)})
        done = match.end()
    return merged([*leaves, leaf | {"text": _with_emoji(text[done:])}])


def _name(mention: re.Match[str], names: Names) -> str:
    sign = "#" if mention[0].startswith("<#") else "@"
    label = (mention["label"] or "").removeprefix(sign)
    return sign + (names.get(mention["id"]) or label or mention["id"])


def _with_emoji(text: str) -> str:
    return _EMOJI_RUN.sub(lambda run: re.sub(_CODE, _emoji, run[0]), text)


def _emoji(code: re.Match[str]) -> str:
    name = code[0].strip(":")
    if name in _SKIN_TONES:
        return _SKIN_TONES[name]
    for spelling in (name, name.replace("-", "_"), name.removeprefix("large_")):  # Slack's own differ in these ways
        try:
            emoji = str(Emoji(spelling))
        except NoEmoji:
            continue
        return emoji + _AS_EMOJI if len(emoji) == cell_len(emoji) == 1 else emoji
    return code[0]
