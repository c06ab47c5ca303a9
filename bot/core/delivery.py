"""Gets what a run owes to its agent, the request or an answer, and never sends it twice blindly."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace

from threadesk.adapters.a2a.dialects import read_prompt, write_answer
from threadesk.adapters.a2a.dialects.daiops import DaiopsDialect
from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, Refused, Unclear
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.prompt import Answer
from threadesk.adapters.a2a.types import QUOTED, THREADESK, Message, Part, Task
from threadesk.bot.core import budget, prompts, runs
from threadesk.bot.core.attachments import Dropped, Packer
from threadesk.bot.core.ledger import Ledger
from threadesk.bot.core.records import Ask, Request, Run

HANDOVER_SECONDS = 5  # for the replica that was given a secret to send it

type Updates = AsyncGenerator[Task]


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
        if ask and ask.answer and ask.prompt.dialect == "daiops":
            return await self._post(ask, ask.answer)  # it names its prompt, so a repeat is harmless
        if in_doubt:
            raise Unclear("Threadesk restarted while sending")
        if ask and run.task_id and run.delivery == "owed" and await self._overtaken(run.task_id, ask):
            return self.peer.follow(run.task_id)
        message = await self._compose(ask)
        if THREADESK in card.extensions:
            limits = await budget.limits(self.ledger.read, run)
            message = replace(
                message, metadata={**message.metadata, THREADESK: {"kind": "allowance", "limits": limits}}
            )
        if not await self._begin_sending():
            return None
        return self.peer.send(message, answering=ask.pause if ask else "")

    def _being_handed_over(self, ask: Ask) -> bool:
        provided = ask.prompt.kind == "secret" and ask.answer is not None and bool(ask.answer.approved)
        recent = time.time() < (ask.decided_at or 0) + HANDOVER_SECONDS
        return provided and recent and self.ledger.database.shared and not self.handing_over

    def _follow(self, task_id: str, ask: Ask | None) -> Updates:
        return self.peer.follow(task_id, answering=ask.pause if ask else "", cursor=ask.cursor if ask else "")

    async def _arrived(self, ask: Ask | None) -> str | None:
        """The task that took the message, where the agent can tell."""
        if not ask or not self.run.task_id:
            return await self.peer.find(Message(self.run.id, (), context_id=self.run.context_id))
        task = await self.peer.get(self.run.task_id)
        return None if task.state == "input-required" and task.pause == ask.pause else task.id

    async def _overtaken(self, task_id: str, ask: Ask) -> bool:
        """Whether the task has ended, or now asks something else, so that the answer must not go to it."""
        try:
            task = await self.peer.get(task_id)
        except Refused as error:
            if error.code == TASK_NOT_FOUND:
                raise
            return False  # it cannot be asked
        if task.state == "input-required" and task.message:
            now, signed = read_prompt(task), ask.prompt
            if task.pause == ask.pause and ask.prompt.kind != "approval":
                return False
            text = self.ledger.secrets.masked(self.run, now.text)
            if now.ref == signed.ref and (signed.text == text or signed.text.startswith(f"{text}\n\n```")):
                return False
        elif not task.settled or task.state == "input-required":
            return False
        async with self.ledger.change() as change:
            run = await change.run(self.run.id)
            await change.update(run, delivery="done")
            await runs.settle_decision(change, run, taken=ask.id in task.history)
            if ask.id not in task.history and task.state == "input-required":
                await change.notice(run, "changed_meanwhile", agent=run.agent)
        return True

    async def _begin_sending(self) -> bool:
        unsure = "UPDATE runs SET delivery = 'unsure' WHERE id = ? AND state = 'working'"
        return bool(await self.ledger.database.write(unsure, self.run.id, lock=self.run.thread_id))

    async def _post(self, ask: Ask, answer: Answer) -> Updates | None:
        secret = self.ledger.secrets.held.get(self.run.id, {}).get(ask.id)
        if ask.prompt.kind == "secret" and answer.approved and secret is None:
            async with self.ledger.change() as change:
                await prompts.put_again(change, await change.run(self.run.id), ask)
            return None
        if not await self._begin_sending():
            return None
        await self.peer.call_back(DaiopsDialect().answer(ask.prompt, answer, Message(ask.id, ()), secret))
        async with self.ledger.change() as change:
            run = await change.run(self.run.id)
            await change.update(run, delivery="done")
            await runs.settle_decision(change, run, taken=True)
        return self._follow(run.task_id or "", ask)

    async def _compose(self, ask: Ask | None) -> Message:
        """Its id is the same on every try, so that an agent can tell a repeat."""
        run = self.run
        if ask and ask.answer:
            envelope = Message(ask.id, (), task_id=run.task_id, context_id=run.context_id)
            message, said = write_answer(ask.prompt, ask.answer, envelope), ask.reply
        else:
            text = run.request.text or ", ".join(file.name for file in run.request.files)
            parts = (Part(text=text), *([Part(text=quoted, metadata=QUOTED)] if (quoted := run.request.quoted) else []))
            message, said = Message(run.id, parts, context_id=run.context_id), run.request
        return replace(message, parts=(*message.parts, *await self._files(said))) if said and said.files else message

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
