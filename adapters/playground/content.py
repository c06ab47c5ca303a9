"""Turns what the app sent into a checked message or modal."""

import re
import secrets
from typing import Any

from threadesk.adapters.playground.limits import check_blocks, check_view
from threadesk.adapters.playground.model import APP, BOT_ID, TEAM, Channel, SlackError, walk
from threadesk.adapters.playground.workspace import FROM_BOT, Workspace, rewrite
from threadesk.adapters.runtime.jsontext import Json

_CONTROLS = re.compile(r"button|feedback_buttons|icon_button|checkboxes|radio_buttons|\w+_(select|input)")


def message_content(args: Json) -> Json:
    """The text, blocks and metadata that a call gives a message, checked against Slack's limits."""
    text = str(args.get("text") or "")
    blocks = args.get("blocks")
    if args.get("markdown_text"):
        if text or blocks:
            raise SlackError("markdown_text_conflict")
        blocks = [{"type": "markdown", "text": args["markdown_text"]}]
    if not text and not blocks:
        raise SlackError("no_text")
    content: Json = {"text": text[:40_000]}
    if blocks is not None:
        check_blocks(blocks)
        content["blocks"] = _with_ids(blocks)
    if _keeps_metadata(args.get("metadata")):
        content["metadata"] = args["metadata"]
    return content


def _keeps_metadata(metadata: Any) -> bool:
    """Whether the metadata is stored. Slack drops it for a bad event type, and posts the message all the same."""
    if metadata is None:
        return False
    if metadata == {}:  # clears the old metadata
        return True
    if not isinstance(metadata, dict) or not isinstance(metadata.get("event_payload"), dict):
        raise SlackError("invalid_metadata_format")
    return bool(re.fullmatch(r"[A-Za-z0-9_-]+", str(metadata.get("event_type", ""))))


def _with_ids(blocks: list[Json]) -> list[Json]:
    """Gives a random id to each block and control that has none, as Slack does."""
    for block in blocks:
        block.setdefault("block_id", secrets.token_hex(3))
        for node in walk(block):
            if _CONTROLS.fullmatch(str(node.get("type"))):
                node.setdefault("action_id", secrets.token_hex(3))
    return blocks


def _view(workspace: Workspace, kind: str, view: Any, view_id: str) -> Json:
    check_view(view, kind)
    defaults = {"private_metadata": "", "callback_id": "", "state": {"values": {}}}
    ids = {"id": view_id, "root_view_id": view_id, "team_id": TEAM, "app_id": APP, "bot_id": BOT_ID}
    shown: Json = defaults | view | ids | {"hash": workspace.new_ts(), "blocks": _with_ids(view["blocks"])}
    workspace.changes.notify()
    return shown


def show_modal(workspace: Workspace, user: str, view: Any, view_id: str) -> Json:
    workspace.modals[user] = _view(workspace, "modal", view, view_id)
    return workspace.modals[user]


def show_home(workspace: Workspace, user: str, view: Any) -> Json:
    workspace.homes[user] = _view(workspace, "home", view, f"VHOME{user}")
    return workspace.homes[user]


def respond(workspace: Workspace, channel: Channel, user: str, source: Json | None, body: Json) -> None:
    """Applies a command's ack or a response_url body. `source` is the clicked message."""
    if source and body.get("delete_original"):
        _delete_original(workspace, channel, user, source)
        return
    content = message_content(body)
    # After a click, Slack replaces the message unless told not to.
    if source and body.get("replace_original", True):
        _replace_original(workspace, channel, source, {"blocks": []} | content)
    elif body.get("response_type") == "in_channel":
        workspace.post(channel, FROM_BOT | content, body.get("thread_ts"))
    else:
        workspace.whisper(channel, user, content, body.get("thread_ts"))


def _delete_original(workspace: Workspace, channel: Channel, user: str, source: Json) -> None:
    if source["ts"] in channel.messages:
        workspace.delete(channel, source)
    elif source in workspace.ephemeral[user]:
        workspace.ephemeral[user].remove(source)
        workspace.changes.notify()


def _replace_original(workspace: Workspace, channel: Channel, source: Json, content: Json) -> None:
    if source.get("is_ephemeral"):
        rewrite(source, content)
        workspace.changes.notify()
    else:
        workspace.update(channel, source, content)
