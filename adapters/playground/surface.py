"""The Web API methods of the agent surface: session status, suggested prompts and streams."""

from threadesk.adapters.playground.arguments import channel_of, message_at, need, own_message
from threadesk.adapters.playground.content import message_content
from threadesk.adapters.playground.limits import TOTAL_MARKDOWN
from threadesk.adapters.playground.model import Channel, SlackError
from threadesk.adapters.playground.workspace import FROM_BOT, Workspace, rewrite
from threadesk.adapters.runtime.jsontext import Json

_TASK_MARKS = {"pending": "○", "in_progress": "◐", "complete": "✓", "error": "✗"}


def _status(value: str) -> str:
    if value not in ("processing", "active", "suspended", "closed"):
        raise SlackError("invalid_arguments", f"no such status: {value}")
    return value


def set_status(workspace: Workspace, args: Json) -> Json:
    channel = channel_of(workspace, args, "channel_id")
    root = message_at(channel, need(args, "thread_ts"), "thread_not_found")
    if len(args.get("title") or "") > 200:
        raise SlackError("invalid_arguments", "title must have at most 200 characters")
    channel.statuses[root["ts"]] = _status(need(args, "status"))
    return {}


def suggest_prompts(workspace: Workspace, args: Json) -> Json:
    channel, prompts = channel_of(workspace, args, "channel_id"), args.get("prompts")
    if not isinstance(prompts, list) or len(prompts) > 4 or not all(isinstance(each, dict) for each in prompts):
        raise SlackError("invalid_arguments", "prompts must be a list of at most 4 objects")
    channel.suggested = [{"title": need(each, "title"), "message": need(each, "message")} for each in prompts]
    return {}


def _streamed(args: Json, text: str = "", steps: Json | None = None) -> Json:
    """The message's content after this call's text and chunks."""
    added, steps = str(args.get("markdown_text") or ""), dict(steps or {})
    for chunk in args.get("chunks") or ():
        match chunk:
            case {"type": "markdown_text", "text": str(more)}:
                added += more
            case {"type": "plan_update", "title": str(title)}:
                steps[""] = title
            case {"type": "task_update", "id": str(key), "title": str(title), "status": state} if state in _TASK_MARKS:
                steps[key] = f"{_TASK_MARKS[state]} {title}"
            case _:
                raise SlackError("invalid_chunks")
    if len(added) > TOTAL_MARKDOWN:
        raise SlackError("msg_too_long")
    text += added
    blocks: list[Json] = [{"type": "context", "elements": [{"type": "plain_text", "text": s}]} for s in steps.values()]
    if text:
        blocks.append({"type": "markdown", "text": text})
    return {"text": text, "steps": steps, "blocks": [each | {"block_id": f"s{i}"} for i, each in enumerate(blocks)]}


def start_stream(workspace: Workspace, args: Json) -> Json:
    channel = channel_of(workspace, args)
    root = message_at(channel, need(args, "thread_ts"), "invalid_thread_ts")
    for name in () if channel.user else ("recipient_user_id", "recipient_team_id"):
        if not args.get(name):
            raise SlackError(f"missing_{name}")
    message, _ = workspace.post(channel, FROM_BOT | _streamed(args), root["ts"])
    channel.streams[message["ts"]] = "open"
    return {"channel": channel.id, "ts": message["ts"]}


def _open_stream(workspace: Workspace, args: Json) -> tuple[Channel, Json]:
    channel, message = own_message(workspace, args, "message_not_owned_by_app")
    if (state := channel.streams.get(message["ts"])) != "open":
        raise SlackError("stopped_by_user" if state == "stopped" else "message_not_in_streaming_state")
    return channel, message


def append_stream(workspace: Workspace, args: Json) -> Json:
    channel, message = _open_stream(workspace, args)
    if not args.get("chunks"):
        need(args, "markdown_text")
    rewrite(message, _streamed(args, message["text"], message["steps"]))
    return {"channel": channel.id, "ts": message["ts"]}


def stop_stream(workspace: Workspace, args: Json) -> Json:
    channel, message = _open_stream(workspace, args)
    content = _streamed(args, message["text"], message["steps"])
    ending = message_content({"text": "-", "blocks": args.get("blocks"), "metadata": args.get("metadata")})
    if status := args.get("session_status"):
        channel.statuses[message["thread_ts"]] = _status(status)
    del channel.streams[message["ts"]]
    rewrite(message, ending | content | {"blocks": content["blocks"] + ending.get("blocks", [])})
    return {"channel": channel.id, "ts": message["ts"], "message": message}
