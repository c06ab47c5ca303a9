"""Puts a delegate's pause to our own caller, and addresses the answer to the delegate.

The interrupts of a graph on this host go up as they are, so a call can still be edited. Another framework's approval
goes up as one yes or no for all its calls, which text never answers. One that is answered outside A2A fails the task.
"""

from dataclasses import replace

from threadesk.adapters.a2a.dialects import problems, read_prompt, write_answer
from threadesk.adapters.a2a.dialects.base import Callback
from threadesk.adapters.a2a.dialects.structured import URI, find_marked_part
from threadesk.adapters.a2a.forms.calls import call_markdown
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.adapters.a2a.reading import last_words, produced
from threadesk.adapters.a2a.types import Message, Part, Task
from threadesk.adapters.a2a.wire.identity import with_identity
from threadesk.agents.host.agent import Failure
from threadesk.agents.host.runtime import interrupts, pauses
from threadesk.agents.host.runtime.running_task import RunningTask
from threadesk.config.catalogue import say

_YES_OR_NO = {"type": "object", "properties": {"approved": {"type": "boolean"}}, "required": ["approved"]}


def cannot_relay(job: RunningTask, peer: Peer) -> Failure:
    return Failure(say("host.cannot_relay", job.language, agent=job.agent, delegate=peer.name))


async def relay(job: RunningTask, peer: Peer, task: Task) -> Message:
    """The reply to the paused task. Until our caller has answered, the graph stops here."""
    request_id = job.task.derive("relay", peer.name, task.id, task.pause)
    reply = await _reply(job, peer, task, request_id)
    return with_identity(reply, await job.identity_at_answer(request_id), share_email=peer.share_email)


async def _reply(job: RunningTask, peer: Peer, task: Task, request_id: str) -> Message:
    envelope = Message(job.task.derive("reply", request_id), (), task_id=task.id, context_id=task.context_id)
    if task.message:
        schema_part = find_marked_part(task.message, "input_schema")
        if schema_part:
            return await _relay_structured(job, peer, task.message, schema_part, request_id, envelope)
        if interrupts.named_in(task.message):
            request = Message(request_id, task.message.parts, role="agent")
            answer = await job.answer_to(request, draft=produced(task))
            return replace(envelope, parts=answer.parts)
    prompt = read_prompt(task, peer.interrupts)
    if prompt.kind == "approval":
        return await _relay_approval(job, peer, prompt, request_id, envelope)
    return await _relay_question(job, peer, last_words(task), request_id, envelope)


async def _relay_structured(
    job: RunningTask, peer: Peer, asked: Message, schema_part: Part, request_id: str, envelope: Message
) -> Message:
    """Asks a structured-input request under an id of ours, and answers it under the delegate's."""
    marker = schema_part.metadata[URI]
    parts = tuple(part for part in asked.parts if part is not schema_part)
    request = pauses.request(request_id, parts, schema_part.data, {"asked_by": peer.name, **marker})
    answer = await job.answer_to(request)
    return replace(envelope, parts=pauses.readdressed(answer, marker.get("id")), extensions=(URI,))


async def _relay_question(job: RunningTask, peer: Peer, text: str, request_id: str, envelope: Message) -> Message:
    """Asks a plain question, and answers it in words."""
    request = pauses.request(request_id, (Part(text=text),), pauses.question(), {"asked_by": peer.name})
    answer = await job.answer_to(request)
    words = Part(text=pauses.value_of(answer)["answer"])
    return replace(envelope, parts=(words, *pauses.files_of(answer)))


async def _relay_approval(
    job: RunningTask, peer: Peer, prompt: PromptContent, request_id: str, envelope: Message
) -> Message:
    """Asks another framework's approval as one of our own: a yes or a no for all its calls."""
    if isinstance(write_answer(prompt, Answer(approved=False), envelope), Callback):
        raise cannot_relay(job, peer)
    paragraphs = [prompt.text, *map(call_markdown, prompt.calls), prompt.work]
    text = "\n\n".join(filter(None, paragraphs))
    marker = {"answer_from": "person", "asked_by": peer.name}
    given = await job.answer_to(pauses.request(request_id, (Part(text=text),), _YES_OR_NO, marker))
    decision = Answer(approved=pauses.value_of(given)["approved"])
    if problems(prompt, decision):
        raise cannot_relay(job, peer)
    reply = write_answer(prompt, decision, envelope)
    if not isinstance(reply, Message):  # it is refused by a cancel, which the end of this task sends
        raise Failure(say("host.delegate_stopped", job.language, delegate=peer.name))
    return reply
