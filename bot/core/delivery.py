"""Gets what a run owes to its agent, the request or an answer, and never sends it twice blindly."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass, replace

from threadesk.adapters.a2a.dialects import read_prompt, write_answer
from threadesk.adapters.a2a.dialects.base import Callback, Cancellation
from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, PauseClosed, Refused, Unclear
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.adapters.a2a.types import QUOTED, THREADESK, Message, Part, Task
from threadesk.bot.core import budget, contexts, prompts, runs
from threadesk.bot.core.attachments import Dropped, Packer
from threadesk.bot.core.ledger import Ledger
from threadesk.bot.core.records import PAUSED, Ask, Request, Run

HANDOVER_SECONDS = 5  # for the replica that was given a secret to send it
CANCEL_SECONDS = 10  # for an earlier task in the same context to be cancelled

type Updates = AsyncGenerator[Task]


def _provides_secret(ask: Ask) -> bool:
    takes_secret = ask.prompt.kind == "secret" or ask.prompt.takes_secret
    return takes_secret and ask.answer is not None and bool(ask.answer.approved)


@dataclass
class Delivery:
    ledger: Ledger
    peer: Peer
    run: Run
    handing_over: bool = False

    async def attach(self) -> Updates | None:
        """News of the task from here on, or None when the run no longer waits for the agent."""
        run = self.run
        ask = await self.ledger.read.ask(run.prompt_id) if run.task_id else None
        if run.task_id and run.delivery == "done":
            return self._follow(run.task_id, ask)
        if ask and self._being_handed_over(ask):
            await asyncio.sleep(0.25)
            await self.ledger.drive(run.console, run.id)
            return None
        card = await self.peer.card()
        in_doubt = run.delivery == "unsure" and not card.deduplicates
        if in_doubt and (task_id := await self._arrived(ask)):
            return self._follow(task_id, ask)
        if ask and ask.answer and run.task_id:
            return await self._send_answer(run.task_id, ask, in_doubt=in_doubt)
        if in_doubt:
            raise Unclear("Threadesk restarted while sending")
        if run.context_id and not card.deduplicates:
            await self._wait_for_earlier_cancel()
        return await self._send(self._request_message(), run.request, answering="")

    async def _send_answer(self, task_id: str, ask: Ask, *, in_doubt: bool) -> Updates | None:
        """A sign-off sends the answer that it approved. The message's id is the same on every try."""
        asked = await self.ledger.read.ask(ask.prompt.signs_off) or ask
        secret = self.ledger.secrets.held.get(self.run.id, {}).get(ask.id)
        if _provides_secret(ask) and secret is None:
            async with self.ledger.change() as change:
                await prompts.put_again(change, await change.run(self.run.id), ask)
            return None
        envelope = Message(ask.id, (), task_id=task_id, context_id=self.run.context_id)
        reply = write_answer(asked.prompt, asked.answer or Answer(), envelope, secret)
        if isinstance(reply, Callback):
            return await self._call_back(task_id, ask, reply)
        if isinstance(reply, Cancellation):
            await self._reject_by_cancelling()
            return None
        if in_doubt:
            raise Unclear("Threadesk restarted while sending")
        if self.run.delivery == "owed" and await self._overtaken(task_id, ask, asked.prompt):
            return self.peer.follow(task_id)
        return await self._send(reply, asked.reply, answering=ask.pause)

    async def _send(self, message: Message, said: Request | None, *, answering: str) -> Updates | None:
        """`said` is the person's message behind it, whose files go along."""
        if said and said.files:
            message = replace(message, parts=(*message.parts, *await self._files(said)))
        if THREADESK in (await self.peer.card()).extensions:
            allowance = {"kind": "allowance", "limits": await budget.limits(self.ledger.read, self.run)}
            message = replace(message, metadata={**message.metadata, THREADESK: allowance})
        if not await self._begin_sending():
            return None
        return self.peer.send(message, answering=answering)

    async def _wait_for_earlier_cancel(self) -> None:
        """A stopped task may turn out to have paused, and some agents would take this request as its answer."""
        with suppress(TimeoutError):
            async with asyncio.timeout(CANCEL_SECONDS):
                while await self.ledger.read.is_being_cancelled(self.run):  # noqa: ASYNC110 (any replica may do it)
                    await asyncio.sleep(0.05)
        if await self.ledger.read.is_being_cancelled(self.run):
            async with self.ledger.change() as change:
                await contexts.abandon(change, await change.run(self.run.id))
        self.run = await self.ledger.read.run(self.run.id)

    async def _reject_by_cancelling(self) -> None:
        async with self.ledger.change() as change:
            run = await change.run(self.run.id)
            if run.state == "working":
                await runs.settle_decision(change, run, taken=True)
                await change.notice(run, "rejected_by_cancelling", agent=run.agent)
                await runs.cancel(change, run, "rejected")

    def _being_handed_over(self, ask: Ask) -> bool:
        recent = time.time() < (ask.decided_at or 0) + HANDOVER_SECONDS
        return _provides_secret(ask) and recent and self.ledger.database.shared and not self.handing_over

    def _follow(self, task_id: str, ask: Ask | None) -> Updates:
        pause = ask.pause if ask else ""
        cursor = ask.cursor if ask else ""
        return self.peer.follow(task_id, answering=pause, cursor=cursor, context_id=self.run.context_id or "")

    async def _arrived(self, ask: Ask | None) -> str | None:
        """The task that took the message, where the agent can tell."""
        if not ask or not self.run.task_id:
            return await self.peer.find(Message(self.run.id, (), context_id=self.run.context_id))
        task = await self.peer.get(self.run.task_id)
        return None if task.state in PAUSED and task.pause == ask.pause else task.id

    async def _overtaken(self, task_id: str, ask: Ask, signed: PromptContent) -> bool:
        """Whether the task has ended, or now asks something else, so that the answer must not go to it."""
        try:
            task = await self.peer.get(task_id)
        except Refused as error:
            if error.code == TASK_NOT_FOUND:
                raise
            return False  # it cannot be asked
        if task.state in PAUSED and self._still_asks(task, ask.pause, signed):
            return False
        if not task.settled and signed.kind != "sign_in":  # after a sign-in, work means that it needs no telling
            return False
        async with self.ledger.change() as change:
            run = await change.run(self.run.id)
            await change.update(run, delivery="done")
            was_taken = ask.id in task.history or (signed.kind == "sign_in" and task.state not in PAUSED)
            await runs.settle_decision(change, run, taken=was_taken)
            if not was_taken and task.state in PAUSED:
                await change.notice(run, "changed_meanwhile", agent=run.agent)
        return True

    def _still_asks(self, task: Task, pause: str, signed: PromptContent) -> bool:
        now = self.ledger.secrets.masked_prompt(self.run, read_prompt(task, self.peer.interrupts))
        if task.message is None and now.dialect == "plain":
            return True  # the snapshot does not say what is asked
        if now.kind != signed.kind:
            return False
        if task.pause == pause and signed.kind != "approval":
            return True
        same_text = signed.text == now.text or signed.text.startswith(f"{now.text}\n\n```")  # the files' digests
        return now.ref == signed.ref and now.calls == signed.calls and same_text

    async def _begin_sending(self) -> bool:
        unsure = "UPDATE runs SET delivery = 'unsure' WHERE id = ? AND state = 'working'"
        return bool(await self.ledger.database.write(unsure, self.run.id, lock=self.run.thread_id))

    async def _call_back(self, task_id: str, ask: Ask, callback: Callback) -> Updates | None:
        was_sent_before = self.run.delivery == "unsure"
        if not await self._begin_sending():
            return None
        is_closed = False
        try:
            await self.peer.call_back(callback)
        except PauseClosed:
            is_closed = True
        async with self.ledger.change() as change:
            run = await change.run(self.run.id)
            await change.update(run, delivery="done")
            if is_closed and was_sent_before:  # the first try may be what closed it
                await runs.close(change, run, ask, "unknown")
            else:
                await runs.settle_decision(change, run, taken=not is_closed)
            if is_closed and not was_sent_before:
                await change.notice(run, "pause_closed", agent=run.agent)
        return self._follow(task_id, ask)

    def _request_message(self) -> Message:
        """Its id is the same on every try, so that an agent can tell a repeat."""
        request = self.run.request
        parts = [Part(text=request.text or ", ".join(file.name for file in request.files))]
        if request.quoted:
            parts.append(Part(text=request.quoted, metadata=QUOTED))
        return Message(self.run.id, tuple(parts), context_id=self.run.context_id)

    async def _files(self, said: Request) -> list[Part]:
        ledger, limits = self.ledger, self.ledger.config.files
        console = self.run.console
        beside_us = self.peer.origin.host in ("127.0.0.1", "localhost")
        links_at = limits.public_url or (f"http://127.0.0.1:{ledger.config.port}" if beside_us else None)
        room = limits.inline_bytes - len(json.dumps(said.text))
        packer, parts = Packer(ledger.database, limits, console, ledger.consoles[console].fetch, links_at, room), []
        for attachment in said.files:
            try:
                parts.append(Part(file=await packer.pack(attachment)))
            except Dropped as dropped:
                async with ledger.change() as change:
                    await change.notice(self.run, dropped.why, once=f"dropped:{attachment.id}", **dropped.values)
        return parts
