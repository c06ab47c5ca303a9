"""Composes the message that a run owes its agent: the request, or the latest prompt's answer."""

import json
from dataclasses import replace

from threadesk.adapters.a2a.card import Card
from threadesk.adapters.a2a.dialects import write_answer
from threadesk.adapters.a2a.types import THREADESK, Message, Part
from threadesk.bot.core import attachments, budget
from threadesk.bot.core.ledger import Ledger
from threadesk.bot.core.records import Ask, Request, Run


async def compose(ledger: Ledger, run: Run, ask: Ask | None, card: Card) -> Message:
    """Its id is the same on every try, so that an agent can tell a repeat."""
    if ask and ask.answer:
        envelope = Message(ask.id, (), task_id=run.task_id, context_id=run.context_id)
        message, said = write_answer(ask.prompt, ask.answer, envelope), ask.reply
    else:
        text = run.request.text or ", ".join(file.name for file in run.request.files)
        message, said = Message(run.id, (Part(text=text),), context_id=run.context_id), run.request
    if said and said.files:
        message = replace(message, parts=(*message.parts, *await _files(ledger, run, said)))
    if THREADESK in card.extensions:
        allowance = {"kind": "allowance", "limits": await budget.limits(ledger.read, ledger.config.budgets, run)}
        message = replace(message, metadata={**message.metadata, THREADESK: allowance})
    return message


async def _files(ledger: Ledger, run: Run, said: Request) -> list[Part]:
    console, limit = (await ledger.read.thread(run.thread_id)).console, ledger.config.files.inline_bytes
    packed = await attachments.pack(said.files, ledger.consoles[console].fetch, limit - len(json.dumps(said.text)))
    async with ledger.change() as change:
        for file_id, dropped in packed.dropped.items():
            values = {"limit": attachments.megabytes(limit), **dropped.values}
            await change.notice(run, dropped.why, once=f"dropped:{file_id}", **values)
    return packed.parts
