"""Puts a delegate's pause to our own caller, and addresses the answer to the delegate."""

from dataclasses import replace

from threadesk.adapters.a2a.dialects import problems, read_prompt, write_answer
from threadesk.adapters.a2a.dialects.base import Callback
from threadesk.adapters.a2a.dialects.structured import URI, marked
from threadesk.adapters.a2a.forms.calls import call_markdown
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.adapters.a2a.reading import last_words, produced
from threadesk.adapters.a2a.types import Message, Part, Task
from threadesk.agents.host.agent import Failure
from threadesk.agents.host.runtime import interrupts, pauses
from threadesk.agents.host.runtime.assignment import Assignment
from threadesk.config.catalogue import say

_YES_OR_NO = {"type": "object", "properties": {"approved": {"type": "boolean"}}, "required": ["approved"]}


def cannot_relay(job: Assignment, peer: Peer) -> Failure:
    return Failure(say("host.cannot_relay", job.language, agent=job.agent, delegate=peer.name))


async def relay(job: Assignment, peer: Peer, task: Task) -> Message:
    """The reply to the paused task. Until our caller has answered, the graph stops here."""
    request_id = job.task.derive("relay", peer.name, task.id, task.pause)
    reply = Message(job.task.derive("reply", request_id), (), task_id=task.id, context_id=task.context_id)
    if task.message and (wanted := marked(task.message, "input_schema")):
        marker = wanted.metadata[URI]
        parts = tuple(part for part in task.message.parts if part is not wanted)
        answer = await job.answer_to(pauses.request(request_id, parts, wanted.data, {"asked_by": peer.name, **marker}))
        return replace(reply, parts=pauses.readdressed(answer, marker.get("id")), extensions=(URI,))
    if task.message and interrupts.named_in(task.message):
        answer = await job.answer_to(Message(request_id, task.message.parts, role="agent"), draft=produced(task))
        return replace(reply, parts=answer.parts)
    prompt = read_prompt(task, peer.interrupts)
    if prompt.kind == "approval":
        return await _relay_approval(job, peer, prompt, request_id, reply)
    words = (Part(text=last_words(task)),)
    answer = await job.answer_to(pauses.request(request_id, words, pauses.question(), {"asked_by": peer.name}))
    return replace(reply, parts=(Part(text=pauses.value_of(answer)["answer"]), *pauses.files_of(answer)))


async def _relay_approval(
    job: Assignment, peer: Peer, prompt: PromptContent, request_id: str, envelope: Message
) -> Message:
    """Asks another framework's approval as one of our own: a yes or a no for all its calls."""
    if isinstance(write_answer(prompt, Answer(approved=False), envelope), Callback):
        raise cannot_relay(job, peer)
    text = "\n\n".join(filter(None, (prompt.text, *map(call_markdown, prompt.calls), prompt.work)))
    marker = {"answer_from": "person", "asked_by": peer.name}
    given = await job.answer_to(pauses.request(request_id, (Part(text=text),), _YES_OR_NO, marker))
    decision = Answer(approved=pauses.value_of(given)["approved"])
    if problems(prompt, decision):
        raise cannot_relay(job, peer)
    reply = write_answer(prompt, decision, envelope)
    if not isinstance(reply, Message):  # it is refused by a cancel, which the end of this task sends
        raise Failure(say("host.delegate_stopped", job.language, delegate=peer.name))
    return reply
