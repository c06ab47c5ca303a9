"""Slack's text format, mrkdwn: encodes what a person typed, and parses it into rich_text."""

import html
import re
from itertools import groupby

from threadesk.adapters.playground.model import NAMES
from threadesk.adapters.runtime.jsontext import Json

_CODE = re.compile(r"(```.+?```|`[^`\n]+`)", re.S)
_DOMAIN = r"(?:[a-z0-9-]{1,63}\.){1,8}(?:com|org|net|edu|gov|io|dev|ai|app|co|kr|py|sh)\b"
_TAIL = r"""[^\s<>|`"']*[^\s<>|`"'.,;:!?)\]*_~]"""
_TYPED = re.compile(
    rf"(?P<url>https?://{_TAIL})|(?<![\w.@/+-])(?:(?P<mail>[\w.+-]{{1,64}}@{_DOMAIN})"
    rf"|(?P<domain>{_DOMAIN}(?![.]\w|\()(?:/{_TAIL})?)|@(?P<name>\w+))|[&<>]",
    re.A | re.I,
)
_INLINE = re.compile(
    r"`(?P<code>[^`\n]+)`|<(?P<token>[^<>\n]+)>"
    r"|(?<![\w*_~])(?P<mark>[*_~])(?!\s)(?P<styled>(?:(?!(?P=mark))[^\n])+)(?<!\s)(?P=mark)(?![\w*])"
)
_FENCED = re.compile(r"```(.+?)```", re.S)
_QUOTE = re.compile(r"(?:>|&gt;) ")
_STYLES = {"*": "bold", "_": "italic", "~": "strike"}
TOKEN = re.compile(r"<([^<>\n]+)>")
BROADCASTS = ("here", "channel", "everyone")


def encode(typed: str) -> str:
    """What Slack sends for what a person typed. Code is linkified too, but mentions nobody."""
    mentions = {name.lower(): f"<@{user}>" for user, name in NAMES.items()}
    mentions |= {name: f"<!{name}>" for name in BROADCASTS}
    return "".join(_encode(part, {} if is_code else mentions) for part, is_code in _split(_CODE, typed))


def as_typed(text: str) -> str:
    """What a person would type to get this text: the reverse of `encode`."""
    return "".join(_typed_token(piece) if is_token else _decode(piece) for piece, is_token in _split(TOKEN, text))


def _typed_token(body: str) -> str:
    target, _, label = _decode(body).partition("|")
    if target.startswith(("@", "!")):
        return f"@{NAMES.get(target[1:], target[1:])}"
    return label or target


def _split(pattern: re.Pattern[str], text: str) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether the pattern's one group captured it."""
    return [(piece, index % 2 == 1) for index, piece in enumerate(pattern.split(text))]


def _encode(part: str, mentions: dict[str, str]) -> str:
    def replace(match: re.Match[str]) -> str:
        text = html.escape(match[0], quote=False)
        if match["name"]:
            return mentions.get(match["name"].lower(), text)
        if match["url"]:
            return f"<{text}>"
        if match["mail"]:
            return f"<mailto:{text}|{text}>"
        if match["domain"]:
            return f"<http://{text}|{text}>"
        return text

    return _TYPED.sub(replace, part)


def parse(text: str) -> Json:
    """The rich_text block that looks the same as this mrkdwn."""
    parts: list[Json] = []
    for chunk, is_code in _split(_FENCED, text):
        if is_code:
            code = _literal(chunk.removeprefix("\n").removesuffix("\n"), {})
            parts.append({"type": "rich_text_preformatted", "elements": code, "border": 0})
        else:
            parts += _prose(chunk)
    return {"type": "rich_text", "elements": [part for part in parts if part["elements"]]}


def _prose(text: str) -> list[Json]:
    """A quote for each run of quoted lines, and a section for each run of others."""
    parts = []
    all_lines = re.findall(r"[^\n]*\n|[^\n]+", text)
    for quoted, lines in groupby(all_lines, lambda line: bool(_QUOTE.match(line))):
        if quoted:
            body = "".join(line.partition(" ")[2] for line in lines)
            parts.append({"type": "rich_text_quote", "elements": _inline(body, {})})
        else:
            parts.append({"type": "rich_text_section", "elements": _inline("".join(lines), {})})
    return parts


def _inline(text: str, style: Json) -> list[Json]:
    elements = []
    end = 0
    for match in _INLINE.finditer(text):
        elements += _literal(text[end : match.start()], style)
        end = match.end()
        if match["mark"]:
            elements += _inline(match["styled"], {**style, _STYLES[match["mark"]]: True})
        elif match["code"]:
            elements += _literal(match["code"], {**style, "code": True})
        else:
            elements += _literal(match[0], style)
    return elements + _literal(text[end:], style)


def _literal(text: str, style: Json) -> list[Json]:
    """Elements for text whose style marks are not read. Its `<…>` tokens still are."""
    elements = []
    for piece, is_token in _split(TOKEN, text):
        if not piece:
            continue
        element: Json = token(piece) if is_token else {"type": "text", "text": _decode(piece)}
        if style:
            element["style"] = style
        elements.append(element)
    return elements


def token(body: str) -> Json:
    """The rich_text element for the inside of a `<…>`."""
    target, _, label = _decode(body).partition("|")
    if target.startswith("@"):
        return {"type": "user", "user_id": target[1:]}
    if target.startswith("#"):
        return {"type": "channel", "channel_id": target[1:]}
    if target.startswith("!subteam^"):
        return {"type": "usergroup", "usergroup_id": target.partition("^")[2]}
    date = re.match(r"!date\^(\d+)\^([^^]*)", target)
    if date:
        return {"type": "date", "timestamp": int(date[1]), "format": date[2], "fallback": label}
    if target.startswith("!") and target[1:] in BROADCASTS:
        return {"type": "broadcast", "range": target[1:]}
    if label:
        return {"type": "link", "url": target, "text": label}
    return {"type": "link", "url": target}


def _decode(text: str) -> str:
    # Not html.unescape: Slack knows these three entities only.
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
