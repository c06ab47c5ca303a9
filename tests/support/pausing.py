"""Makes a scripted task pause as the frameworks do."""

from tests.adapters.a2a.dialects.samples import middleware


def interrupt(task, value):
    """As LangGraph's server: an artifact, and no status message."""
    parts = [{"data": {"id": "i0", "value": value}}]
    task.artifacts = [{"artifactId": "pause", "name": "Interrupt", "parts": parts}]
    task.emit_artifact()
    task.move("input-required")


def call_tools(task, *calls):
    interrupt(task, middleware(*calls))


def resume_value(message):
    return message["parts"][0]["data"]["resume"]["i0"]


def draft(task, text):
    task.artifacts.append({"artifactId": "draft", "parts": [{"text": text}]})
    task.emit_artifact()
