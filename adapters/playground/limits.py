"""The shapes and sizes that Slack accepts in blocks and modals."""

from collections.abc import Callable
from typing import Any

from threadesk.adapters.playground.model import SlackError, walk
from threadesk.adapters.runtime.jsontext import Json

# Takes a value and its JSON pointer, and raises SlackError if Slack would refuse the value.
type Check = Callable[[Any, str], None]

# Undocumented; users report refusals from about here.
TOTAL_TEXT = 13_000
TOTAL_MARKDOWN = 12_000
TOTAL_TABLE = 10_000
TASK_STATES = ("pending", "in_progress", "complete", "error")


def _require(condition: object, problem: str, path: str) -> None:
    if not condition:
        raise SlackError("invalid_blocks", f"{problem} [json-pointer:{path}]")


def _string(most: int = 40_000, least: int = 1) -> Check:
    def check(value: Any, path: str) -> None:
        fits = isinstance(value, str) and least <= len(value) <= most
        _require(fits, f"must be a string of {least} to {most} characters", path)

    return check


def _instance(*kinds: type) -> Check:
    return lambda value, path: _require(isinstance(value, kinds), f"must be of type {kinds[0].__name__}", path)


def _nullable(check: Check) -> Check:
    return lambda value, path: None if value is None else check(value, path)


def _among(*allowed: object) -> Check:
    return lambda value, path: _require(value in allowed, f"must be one of {allowed}", path)


def _list(item: Check, most: int = 10_000, least: int = 1) -> Check:
    def check(value: Any, path: str) -> None:
        _require(isinstance(value, list) and least <= len(value) <= most, f"must have {least} to {most} items", path)
        for i, each in enumerate(value):
            item(each, f"{path}/{i}")

    return check


def _object(required: dict[str, Check], **optional: Check) -> Check:
    fields = required | optional

    def check(value: Any, path: str) -> None:
        _require(isinstance(value, dict), "must be an object", path)
        for name in required:
            _require(name in value, f"missing required field: {name}", path)
        for name, each in value.items():
            if name != "type":
                _require(name in fields, f"invalid additional property: {name}", path)
                fields[name](each, f"{path}/{name}")

    return check


def _by_type(**kinds: Check) -> Check:
    """A check that picks one of `kinds` by the object's `type`."""

    def check(value: Any, path: str) -> None:
        known = isinstance(value, dict) and str(value.get("type")) in kinds
        _require(known, f"type must be one of {', '.join(kinds)}", path)
        kinds[value["type"]](value, path)

    return check


def _plain(most: int) -> Check:
    return _by_type(plain_text=_object({"text": _string(most)}, emoji=_FLAG))


def _text(most: int) -> Check:
    return _by_type(plain_text=_plain(most), mrkdwn=_object({"text": _string(most)}, verbatim=_FLAG))


_FLAG = _instance(bool)
_NUMBER = _instance(int)
_ID = _string(255)
_URL = _string(3000)
_ANY_STRING = _string(least=0)
_STYLE = _object({}, bold=_FLAG, italic=_FLAG, strike=_FLAG, code=_FLAG, underline=_FLAG)
_LITERAL = {
    "text": _object({"text": _string()}, style=_STYLE),
    "link": _object({"url": _URL}, text=_ANY_STRING, unsafe=_FLAG, style=_STYLE),
}
_INLINE = _by_type(
    **_LITERAL,
    user=_object({"user_id": _ID}, style=_STYLE),
    usergroup=_object({"usergroup_id": _ID}, style=_STYLE),
    channel=_object({"channel_id": _ID}, style=_STYLE),
    broadcast=_object({"range": _among("here", "channel", "everyone")}, style=_STYLE),
    emoji=_object({"name": _ID}, unicode=_ID, style=_STYLE),
    date=_object({"timestamp": _NUMBER, "format": _string()}, fallback=_ANY_STRING, url=_URL, style=_STYLE),
)
_SECTION = _object({"elements": _list(_INLINE, least=0)})
_RICH_PART = _by_type(
    rich_text_section=_SECTION,
    rich_text_quote=_object({"elements": _list(_INLINE)}, border=_NUMBER),
    rich_text_preformatted=_object({"elements": _list(_by_type(**_LITERAL))}, border=_NUMBER, language=_ID),
    rich_text_list=_object(
        {"style": _among("bullet", "ordered"), "elements": _list(_by_type(rich_text_section=_SECTION))},
        indent=_among(*range(9)),
        offset=_NUMBER,
        border=_NUMBER,
    ),
)
_RICH_TEXT = _object({"elements": _list(_RICH_PART)}, block_id=_ID)
_BUTTON_STYLE = _among("primary", "danger")
_CONFIRM = _object(
    {"title": _plain(100), "text": _text(300), "confirm": _plain(30), "deny": _plain(30)}, style=_BUTTON_STYLE
)
_OPTION = _object({"text": _text(75), "value": _string(150)}, description=_text(75))
_MENU = {"options": _list(_object({"text": _plain(75), "value": _string(150)}, description=_text(75)), 100)}
_CONTROL = {"action_id": _ID, "focus_on_load": _FLAG}
_FIELD = {**_CONTROL, "placeholder": _plain(150)}
_CHOICES = {
    "static_select": _object(_MENU, initial_option=_OPTION, **_FIELD),
    "multi_static_select": _object(_MENU, initial_options=_list(_OPTION), max_selected_items=_NUMBER, **_FIELD),
    "checkboxes": _object({"options": _list(_OPTION, 10)}, initial_options=_list(_OPTION), **_CONTROL),
    "radio_buttons": _object({"options": _list(_OPTION, 10)}, initial_option=_OPTION, **_CONTROL),
}
_INPUT = _by_type(
    **_CHOICES,
    plain_text_input=_object(
        {},
        multiline=_FLAG,
        initial_value=_string(3000, 0),
        min_length=_among(*range(3001)),
        max_length=_among(*range(1, 3001)),
        **_FIELD,
    ),
    number_input=_object({"is_decimal_allowed": _FLAG}, initial_value=_ID, min_value=_ID, max_value=_ID, **_FIELD),
)
_BUTTON = _object(
    {"text": _plain(75)},
    action_id=_ID,
    value=_string(2000),
    url=_URL,
    style=_BUTTON_STYLE,
    confirm=_CONFIRM,
    accessibility_label=_string(75),
)
_ACTION = _by_type(button=_BUTTON, **_CHOICES)
_BLOCKS = {
    "section": _object(
        {}, text=_text(3000), fields=_list(_text(2000), 10), accessory=_ACTION, block_id=_ID, expand=_FLAG
    ),
    "header": _object({"text": _plain(150)}, block_id=_ID),
    "divider": _object({}, block_id=_ID),
    "context": _object({"elements": _list(_text(3000), 10)}, block_id=_ID),
    "actions": _object({"elements": _list(_ACTION, 25)}, block_id=_ID),
    "input": _object(
        {"label": _plain(2000), "element": _INPUT},
        hint=_plain(2000),
        optional=_FLAG,
        dispatch_action=_FLAG,
        block_id=_ID,
    ),
    "rich_text": _RICH_TEXT,
}
_CELL = _by_type(
    raw_text=_object({"text": _string()}),
    raw_number=_object({"value": _instance(float, int), "text": _string()}),
    rich_text=_RICH_TEXT,
)
_COLUMN = _nullable(_object({}, align=_among("left", "center", "right"), is_wrapped=_FLAG))
_TASK = _object(
    {"task_id": _ID, "title": _string(), "status": _among(*TASK_STATES)},
    details=_by_type(rich_text=_RICH_TEXT),
    output=_by_type(rich_text=_RICH_TEXT),
    sources=_list(_by_type(url=_object({"url": _URL, "text": _string()})), least=0),
    icon=_by_type(icon=_object({"name": _ID})),
    block_id=_ID,
)
_THUMB = _object({"text": _plain(75), "value": _string(2000)}, accessibility_label=_string(75))
_CONTEXT_ACTION = _by_type(
    feedback_buttons=_object({"positive_button": _THUMB, "negative_button": _THUMB}, action_id=_ID)
)
_MESSAGE_BLOCK = _by_type(
    **_BLOCKS,
    markdown=_object({"text": _string(TOTAL_MARKDOWN)}, block_id=_ID),
    table=_object({"rows": _list(_list(_CELL, 20), 100)}, column_settings=_list(_COLUMN, 20, 0), block_id=_ID),
    task_card=_TASK,
    plan=_object({"title": _string()}, tasks=_list(_TASK, 50, 0), block_id=_ID),
    context_actions=_object({"elements": _list(_CONTEXT_ACTION, 5)}, block_id=_ID),
)
_MODAL = _object(
    {"title": _plain(24), "blocks": _list(_by_type(**_BLOCKS), 100, 0)},
    submit=_plain(24),
    close=_plain(24),
    private_metadata=_string(3000, 0),
    callback_id=_ID,
    external_id=_ID,
    clear_on_close=_FLAG,
    notify_on_close=_FLAG,
)
_HOME = _object(
    {"blocks": _list(_by_type(**_BLOCKS), 100, 0)}, private_metadata=_string(3000, 0), callback_id=_ID, external_id=_ID
)


def _characters(value: Any) -> int:
    return sum(len(node["text"]) for node in walk(value) if isinstance(node.get("text"), str))


def _check_together(blocks: list[Json]) -> None:
    """Checks what no block's shape says: ids are unique, and a section is not empty."""
    block_ids = [block["block_id"] for block in blocks if "block_id" in block]
    _require(len(block_ids) == len(set(block_ids)), "block_id already exists", "/blocks")
    for i, block in enumerate(blocks):
        action_ids = [node["action_id"] for node in walk(block) if "action_id" in node]
        _require(len(action_ids) == len(set(action_ids)), "action_id already exists", f"/blocks/{i}")
        task_ids = [task["task_id"] for task in block.get("tasks", ())]
        _require(len(task_ids) == len(set(task_ids)), "task_id already exists", f"/blocks/{i}")
        if block["type"] == "table":
            _require(_characters(block) <= TOTAL_TABLE, f"must have at most {TOTAL_TABLE} characters", f"/blocks/{i}")
        if block["type"] == "section":
            _require("text" in block or "fields" in block, "needs text or fields", f"/blocks/{i}")


def check_blocks(blocks: Any) -> None:
    """Raises SlackError for blocks that Slack would refuse in a message."""
    check_shape = _list(_MESSAGE_BLOCK, most=50, least=0)
    check_shape(blocks, "/blocks")
    _check_together(blocks)
    _require(sum(block["type"] == "table" for block in blocks) < 2, "only_one_table_allowed", "/blocks")
    markdown = sum(len(block["text"]) for block in blocks if block["type"] == "markdown")
    if markdown > TOTAL_MARKDOWN or _characters(blocks) > TOTAL_TEXT:
        raise SlackError("msg_blocks_too_long")


def check_view(view: Any, kind: str = "modal") -> None:
    """Raises SlackError for a modal or a Home tab that Slack would refuse."""
    check_shape = _by_type(home=_HOME) if kind == "home" else _by_type(modal=_MODAL)
    try:
        check_shape(view, "/view")
        _check_together(view["blocks"])
        has_input = any(block["type"] == "input" for block in view["blocks"])
        if kind == "modal" and has_input:
            _require("submit" in view, "must define submit to use an input block", "/view")
    except SlackError as error:
        raise SlackError("invalid_arguments", error.detail) from None
