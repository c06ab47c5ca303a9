"""Agno's AgentOS, as of agno 3.1. Each operation has an address of its own, and the card names the streaming one.

Agno hands inline files to the model still in base64, so an image goes as a `data:` URI and any other binary file is
refused. Its stream says `completed` also when the run failed or paused for a confirmation. An end without the run's
metrics is therefore checked against the stored task, which only an agent with a database has.
"""

from base64 import b64encode
from dataclasses import replace
from urllib.parse import quote

from threadesk.adapters.a2a.errors import UNSUPPORTED, PeerError, Refused
from threadesk.adapters.a2a.quirks.base import Quirks
from threadesk.adapters.a2a.quirks.flatten import flatten
from threadesk.adapters.a2a.quirks.unanswerable import AWAITING_APPROVAL
from threadesk.adapters.a2a.reading import last_words, result
from threadesk.adapters.a2a.turn import Turn
from threadesk.adapters.a2a.types import Message, Part, Task
from threadesk.adapters.a2a.wire.bindings import Call
from threadesk.adapters.a2a.wire.card import AgentCard
from threadesk.adapters.runtime.jsontext import Json

_STREAM = "message:stream"
_NO_ANSWER = "It ended without an answer. Its own log may say why."
_CANNOT_ASK = "It stopped to ask for a confirmation, which Agno's A2A server offers no way to give."


def _readable(part: Part) -> Part:
    """Agno hands inline bytes to the model still in base64, so only a file with an address arrives intact."""
    file = part.file
    if file is None or file.content is None:
        return part
    if not file.media_type.startswith("image/"):
        raise Refused(f"it takes only text files and images, and {file.name} is neither")
    address = f"data:{file.media_type};base64,{b64encode(file.content).decode()}"
    return replace(part, file=replace(file, content=None, url=address))


class AgnoQuirks(Quirks):
    name = "agno"
    subscribes = False
    ends_with_snapshot = True  # which alone holds its images and other files

    _canceled: tuple[str, Json] = ("", {})  # the latest cancel's task id and response

    @staticmethod
    def recognises(card: AgentCard) -> bool:
        return card.legacy and card.url.endswith(f"/v1/{_STREAM}")

    def prepare(self, message: Message) -> Message:
        flat = flatten(message)
        return replace(flat, parts=tuple(map(_readable, flat.parts)))

    async def confirm_end(self, turn: Turn) -> None:
        """Its stream says "completed" also after a failure or a pause. Only a real end comes with metrics."""
        task = turn.task
        if task.state != "completed" or any("metrics" in message.metadata for message in task.history.values()):
            return
        reason = await self._why_unfinished(task)
        if not reason:
            return
        message: Json = {"role": "agent", "parts": [{"text": reason}]}
        if reason == _CANNOT_ASK:
            message["metadata"] = {AWAITING_APPROVAL: await self._unconfirmed_tools(task)}
        turn.apply("", {"kind": "status-update", "status": {"state": "failed", "message": message}})

    async def _unconfirmed_tools(self, task: Task) -> list[str]:
        """Reads their names from AgentOS's own API, since its A2A server leaves them out. Empty if that fails."""
        root, _, agent_path = (await self.link.card()).url.removesuffix(f"/v1/{_STREAM}").rpartition("/a2a/")
        run_id = quote(task.id, safe="")
        session_id = quote(task.context_id, safe="")
        try:
            run = await self.link.get(f"{root}/{agent_path}/runs/{run_id}?session_id={session_id}")
            guarded = [tool for tool in run["tools"] if tool.get("requires_confirmation")]
            return [tool["tool_name"] for tool in guarded if not tool.get("confirmed")]
        except (PeerError, KeyError, TypeError, AttributeError):
            return []

    async def _why_unfinished(self, task: Task) -> str:
        """Empty if the run did finish, or gave an answer and cannot be asked."""
        stored = Turn(Task(), name_pause=self.name_pause)
        try:
            stored.apply("", await self.snapshot(task))
        except PeerError:
            return "" if result(task) or task.artifacts else _NO_ANSWER
        if stored.task.state == "failed":
            return last_words(stored.task) or _NO_ANSWER
        return "" if stored.task.settled else _CANNOT_ASK  # it reports a paused run as working

    async def snapshot(self, task: Task) -> Json:
        """Works only for an agent with a database, and only with the task's context."""
        lost = Refused("it cannot be asked about a task once the stream has ended", code=UNSUPPORTED)
        canceled_id, response = self._canceled
        if task.id == canceled_id:
            return response
        if not task.context_id:
            raise lost
        try:
            return await self._ask("GetTask", "tasks:get", {"id": task.id, "contextId": task.context_id})
        except Refused as error:
            if error.advice:
                raise
            raise lost from error

    async def cancel(self, task_id: str) -> None:
        # Kept, since the caller asks next how the task ended.
        self._canceled = (task_id, await self._ask("CancelTask", "tasks:cancel", {"id": task_id}))

    async def _ask(self, operation: str, path: str, params: Json) -> Json:
        url = (await self.link.card()).url.removesuffix(_STREAM) + path
        return await self.link.ask(Call(operation, params, url=url))
