"""Gets what a run owes to its agent, the request or an answer, and never sends it twice blindly."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, replace

from threadesk.adapters.a2a.dialects import write_answer
from threadesk.adapters.a2a.dialects.base import Callback, Cancellation
from threadesk.adapters.a2a.errors import PauseClosed, Refused, Unreachable
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.turn import PAUSES
from threadesk.adapters.a2a.types import QUOTED, THREADESK, Message, Part, Task
from threadesk.adapters.a2a.wire.identity import with_identity
from threadesk.bot.core.approvals import prompts
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.core.driver import admission, attachments
from threadesk.bot.core.driver.doubt import Doubt
from threadesk.bot.core.driver.introduction import identity_of
from threadesk.bot.core.driver.signed import PausedWork
from threadesk.bot.core.runs import budget, contexts, lifecycle
from threadesk.bot.model.content import Answer, PromptContent
from threadesk.bot.model.records import Prompt, PromptState, Run
from threadesk.bot.model.requests import Request
from threadesk.bot.model.secrets import provides_secret

HANDOVER_SECONDS = 5  # for the replica that was given a secret to send it
CANCEL_SECONDS = 10  # for an earlier task in the same context to be cancelled

type Updates = AsyncGenerator[Task]


@dataclass
class Sender:
    dispatcher: Dispatcher
    peer: Peer
    run: Run
    doubt: Doubt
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
        is_in_doubt = run.delivery in ("unsure", "retried") and not card.deduplicates
        if prompt and prompt.answer and run.task_id:
            return await self._send_answer(run.task_id, prompt, is_in_doubt=is_in_doubt)
        if is_in_doubt:
            is_unasked = run.delivery == "unsure"
            trace = await self.doubt.look_for_request(self.peer, self._request_message(), patiently=is_unasked)
            if trace.task_id:
                return self._follow(trace.task_id, None)
            if is_unasked:
                self.doubt.allow_resend(is_safe=trace.is_absent)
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
        identity = await identity_of(self.dispatcher, self.run)
        message = with_identity(message, identity, share_email=self.peer.share_email)
        card = await self.peer.card()
        if THREADESK in card.extensions:
            allowance = {"kind": "allowance", "limits": await budget.allowances(self.dispatcher.queries, self.run)}
            message = replace(message, metadata={**message.metadata, THREADESK: allowance})
        if not await self.dispatcher.store.begin_sending(self.run):
            return None
        return self._sending(message, answering)

    async def _sending(self, message: Message, answering: str) -> Updates:
        """A try that fails before its first update, and surely ran nothing, leaves no doubt behind."""
        if self.run.delivery == "owed":
            self.doubt.sent_after = time.time()
        async with aclosing(self.peer.send(message, answering=answering)) as updates:
            try:
                first = await anext(updates)
            except (Unreachable, Refused):
                await self._restore_delivery()
                raise
            yield first
            async for task in updates:
                yield task

    async def _restore_delivery(self) -> None:
        async with self.dispatcher.unit_of_work() as unit:
            run = await unit.lock_run(self.run)
            if run.delivery == "unsure":
                unit.update(run, delivery=self.run.delivery)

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
        if provides_secret(prompt) and secret is None:
            async with self.dispatcher.unit_of_work() as unit:
                await prompts.ask_for_secret_again(unit, await unit.lock_run(self.run), prompt)
            return None
        envelope = Message(prompt.id, (), task_id=task_id, context_id=self.run.context_id)
        answer = asked.answer or Answer()
        if answer.text not in asked.content.choices:
            answer = await admission.with_names(self.dispatcher, self.run, answer)
        reply = write_answer(asked.content, answer, envelope, secret)
        if isinstance(reply, Cancellation):
            await self._reject_by_cancelling()
            return None
        if is_in_doubt:
            is_harmless = isinstance(reply, Callback)  # it names its pause, so a repeat answers nothing else
            needs_proof = self.run.delivery == "unsure" and not is_harmless
            trace = await self.doubt.look_for_answer(self.peer, task_id, prompt, patiently=needs_proof)
            if trace.task_id:
                return await self._follow_found_answer(task_id, prompt)
            if self.run.delivery == "unsure":
                self.doubt.allow_resend(is_safe=trace.is_absent or is_harmless)
        if isinstance(reply, Callback):
            return await self._call_back(task_id, prompt, reply)
        may_have_changed = is_in_doubt or self.run.delivery == "owed"
        if may_have_changed and await self._hold_back_if_overtaken(task_id, prompt, asked.content):
            return self.peer.follow(task_id)
        return await self._send(reply, asked.reply, answering=prompt.pause)

    async def _follow_found_answer(self, task_id: str, prompt: Prompt) -> Updates:
        """Goes on with a task that has the answer, or has left its pause. Only the first proves that it was taken."""
        task = await self.peer.get(task_id)
        has_answer = prompt.id in task.history
        went_on = task.state in ("working", "completed") and not await self.peer.records_answers(task)
        if has_answer and task.settled and not task.is_at(prompt.pause):
            return self._follow(task_id, prompt)  # its first update tells what became of the answer
        await self._settle("taken" if has_answer or went_on else "unknown")
        return self._follow(task_id, prompt)

    async def _settle(self, outcome: PromptState, notice: str = "", held_back: Prompt | None = None) -> None:
        """Closes the decided prompt. Nothing more is owed to the agent."""
        async with self.dispatcher.unit_of_work() as unit:
            run = await unit.lock_run(self.run)
            await lifecycle.settle_decision(unit, run, outcome)
            unit.update(run, delivery="done")
            if held_back:  # its pause is still unanswered, so a later job must not wait for the task to leave it
                unit.update(held_back, pause="", cursor="")
            if notice:
                unit.notice(run, notice, agent=run.agent)

    def _is_being_handed_over(self, prompt: Prompt) -> bool:
        """Whether another replica holds the secret, and may be about to send it."""
        if self.holds_secret or not self.dispatcher.store.is_shared:
            return False
        return provides_secret(prompt) and time.time() < (prompt.decided_at or 0) + HANDOVER_SECONDS

    async def _hold_back_if_overtaken(self, task_id: str, prompt: Prompt, signed: PromptContent) -> bool:
        """Holds the answer back unless the task still asks what was signed. Says whether it did."""
        try:
            task = await self.peer.get(task_id)
        except Refused as error:
            if error.unsupported:
                return False  # it cannot be asked
            raise
        if await PausedWork(self.dispatcher, self.peer, self.run).still_asks(task, prompt.pause, signed):
            return False
        if not task.settled and signed.kind not in ("approval", "sign_in") and not signed.may_be_approval:
            return False
        has_signed_in = signed.kind == "sign_in" and task.state not in PAUSES
        if prompt.id in task.history or has_signed_in:
            await self._settle("taken")
        elif self.run.delivery != "owed":
            await self._settle("unknown", held_back=prompt)
        else:
            notice = "changed_meanwhile" if task.state in PAUSES else "delivery.went_on"
            await self._settle("void", notice, held_back=prompt)
        return True

    async def _call_back(self, task_id: str, prompt: Prompt, callback: Callback) -> Updates | None:
        was_sent_before = self.run.delivery != "owed"
        if not await self.dispatcher.store.begin_sending(self.run):
            return None
        try:
            await self.peer.call_back(callback)
        except PauseClosed:
            if was_sent_before:  # an earlier try may be what closed it
                await self._settle("unknown")
            else:
                await self._settle("void", "pause_closed")
        except (Unreachable, Refused):
            await self._restore_delivery()
            raise
        else:
            await self._settle("taken")
        return self._follow(task_id, prompt)

    async def _reject_by_cancelling(self) -> None:
        async with self.dispatcher.unit_of_work() as unit:
            run = await unit.lock_run(self.run)
            if run.state == "working":
                await lifecycle.settle_decision(unit, run, "taken")
                unit.notice(run, "rejected_by_cancelling", agent=run.agent)
                await lifecycle.cancel(unit, run, "rejected")
