"""Slack's text format: typed text into it, and it into rich_text."""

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
_QUOTE = re.compile(r"(?:>|&gt;) ")
_STYLES = {"*": "bold", "_": "italic", "~": "strike"}
TOKEN = re.compile(r"<([^<>\n]+)>")
BROADCASTS = ("here", "channel", "everyone")


def encode(typed: str) -> str:
    """What Slack sends for what a person typed. Code is linkified too, but mentions nobody."""
    mentions = {name.lower(): f"<@{user}>" for user, name in NAMES.items()} | {b: f"<!{b}>" for b in BROADCASTS}
    return "".join(_encode(part, {} if i % 2 else mentions) for i, part in enumerate(_CODE.split(typed)))


def _encode(part: str, mentions: dict[str, str]) -> str:
    def replace(match: re.Match[str]) -> str:
        text = html.escape(match[0], quote=False)
        if match["name"]:
            return mentions.get(match["name"].lower(), text)
        if match["url"]:
            return f"<{text}>"
        if match["mail"] or match["domain"]:
            return f"<{'mailto:' if match['mail'] else 'http://'}{text}|{text}>"
        return text

    return _TYPED.sub(replace, part)


def parse(text: str) -> Json:
    """The rich_text block that looks the same as this mrkdwn."""
    parts: list[Json] = []
    for i, chunk in enumerate(re.split(r"```(.+?)```", text, flags=re.S)):
        if i % 2:
            code = _literal(chunk.removeprefix("\n").removesuffix("\n"), {})
            parts.append({"type": "rich_text_preformatted", "elements": code, "border": 0})
            continue
        for quoted, lines in groupby(re.findall(r"[^\n]*\n|[^\n]+", chunk), lambda line: bool(_QUOTE.match(line))):
            body = "".join(line.partition(" ")[2] if quoted else line for line in lines)
            parts.append({"type": "rich_text_quote" if quoted else "rich_text_section", "elements": _inline(body, {})})
    return {"type": "rich_text", "elements": [part for part in parts if part["elements"]]}


def _inline(text: str, style: Json) -> list[Json]:
    elements, end = [], 0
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
    pieces = [(i % 2, piece) for i, piece in enumerate(TOKEN.split(text)) if piece]
    elements = [token(piece) if odd else {"type": "text", "text": _decode(piece)} for odd, piece in pieces]
    return [{**element, "style": style} for element in elements] if style else elements


def token(body: str) -> Json:
    """The rich_text element for the inside of a `<…>`."""
    target, _, label = _decode(body).partition("|")
    if target.startswith("@"):
        return {"type": "user", "user_id": target[1:]}
    if target.startswith("#"):
        return {"type": "channel", "channel_id": target[1:]}
    if target.startswith("!subteam^"):
        return {"type": "usergroup", "usergroup_id": target.partition("^")[2]}
    if date := re.match(r"!date\^(\d+)\^([^^]*)", target):
        return {"type": "date", "timestamp": int(date[1]), "format": date[2], "fallback": label}
    if target.startswith("!") and target[1:] in BROADCASTS:
        return {"type": "broadcast", "range": target[1:]}
    return {"type": "link", "url": target} | ({"text": label} if label else {})


def _decode(text: str) -> str:
    # Not html.unescape: Slack knows these three entities only.
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
