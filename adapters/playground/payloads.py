"""How Slack represents what people put in a message: forwards, tables, canvases and voice clips."""

import copy
import csv
import html
import io
import re
import textwrap
from collections.abc import Sequence

from threadesk.adapters.playground.model import NAMES, TEAM, Channel, walk
from threadesk.adapters.runtime.jsontext import Json

type Rows = Sequence[Sequence[str | int | float]]

CANVAS = {"mimetype": "application/vnd.slack-docs", "filetype": "quip", "pretty_type": "Canvas", "mode": "quip"}
VOICE_CLIP = {"mimetype": "audio/mp4", "filetype": "m4a", "subtype": "slack_audio", "media_display_type": "audio"}
# The start of an MP4 file, which is not valid UTF-8.
AUDIO = b"\x00\x00\x00\x18ftypM4A \x00\x00\x00\x00M4A isom\xff\xfe"
# The length of one cue of a transcript, and of its preview.
CUE_CHARACTERS = 100
CUE_SECONDS = 5


def message_preview(message: Json, channel: Channel, link: str) -> Json:
    """The attachment that shows another message. A forward adds `is_share` to it."""
    author = NAMES.get(message.get("user", "")) or message.get("username", "")
    attachment: Json = {
        "is_msg_unfurl": True,
        "from_url": link,
        "ts": message["ts"],
        "channel_id": channel.id,
        "channel_team": TEAM,
        "author_name": author,
        "author_subname": author,
        "text": message["text"],
        "fallback": f"{author}: {message['text']}",
        "mrkdwn_in": ["text"],
        "footer": "Slack Conversation",
    }
    if "user" in message:
        attachment["author_id"] = message["user"]
    if message.get("thread_ts", message["ts"]) != message["ts"]:
        attachment["is_reply_unfurl"] = True
    if channel.kind != "channel":
        attachment["private_channel_prompt"] = True
    pasted = [node for node in walk(message.get("attachments")) if node.get("type") == "table"]
    blocks = [*message.get("blocks", ()), *pasted]
    if blocks:
        source = {"team": TEAM, "channel": channel.id, "ts": message["ts"]}
        attachment["message_blocks"] = [source | {"message": {"blocks": blocks}}]
    if message.get("files"):
        attachment["files"] = message["files"]
    return copy.deepcopy(attachment)


def spreadsheet_rows(copied: str) -> Rows:
    """The cells in tab-separated text, as a spreadsheet copies them."""
    rows = csv.reader(io.StringIO(copied, newline=""), csv.excel_tab)
    return [[_number_or_text(cell) for cell in row] for row in rows if row]


def _number_or_text(cell: str) -> str | int | float:
    """A number only if it reads back the same, so that 007 and 1.10 stay as they are."""
    if not re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]+)?", cell):
        return cell
    number = float(cell) if "." in cell else int(cell)
    return number if str(number) == cell else cell


def pasted_table(rows: Rows, block_id: str) -> Json:
    """The attachment that holds cells pasted from a spreadsheet. The message's text has nothing of them."""
    heading, *body = rows
    cells = [[_heading_cell(value) for value in heading]]
    cells += [[_cell(value) for value in row] for row in body]
    return {"fallback": "[no preview available]", "blocks": [{"type": "table", "block_id": block_id, "rows": cells}]}


def _heading_cell(value: str | float) -> Json:
    if not isinstance(value, str) or not value:
        return _cell(value)
    words = {"type": "text", "text": value, "style": {"bold": True}}
    return {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [words]}]}


def _cell(value: str | float) -> Json:
    if isinstance(value, str):
        return {"type": "raw_text", "text": value}
    return {"type": "raw_number", "value": value, "text": str(value)}


def canvas_html(title: str, text: str) -> bytes:
    """A canvas as it downloads: an HTML fragment with a paragraph for each line."""
    lines = "".join(f'<p class="line">{html.escape(line)}</p>' for line in text.splitlines())
    return f'<div class="quip-canvas-content"><h1>{html.escape(title)}</h1>{lines}</div>'.encode()


def cues(transcript: str) -> list[str]:
    return textwrap.wrap(transcript, CUE_CHARACTERS, break_on_hyphens=False)


def transcription(transcript: str) -> Json:
    """A clip's `transcription`. It holds only the start of a long transcript."""
    first, *rest = cues(transcript)
    return {"status": "complete", "locale": "en-US", "preview": {"content": first, "has_more": bool(rest)}}


def web_vtt(transcript: str) -> bytes:
    """The whole transcript, as the clip's `vtt` address serves it."""
    parts = ["WEBVTT"]
    for index, cue in enumerate(cues(transcript)):
        start = index * CUE_SECONDS
        parts.append(f"{_cue_time(start)} --> {_cue_time(start + CUE_SECONDS)}\n{html.escape(cue, quote=False)}")
    return ("\n\n".join(parts) + "\n").encode()


def _cue_time(seconds: int) -> str:
    return f"{seconds // 3600:02d}:{seconds // 60 % 60:02d}:{seconds % 60:02d}.000"
