"""Slack's newer blocks, built with its SDK."""

from slack_sdk.models import blocks as sdk


def cell(text):
    return {"type": "raw_text", "text": text}


def rich(part, *elements, **fields):
    return {"type": "rich_text", "elements": [{"type": part, "elements": list(elements), **fields}]}


def task(task_id, title, status, **fields):
    return sdk.TaskCardBlock(task_id=task_id, title=title, status=status, **fields).to_dict()


ROWS = [[cell("host"), cell("errors")], [cell("web-1"), {"type": "raw_number", "value": 412, "text": "412"}]]
TABLE = sdk.TableBlock(rows=ROWS, column_settings=[None, {"align": "right"}]).to_dict()
CODE = rich("rich_text_preformatted", {"type": "text", "text": "pool.resize(50)"}, language="python")
EMOJI = rich("rich_text_section", {"type": "emoji", "name": "white_check_mark"})
DETAILS = rich("rich_text_section", {"type": "text", "text": "two files"})
TASKS = [task("1", "Read the logs", "complete", details=DETAILS), task("2", "Compare", "in_progress")]
PLAN = sdk.PlanBlock(title="Investigating", tasks=TASKS).to_dict()
THUMBS = sdk.FeedbackButtonsElement(
    action_id="vote", positive_button={"text": "Good", "value": "up"}, negative_button={"text": "Bad", "value": "down"}
)
FEEDBACK = sdk.ContextActionsBlock(elements=[THUMBS]).to_dict()
ANSWER = [PLAN, TABLE, CODE, EMOJI, FEEDBACK]
