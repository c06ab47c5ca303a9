"""LangGraph's own server, as of langgraph-api 0.16.

It keeps only the last text part of a message, refuses A2A 1.0's file parts, and has no subscriptions. Its `GetTask`
leaves out the answer and the interrupts. Of steps that run at once it streams only the last, so a paused run may read
`completed`. The thread's state is therefore read at each pause and each end. If that is refused, a pause that was not
seen on a stream cannot be shown.
"""

import hashlib
import json
from urllib.parse import quote

from threadesk.adapters.a2a.errors import UNSUPPORTED, PeerError, Refused
from threadesk.adapters.a2a.quirks.base import Quirks
from threadesk.adapters.a2a.quirks.flatten import flatten
from threadesk.adapters.a2a.turn import Turn
from threadesk.adapters.a2a.types import Message, Task
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.a2a.wire.card import AgentCard
from threadesk.adapters.runtime.jsontext import Json

_EXTENSIONS = "https://langchain.com/a2a/"
_INTERRUPT = "Interrupt"  # the name of the artifact that holds a pause
_INTERRUPT_FIELDS = ("id", "value", "response_schema")


def _latest_turn(history: list[Json]) -> list[Json]:
    """The last request and the agent's last words after it. The history spans the whole conversation."""
    turn: list[Json] = []
    for message in history:
        texts = [part for part in message.get("parts") or () if part.get("text")]
        if message.get("role") in ("user", "ROLE_USER"):
            turn = [message | {"parts": texts}]
        elif texts:
            turn[1:] = [message | {"parts": texts}]
    return turn


def _interrupt_artifact(interrupts: list[Json]) -> Json:
    return {"artifactId": _INTERRUPT, "name": _INTERRUPT, "parts": [{"data": each} for each in interrupts]}


class LangGraphQuirks(Quirks):
    name = "langgraph"
    subscribes = False
    repeats_pauses = False  # and a node that asks twice uses one interrupt id, so a like pause is a new one
    legacy_parts = True

    @staticmethod
    def recognises(card: AgentCard) -> bool:
        if any(uri.startswith(_EXTENSIONS) for uri in card.extensions):
            return True
        return "/a2a/" in card.url and any(skill.tags == ("assistant", "langgraph") for skill in card.skills)

    def prepare(self, message: Message) -> Message:
        # Each text part becomes a graph message under the same id, so that the last replaces the others.
        return flatten(message)

    def name_pause(self, task: Task) -> str:
        if task.state != "input-required":
            return ""
        artifacts = [each for each in task.artifacts.values() if each.name == _INTERRUPT]
        asked = sorted(json.dumps(part.data, sort_keys=True) for each in artifacts for part in each.chunks)
        return f"interrupt:{hashlib.sha256(''.join(asked).encode()).hexdigest()[:32]}"

    async def confirm_end(self, turn: Turn) -> None:
        """Reads the open interrupts, since the stream tells only of the last step among several that ran at once.

        If that step did not pause, the stream even says "completed".
        """
        task = turn.task
        if task.state not in ("input-required", "completed"):
            return
        try:
            interrupts = await self._interrupts(task.context_id)
        except (PeerError, KeyError, TypeError, AttributeError):
            return  # what the stream said stands
        if interrupts:
            task.artifacts.clear()
            task.state = "input-required"
            turn.apply("", {"kind": "artifact-update", "artifact": _interrupt_artifact(interrupts)})

    async def snapshot(self, task: Task) -> Json:
        """Adds what a stream would have said, since GetTask gives no artifacts: no answer, and no interrupts."""
        snapshot = await super().snapshot(task)
        if snapshot.get("artifacts"):
            return snapshot
        try:
            return await self._fill_in(snapshot, task)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise Refused("its answer is not valid A2A") from error

    async def _fill_in(self, snapshot: Json, task: Task) -> Json:
        reported = Task()
        decode.apply(reported, snapshot | {"history": []})
        history = _latest_turn(snapshot.get("history") or [])
        snapshot["history"] = history
        if reported.state == "input-required":
            snapshot["artifacts"] = [_interrupt_artifact(await self._interrupts(reported.context_id))]
            task.artifacts.clear()  # a cut stream may have brought the same under another id
        elif reported.state == "completed":
            snapshot["status"].pop("message", None)  # always "Task completed successfully"
            if history[1:] and not task.artifacts:
                snapshot["artifacts"] = [{"artifactId": "response", "parts": history.pop()["parts"]}]
        return snapshot

    async def _interrupts(self, thread_id: str) -> list[Json]:
        """Reads the open interrupts from the server's own API, where a context is a thread."""
        root = (await self.link.card()).url.rpartition("/a2a/")[0]
        try:
            state = await self.link.get(f"{root}/threads/{quote(thread_id, safe='')}/state")
        except Refused as error:
            # Without them the pause would pass for a plain question, and any text would resume the graph.
            raise Refused(f"it is paused, and its thread cannot be read ({error})", code=UNSUPPORTED) from error
        return [
            {"value": None} | {name: each[name] for name in _INTERRUPT_FIELDS if each.get(name) is not None}
            for step in state["tasks"]
            if step.get("result") is None  # a step that ran beside the paused ones keeps its answered interrupt
            for each in step.get("interrupts") or ()
        ]
