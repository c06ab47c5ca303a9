"""Decides which of a task's messages go into its draft, whether they come as events or in a snapshot."""

from itertools import takewhile

from threadesk.adapters.a2a import markers
from threadesk.adapters.a2a.draft import Draft
from threadesk.adapters.a2a.types import Message, Streaming, Task, text_of


def _text(said: Message) -> str:
    return text_of(tuple(part for part in said.parts if not part.is_internal))


def restart(task: Task) -> None:
    """Empties the draft, for a new turn or to read this one again."""
    task.draft = Draft()
    task.pieces.clear()
    task.streaming = Streaming(model_output=task.streaming.model_output)


def take(task: Task, said: Message, *, is_event: bool = False) -> None:
    """Takes what the agent said while working. `is_event` tells a message event from the message of a status."""
    if said.role != "agent" or said.mark:
        return
    streaming = task.streaming
    streaming.taken.add(said.id)
    if text := _text(said):
        partial = markers.is_partial(said.metadata)
        if is_event or partial or streaming.model_output or markers.is_model_output(said.metadata):
            task.draft.add_output(text, partial=partial or (is_event and _is_delta(task, said, text)))
        else:
            task.draft.add_unmarked(text)
        if task.draft.grew and streaming.last_id != said.id:
            task.history.pop(streaming.last_id, None)  # keeping every copy would take quadratic room
        if task.draft.writing:
            task.pieces.add(said.id)
        streaming.first_id = streaming.first_id or said.id
        streaming.last_id = said.id
    if is_event:
        task.attached += [part for part in said.parts if part.text is None and not part.is_internal]
    if any(part.is_tool_traffic for part in said.parts):
        task.draft.end_passage()


def _is_delta(task: Task, said: Message, text: str) -> bool:
    """Events under one id are pieces of one message, unless each repeats all that came before."""
    return said.id == task.streaming.last_id and not task.draft.is_extended_by(text)


def take_closing(task: Task, said: Message) -> None:
    """Takes the message of the status that completes the task."""
    task.pieces.discard(said.id)  # the whole text may come under the id of its pieces
    text = _text(said)
    if text and task.draft.add_closing(text):
        task.pieces.add(said.id)


def take_history(task: Task, history: list[Message]) -> None:
    """Takes a snapshot's messages of this turn. One that reaches back to the draft's start also fills its gaps."""
    turn = list(takewhile(lambda said: said.role == "agent", reversed(history)))[::-1]
    if any(said.id == task.streaming.first_id for said in history):
        restart(task)
    for said in [said for said in turn if said.id not in task.streaming.taken]:
        take(task, said)
    task.streaming.from_snapshot.update(said.id for said in turn)
