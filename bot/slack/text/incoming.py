"""Undo what Slack's composer and wire format did to a person's words."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise

from rich.emoji import Emoji, NoEmoji

from threadesk.adapters.fences import split_language
from threadesk.bot.slack.text.elements import LIST, PREFORMATTED, QUOTE, Node

CODE = re.compile(r"(```.*?```|`[^`\n]+`)", re.DOTALL)
_TOKEN = re.compile(r"<((?:[@#!]|mailto:|tel:|[A-Za-z][\w+.-]*://)[^<>|\s]+)(?:\|([^<>]*))?>")
_INDENT = re.compile(r"(?m)^[ \xa0]+")
_LANGUAGE_FIELD = re.compile(r"[\w+#.-]+")
_EMOJI_NAME = re.compile(r"(?<![A-Za-z0-9\[:/]):([a-z0-9_+-]+):(?::skin-tone-([2-6]):)?(?![A-Za-z0-9\]])")
_SLICE_GOES_ON = re.compile(r"-?[A-Za-z0-9_]|\]")
_FIRST_SKIN_TONE = 0x1F3FB  # which Slack numbers 2
_MARKS = {"bold": "*", "italic": "_", "strike": "~", "code": "`"}
_MENTIONS = {
    "user": ("@", "user_id"),
    "usergroup": ("@", "usergroup_id"),
    "team": ("@", "team_id"),
    "broadcast": ("@", "range"),
    "channel": ("#", "channel_id"),
}


def typed(message: Node, bot_user: str) -> str:
    """What the person typed, without the bot's own mention."""
    parts = _parts(message)
    if parts:
        # The composer ends a section with the line break that leads to the next part.
        text = "\n".join(_part(part, bot_user).removesuffix("\n") for part in parts)
    else:
        text = _from_text(message.get("text") or "", bot_user)
    # Pasted indentation often arrives as no-break spaces, which no compiler takes.
    text = _INDENT.sub(lambda indent: " " * len(indent[0]), text).rstrip()
    body = text.lstrip()
    if "\n" not in body:
        return body
    # The first line keeps its indentation, as the lines below it do.
    body_start = len(text) - len(body)
    line_start = text.rfind("\n", 0, body_start) + 1
    return text[line_start:]


def mentions(message: Node, bot_user: str) -> bool:
    """Whether the message mentions the bot outside code."""
    parts = _parts(message)
    if parts:
        return any(_is_bot(leaf, bot_user) for leaf in _prose_leaves(parts))
    prose = CODE.split(message.get("text") or "")[::2]
    return any(token[1] == f"@{bot_user}" for piece in prose for token in _TOKEN.finditer(piece))


@cache
def _mention_of(user: str) -> re.Pattern[str]:
    return re.compile(rf"<@{re.escape(user)}(?:\|[^<>]*)?>[ \xa0]?")


def _from_text(text: str, bot_user: str) -> str:
    """What was typed, read from the top-level text of a message that has no rich_text."""
    pieces = CODE.split(text)  # prose and code, in turn
    own = _mention_of(bot_user)
    pieces[::2] = [_EMOJI_NAME.sub(_emoji_by_name, own.sub("", piece)) for piece in pieces[::2]]
    text = _TOKEN.sub(_token, "".join(pieces))
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _emoji_by_name(match: re.Match[str]) -> str:
    """A workspace's own emoji has no character, and keeps its name."""
    try:
        character = str(Emoji(match[1]))
    except NoEmoji:
        return match[0]
    return character + chr(_FIRST_SKIN_TONE + int(match[2]) - 2) if match[2] else character


def _emoji(leaves: list[Node], index: int) -> str:
    """An emoji as its characters, unless Slack found it in code such as `rows[1:100:2]`."""
    leaf = leaves[index]
    following = leaves[index + 1].get("text", "") if index + 1 < len(leaves) else ""
    if "`" in _marks(leaf) or _SLICE_GOES_ON.match(following):
        return _leaf(leaf)
    try:
        return "".join(chr(int(code, 16)) for code in str(leaf.get("unicode")).split("-"))
    except (ValueError, OverflowError):
        return _EMOJI_NAME.sub(_emoji_by_name, _leaf(leaf))


def _token(match: re.Match[str]) -> str:
    """A `<…>` token as it was typed."""
    target = match[1]
    label = match[2] or ""
    if target.startswith("!date^"):
        return label or target.split("^")[1]
    if target[0] in "@#!":
        sign = "#" if target[0] == "#" else "@"
        name = label.removeprefix(sign) or target[1:].removeprefix("subteam^")
        return sign + name
    return _link(target, label)


def _link(url: str, label: str) -> str:
    if not label:
        return url
    if _linked_by_slack(url, label):
        return label
    return f"{label} ({url})"


def _linked_by_slack(url: str, label: str) -> bool:
    """Whether Slack made the address out of the label, so that the person typed only the label."""
    address = url.removesuffix("/")
    for scheme in ("", "http://", "https://", "mailto:", "tel:"):
        if address == scheme + label.removesuffix("/"):
            return True
    return url.startswith("tel:") and re.sub(r"\D", "", url) == re.sub(r"\D", "", label)


def _parts(message: Node) -> list[Node]:
    blocks = message.get("blocks") or []
    return [part for block in blocks if block.get("type") == "rich_text" for part in block.get("elements", [])]


def _prose_leaves(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        if "elements" not in node:
            yield node
        elif node.get("type") != PREFORMATTED:
            yield from _prose_leaves(node["elements"])


def _is_bot(leaf: Node, bot_user: str) -> bool:
    return leaf.get("type") == "user" and leaf.get("user_id") == bot_user and "`" not in _marks(leaf)


def _part(part: Node, bot_user: str) -> str:
    """A section, list, quote or code block as Markdown."""
    kind = part.get("type")
    if kind == PREFORMATTED:
        return _fenced(part)
    if kind == LIST:
        text = _list(part, bot_user)
        return _quoted(text) if part.get("border") else text
    text = _styled(part.get("elements", []), bot_user)
    return _quoted(text) if kind == QUOTE else text


def _list(part: Node, bot_user: str) -> str:
    indent = "    " * part.get("indent", 0)
    lines = []
    for number, item in enumerate(part.get("elements", []), part.get("offset", 0) + 1):
        marker = f"{number}. " if part.get("style") == "ordered" else "- "
        lines.append(indent + marker + _part(item, bot_user))
    return "\n".join(lines)


def _quoted(text: str) -> str:
    return "> " + text.removesuffix("\n").replace("\n", "\n> ")


def _fenced(part: Node) -> str:
    """A code block as Markdown. The composer makes a language typed after the fence the block's first line."""
    block = "".join(map(_leaf, part.get("elements", []))).removesuffix("\n")
    language, code = split_language(block)
    declared = str(part.get("language") or "")
    if _LANGUAGE_FIELD.fullmatch(declared) and declared.lower() != language.lower():
        language = declared
        code = block
    fence = "`" * max((len(run) + 1 for run in re.findall("`{3,}", code)), default=3)
    return f"{fence}{language}\n{code}\n{fence}"


def _styled(leaves: list[Node], bot_user: str) -> str:
    """Put back the marks that the composer turned into styles: in unfenced code they were operators."""
    runs: list[tuple[str, str]] = []
    after_bot = False
    for index, leaf in enumerate(leaves):
        text = _emoji(leaves, index) if leaf.get("type") == "emoji" else _leaf(leaf)
        if after_bot and text.startswith((" ", "\xa0")):
            text = text[1:]
        after_bot = _is_bot(leaf, bot_user)
        if text and not after_bot:
            runs.append((_marks(leaf), text))
    return _marked(runs)


def _marked(runs: list[tuple[str, str]]) -> str:
    """Join runs of (marks, text). Each stretch is wrapped once, in the mark that reaches furthest: `_a *b* c_`."""
    stretches = []
    for marks, same_style in groupby(runs, lambda run: run[0]):
        stretches.append((marks, "".join(text for _, text in same_style)))
    stretches.append(("", ""))
    out: list[str] = []
    open_marks: list[str] = []
    for (marks, text), (next_marks, _) in pairwise(stretches):
        while any(mark not in marks for mark in open_marks):
            out.append(open_marks.pop())
        opening = [mark for mark in marks if mark not in open_marks]
        opening.sort(key=lambda mark: mark not in next_marks)
        out += [*opening, text]
        open_marks += opening
    out += reversed(open_marks)
    return "".join(out)


def _marks(leaf: Node) -> str:
    style = leaf.get("style") or {}
    return "".join(mark for name, mark in _MARKS.items() if style.get(name))


def _leaf(leaf: Node) -> str:
    kind = leaf.get("type", "")
    if kind in _MENTIONS:
        sign, key = _MENTIONS[kind]
        return f"{sign}{leaf.get(key, '')}"
    if kind == "emoji":
        tone = f":skin-tone-{leaf['skin_tone']}:" if leaf.get("skin_tone") else ""
        return f":{leaf.get('name', '')}:{tone}"
    text = str(leaf.get("text") or leaf.get("fallback") or leaf.get("label") or leaf.get("value") or "")
    if leaf.get("url"):
        return _link(leaf["url"], text)
    return text or str(leaf.get("timestamp", ""))
