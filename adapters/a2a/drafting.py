"""Decides which of a task's messages go into its draft, whether they come as events or in a snapshot."""

from itertools import takewhile

from threadesk.adapters.a2a import frameworks
from threadesk.adapters.a2a.draft import Draft
from threadesk.adapters.a2a.types import Message, Streaming, Task, text_of


def _text(message: Message) -> str:
    return text_of(tuple(part for part in message.parts if not part.is_internal))


def restart(task: Task) -> None:
    """Empties the draft, for a new turn or to read this one again."""
    task.draft = Draft()
    task.pieces.clear()
    task.streaming = Streaming(model_output=task.streaming.model_output)


def take(task: Task, message: Message, *, is_event: bool = False) -> None:
    """Takes what the agent said while working. `is_event` tells a message event from the message of a status."""
    if message.role != "agent" or message.mark:
        return
    streaming = task.streaming
    streaming.taken.add(message.id)
    text = _text(message)
    if text:
        partial = frameworks.is_partial(message.metadata)
        if is_event or partial or streaming.model_output or frameworks.is_model_output(message.metadata):
            task.draft.add_output(text, partial=partial or (is_event and _is_delta(task, message, text)))
        else:
            task.draft.add_unmarked(text)
        if task.draft.grew and streaming.last_id != message.id:
            task.history.pop(streaming.last_id, None)  # keeping every copy would take quadratic room
        if task.draft.writing:
            task.pieces.add(message.id)
        streaming.first_id = streaming.first_id or message.id
        streaming.last_id = message.id
    if is_event:
        task.attached += [part for part in message.parts if part.text is None and not part.is_internal]
    if any(part.is_tool_traffic for part in message.parts):
        task.draft.end_passage()


def _is_delta(task: Task, message: Message, text: str) -> bool:
    """Events under one id are pieces of one message, unless each repeats all that came before."""
    return message.id == task.streaming.last_id and not task.draft.is_extended_by(text)


def take_closing(task: Task, message: Message) -> None:
    """Takes the message of the status that completes the task."""
    task.pieces.discard(message.id)  # the whole text may come under the id of its pieces
    text = _text(message)
    if text and task.draft.add_closing(text):
        task.pieces.add(message.id)


def take_history(task: Task, history: list[Message]) -> None:
    """Takes a snapshot's messages of this turn. One that reaches back to the draft's start also fills its gaps."""
    turn = list(takewhile(lambda message: message.role == "agent", reversed(history)))[::-1]
    if any(message.id == task.streaming.first_id for message in history):
        restart(task)
    for message in [message for message in turn if message.id not in task.streaming.taken]:
        take(task, message)
    task.streaming.from_snapshot.update(message.id for message in turn)
