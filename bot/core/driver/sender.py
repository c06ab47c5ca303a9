"""Gets what a run owes to its agent, the request or an answer, and never sends it twice blindly."""

import asyncio
import time
from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace

from threadesk.adapters.a2a.dialects import read_prompt, write_answer
from threadesk.adapters.a2a.dialects.base import Callback, Cancellation
from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, PauseClosed, Refused, Unclear
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.turn import PAUSES
from threadesk.adapters.a2a.types import QUOTED, THREADESK, Message, Part, Task
from threadesk.bot.core.approvals import prompts
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.core.driver import attachments
from threadesk.bot.core.runs import budget, contexts, lifecycle
from threadesk.bot.model.content import Answer, PromptContent
from threadesk.bot.model.records import Prompt, PromptState, Run
from threadesk.bot.model.requests import Request

HANDOVER_SECONDS = 5  # for the replica that was given a secret to send it
CANCEL_SECONDS = 10  # for an earlier task in the same context to be cancelled
_RESTARTED = "Threadesk restarted while sending"

type Updates = AsyncGenerator[Task]


def _provides_secret(prompt: Prompt) -> bool:
    takes_secret = prompt.content.kind == "secret" or prompt.content.takes_secret
    return takes_secret and prompt.is_approved


@dataclass
class Sender:
    dispatcher: Dispatcher
    peer: Peer
    run: Run
    holds_secret: bool = False  # this is the replica that a secret was given to

    async def attach(self) -> Updates | None:
        """Sends what is owed. Returns the task's updates from here on, or None when the run waits for none."""
        run = self.run
        prompt = await self.dispatcher.queries.prompt(run.prompt_id) if run.task_id else None
        if run.task_id and run.delivery == "done":
            return self._follow(run.task_id, prompt)
        if prompt and self._is_being_handed_over(prompt):
            await asyncio.sleep(0.25)
            await self.dispatcher.drive(run.console, run.id)
            return None
        card = await self.peer.card()
        is_in_doubt = run.delivery == "unsure" and not card.deduplicates
        if is_in_doubt:
            task_id = await self._find_earlier_try(prompt)
            if task_id:
                return self._follow(task_id, prompt)
        if prompt and prompt.answer and run.task_id:
            return await self._send_answer(run.task_id, prompt, is_in_doubt=is_in_doubt)
        if is_in_doubt:
            raise Unclear(_RESTARTED)
        if run.context_id and not card.deduplicates:
            await self._wait_for_earlier_cancel()
        return await self._send(self._request_message(), run.request, answering="")

    def _follow(self, task_id: str, answered: Prompt | None) -> Updates:
        pause = answered.pause if answered else ""
        cursor = answered.cursor if answered else ""
        return self.peer.follow(task_id, answering=pause, cursor=cursor, context_id=self.run.context_id or "")

    async def _send(self, message: Message, source: Request | None, *, answering: str) -> Updates | None:
        """`source` is the person's message behind it, whose files go along."""
        if source and source.files:
            files = await attachments.file_parts(self.dispatcher, self.peer, self.run, source)
            message = replace(message, parts=(*message.parts, *files))
        card = await self.peer.card()
        if THREADESK in card.extensions:
            allowance = {"kind": "allowance", "limits": await budget.allowances(self.dispatcher.queries, self.run)}
            message = replace(message, metadata={**message.metadata, THREADESK: allowance})
        if not await self.dispatcher.store.begin_sending(self.run):
            return None
        return self.peer.send(message, answering=answering)

    async def _find_earlier_try(self, prompt: Prompt | None) -> str | None:
        """The task that took the message, where the agent can tell."""
        run = self.run
        if prompt is None or run.task_id is None:
            return await self.peer.find(Message(run.id, (), context_id=run.context_id))
        task = await self.peer.get(run.task_id)
        still_waits = task.state in PAUSES and task.pause == prompt.pause
        return None if still_waits else task.id

    # A request

    def _request_message(self) -> Message:
        """Its id is the same on every try, so that an agent can tell a repeat."""
        request = self.run.request
        parts = [Part(text=request.text_or_file_names)]
        if request.quoted:
            parts.append(Part(text=request.quoted, metadata=QUOTED))
        return Message(self.run.id, tuple(parts), context_id=self.run.context_id)

    async def _wait_for_earlier_cancel(self) -> None:
        """A stopped task may turn out to have paused, and some agents would take this request as its answer."""
        queries = self.dispatcher.queries
        deadline = time.monotonic() + CANCEL_SECONDS
        while await queries.is_context_being_cancelled(self.run):
            if time.monotonic() > deadline:
                async with self.dispatcher.unit_of_work() as unit:
                    contexts.abandon(unit, await unit.lock_run(self.run))
                break
            await asyncio.sleep(0.05)
        self.run = await queries.run(self.run.id)

    # An answer

    async def _send_answer(self, task_id: str, prompt: Prompt, *, is_in_doubt: bool) -> Updates | None:
        """A sign-off sends the answer that it approved. The message's id is the same on every try."""
        asked = await self.dispatcher.queries.prompt(prompt.content.signs_off) or prompt
        secret = self.dispatcher.secrets.held.get(self.run.id, {}).get(prompt.id)
        if _provides_secret(prompt) and secret is None:
            async with self.dispatcher.unit_of_work() as unit:
                await prompts.ask_for_secret_again(unit, await unit.lock_run(self.run), prompt)
            return None
        envelope = Message(prompt.id, (), task_id=task_id, context_id=self.run.context_id)
        reply = write_answer(asked.content, asked.answer or Answer(), envelope, secret)
        if isinstance(reply, Callback):
            return await self._call_back(task_id, prompt, reply)
        if isinstance(reply, Cancellation):
            await self._reject_by_cancelling()
            return None
        if is_in_doubt:
            raise Unclear(_RESTARTED)
        if self.run.delivery == "owed" and await self._void_if_overtaken(task_id, prompt, asked.content):
            return self.peer.follow(task_id)
        return await self._send(reply, asked.reply, answering=prompt.pause)

    def _is_being_handed_over(self, prompt: Prompt) -> bool:
        """Whether another replica holds the secret, and may be about to send it."""
        if self.holds_secret or not self.dispatcher.store.is_shared:
            return False
        return _provides_secret(prompt) and time.time() < (prompt.decided_at or 0) + HANDOVER_SECONDS

    async def _void_if_overtaken(self, task_id: str, prompt: Prompt, signed: PromptContent) -> bool:
        """Holds the answer back if the task has ended, or now asks something else. Says whether it did."""
        try:
            task = await self.peer.get(task_id)
        except Refused as error:
            if error.code == TASK_NOT_FOUND:
                raise
            return False  # it cannot be asked
        if task.state in PAUSES and self._still_asks(task, prompt.pause, signed):
            return False
        if not task.settled and signed.kind != "sign_in":  # after a sign-in, work means that it needs no telling
            return False
        was_taken = prompt.id in task.history or (signed.kind == "sign_in" and task.state not in PAUSES)
        async with self.dispatcher.unit_of_work() as unit:
            run = await unit.lock_run(self.run)
            await lifecycle.settle_decision(unit, run, "taken" if was_taken else "void")
            unit.update(run, delivery="done")
            if not was_taken and task.state in PAUSES:
                unit.notice(run, "changed_meanwhile", agent=run.agent)
        return True

    def _still_asks(self, task: Task, pause: str, signed: PromptContent) -> bool:
        current = self.dispatcher.secrets.masked_content(self.run, read_prompt(task, self.peer.interrupts))
        if task.message is None and current.dialect == "plain":
            return True  # the snapshot does not say what is asked
        if current.kind != signed.kind:
            return False
        if task.pause == pause and signed.kind != "approval":
            return True
        has_same_text = signed.text == current.text or signed.text.startswith(f"{current.text}\n\n```")  # file digests
        return current.ref == signed.ref and current.calls == signed.calls and has_same_text

    async def _call_back(self, task_id: str, prompt: Prompt, callback: Callback) -> Updates | None:
        was_sent_before = self.run.delivery == "unsure"
        if not await self.dispatcher.store.begin_sending(self.run):
            return None
        try:
            await self.peer.call_back(callback)
        except PauseClosed:
            # An earlier try may be what closed it.
            outcome: PromptState = "unknown" if was_sent_before else "void"
        else:
            outcome = "taken"
        async with self.dispatcher.unit_of_work() as unit:
            run = await unit.lock_run(self.run)
            await lifecycle.settle_decision(unit, run, outcome)
            unit.update(run, delivery="done")
            if outcome == "void":
                unit.notice(run, "pause_closed", agent=run.agent)
        return self._follow(task_id, prompt)

    async def _reject_by_cancelling(self) -> None:
        async with self.dispatcher.unit_of_work() as unit:
            run = await unit.lock_run(self.run)
            if run.state == "working":
                await lifecycle.settle_decision(unit, run, "taken")
                unit.notice(run, "rejected_by_cancelling", agent=run.agent)
                await lifecycle.cancel(unit, run, "rejected")
