"""Slack's blocks for agents: a run's steps, and the buttons that rate its result."""

import json
from collections.abc import Sequence

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.records import Run
from threadesk.bot.present.sentences import Notation, Sentence
from threadesk.bot.present.steps import Step
from threadesk.bot.slack.views.blocks import label, shorten
from threadesk.config.catalogue import say

MOST_STEPS = 12  # the latest are shown
_NAME_LENGTH = 60  # a title has up to three names, and stays within 256 characters
_PLAIN = Notation(", ".join, str, lambda value: shorten(str(value), _NAME_LENGTH))


def plan(run: Run, steps: Sequence[Step]) -> Json:
    """Titles are plain text, so an agent's names can mention nobody."""
    key = "live.steps" if len(steps) <= MOST_STEPS else "live.latest_steps"
    tasks = [
        {
            "type": "task_card",
            "task_id": f"step-{step.seq}",
            "title": step.line.written(run.language, _PLAIN),
            "status": step.status,
        }
        for step in steps[-MOST_STEPS:]
    ]
    title = Sentence(key, {"agent": run.agent}).written(run.language, _PLAIN)
    return {"type": "plan", "title": title, "tasks": tasks}


def feedback(run: Run) -> Json:
    buttons = {
        "type": "feedback_buttons",
        "action_id": "desk:vote",
        "positive_button": _vote_button(run, "live.helpful", helpful=True),
        "negative_button": _vote_button(run, "live.not_helpful", helpful=False),
    }
    return {"type": "context_actions", "elements": [buttons]}


def _vote_button(run: Run, key: str, *, helpful: bool) -> Json:
    return {"text": label(say(key, run.language)), "value": json.dumps({"run": run.id, "helpful": helpful})}
