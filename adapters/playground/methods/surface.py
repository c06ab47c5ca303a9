"""The Web API methods of the agent surface: session status, suggested prompts and streams."""

from threadesk.adapters.playground import mrkdwn
from threadesk.adapters.playground.content import message_content
from threadesk.adapters.playground.limits import TASK_STATES, TOTAL_MARKDOWN
from threadesk.adapters.playground.methods.arguments import channel_of, message_at, own_message, required
from threadesk.adapters.playground.model import Channel, SlackError
from threadesk.adapters.playground.workspace import FROM_BOT, Workspace, rewrite
from threadesk.adapters.runtime.jsontext import Json

MAX_CHUNK_TEXT = 256


def _checked_status(value: str) -> str:
    if value not in ("processing", "active", "suspended", "closed"):
        raise SlackError("invalid_arguments", f"no such status: {value}")
    return value


def set_status(workspace: Workspace, args: Json) -> Json:
    channel = channel_of(workspace, args, "channel_id")
    root = message_at(channel, required(args, "thread_ts"), "thread_not_found")
    if len(args.get("title") or "") > 200:
        raise SlackError("invalid_arguments", "title must have at most 200 characters")
    channel.statuses[root["ts"]] = _checked_status(required(args, "status"))
    return {}


def suggest_prompts(workspace: Workspace, args: Json) -> Json:
    channel = channel_of(workspace, args, "channel_id")
    prompts = args.get("prompts")
    if not isinstance(prompts, list) or len(prompts) > 4 or not all(isinstance(each, dict) for each in prompts):
        raise SlackError("invalid_arguments", "prompts must be a list of at most 4 objects")
    channel.suggested = [{"title": required(each, "title"), "message": required(each, "message")} for each in prompts]
    return {}


def _streamed(args: Json, message: Json) -> Json:
    """The message's content after this call's text and chunks."""
    added = str(args.get("markdown_text") or "")
    plan = message.get("plan")
    steps = dict(message.get("steps", {}))
    for chunk in args.get("chunks") or ():
        match chunk:
            case {"type": "markdown_text", "text": str(more)}:
                added += more
            case {"type": "plan_update", "title": str(title)}:
                plan = _chunk_text(title)
            case {"type": "task_update", "id": str(key), "title": str(), "status": state} if state in TASK_STATES:
                steps[key] = steps.get(key, {}) | _task_card(chunk)
            case _:
                raise SlackError("invalid_chunks")
    if len(added) > TOTAL_MARKDOWN:
        raise SlackError("msg_too_long")
    text = message.get("text", "") + added
    return {"text": text, "plan": plan, "steps": steps, "blocks": _stream_blocks(text, plan, list(steps.values()))}


def _chunk_text(text: object) -> str:
    if not isinstance(text, str) or len(text) > MAX_CHUNK_TEXT:
        raise SlackError("invalid_chunks", f"a task's or plan's text must have at most {MAX_CHUNK_TEXT} characters")
    return text


def _task_card(chunk: Json) -> Json:
    card = {"type": "task_card", "task_id": chunk["id"], "title": _chunk_text(chunk["title"])}
    card |= {name: chunk[name] for name in ("status", "sources") if name in chunk}
    for name in ("details", "output"):
        if chunk.get(name):
            card[name] = mrkdwn.parse(_chunk_text(chunk[name]))
    return card


def _stream_blocks(text: str, plan: str | None, cards: list[Json]) -> list[Json]:
    blocks = cards if plan is None else [{"type": "plan", "title": plan, "tasks": cards}]
    if text:
        blocks.append({"type": "markdown", "text": text})
    return [block | {"block_id": f"s{index}"} for index, block in enumerate(blocks)]


def start_stream(workspace: Workspace, args: Json) -> Json:
    channel = channel_of(workspace, args)
    root = message_at(channel, required(args, "thread_ts"), "invalid_thread_ts")
    for name in ("recipient_user_id", "recipient_team_id"):
        if not channel.user and not args.get(name):  # a DM needs neither
            raise SlackError(f"missing_{name}")
    message, _ = workspace.post(channel, FROM_BOT | _streamed(args, {}), root["ts"])
    channel.streams[message["ts"]] = "open"
    return {"channel": channel.id, "ts": message["ts"]}


def _open_stream(workspace: Workspace, args: Json) -> tuple[Channel, Json]:
    channel, message = own_message(workspace, args, "message_not_owned_by_app")
    state = channel.streams.get(message["ts"])
    if state != "open":
        raise SlackError("stopped_by_user" if state == "stopped" else "message_not_in_streaming_state")
    return channel, message


def append_stream(workspace: Workspace, args: Json) -> Json:
    channel, message = _open_stream(workspace, args)
    if not args.get("chunks"):
        required(args, "markdown_text")
    rewrite(message, _streamed(args, message))
    return {"channel": channel.id, "ts": message["ts"]}


def stop_stream(workspace: Workspace, args: Json) -> Json:
    channel, message = _open_stream(workspace, args)
    content = _streamed(args, message)
    ending = message_content({"text": "-", "blocks": args.get("blocks"), "metadata": args.get("metadata")})
    if args.get("session_status"):
        channel.statuses[message["thread_ts"]] = _checked_status(args["session_status"])
    del channel.streams[message["ts"]]
    rewrite(message, ending | content | {"blocks": content["blocks"] + ending.get("blocks", [])})
    return {"channel": channel.id, "ts": message["ts"], "message": message}
