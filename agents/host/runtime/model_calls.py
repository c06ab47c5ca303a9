"""Model calls: checked against the budget, retried, reported upward, and made once per key."""

import asyncio
import json
import logging
from dataclasses import asdict
from typing import TYPE_CHECKING

from threadesk.adapters.a2a.types import FOR_PROGRAMS, THREADESK, Message, Part
from threadesk.adapters.model import Messages, Model, ModelError, Reply, prompt_tokens
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.agent import Failure, OverBudget
from threadesk.agents.host.store.spending import LimitReached, Spending, Usage
from threadesk.config.budget import METERS
from threadesk.config.catalogue import say

if TYPE_CHECKING:
    from threadesk.agents.host.runtime.assignment import Assignment

log = logging.getLogger(__name__)

FIRST_WAIT, LONGEST_WAIT = 0.5, 20.0
_SCHEMA_REFUSED = (400, 422, 501)


class ModelCalls:
    def __init__(self, ledger: Spending, model: Model | None, *, fell_back: bool) -> None:
        self.ledger, self.model, self.fell_back = ledger, model, fell_back
        self._unenforced: set[str] = set()  # schemas that the server would not take

    async def complete(self, job: "Assignment", key: str, messages: Messages, schema: Json | None) -> Reply:
        if (result := await self._report(job, key)) is None:
            try:
                result = await self._call(job, key, messages, schema)
            except LimitReached as reached:
                raise OverBudget(reached.limit.explain(job.language, self.ledger.currency)) from None
        if "failure" in result:
            raise Failure(result["failure"])
        return Reply(**result)

    async def _report(self, job: "Assignment", key: str) -> Json | None:
        """Tells the caller of each attempt that it has not heard of, a killed one too. Returns the stored result."""
        result = None
        for row in await self.ledger.attempts(job.task.id, key):
            figures = {meter: row[meter] for meter in METERS} | {"currency": self.ledger.currency}
            mark = {"kind": "usage", "by": job.agent, **figures}
            await job.tell(Message(row["id"], (Part(data=figures, metadata=FOR_PROGRAMS),), metadata={THREADESK: mark}))
            result = json.loads(row["result"]) if row["result"] else result
        return result

    async def _call(self, job: "Assignment", key: str, messages: Messages, schema: Json | None) -> Json:
        if not (model := self.model):
            raise Failure(say("host.no_model", job.language, agent=job.agent))
        config, task, shape = model.config, job.task, json.dumps(schema)
        prompt, enforce, retries = prompt_tokens(messages, schema), shape not in self._unenforced, 0
        while True:
            entry = task.derive("call", key, str(len(await self.ledger.attempts(task.id, key))))
            room, tight = await self.ledger.reserve(task.id, key, entry, prompt, config.max_tokens, config.prices)
            result: Json | None = None
            try:
                done = await model.complete(messages, schema, room, enforce=enforce)
            except ModelError as error:
                log.warning("Task %s: a model call failed: %s (HTTP %s)", task.id, error.cause, error.status or "none")
                wait = 0.0
                if schema and enforce and error.status in _SCHEMA_REFUSED and error.cause != "too_long":
                    enforce = False
                elif error.passing and retries < config.retries:
                    wait, retries = min(max(error.wait, FIRST_WAIT * 2**retries), LONGEST_WAIT), retries + 1
                else:
                    values = {"model": model.name, "status": error.status, "seconds": f"{config.timeout_seconds:g}"}
                    cause = say(f"host.model_{error.cause}", job.language, **values)
                    result = {"failure": say("host.model_failed", job.language, agent=job.agent, cause=cause)}
                # A server may well charge for an answer that we gave up on, or could not read.
                await self._settle(job, key, entry, None if error.cause in ("timeout", "garbled") else Usage(), result)
                if result:
                    return result
                await asyncio.sleep(wait)
                continue
            if not enforce:
                self._unenforced.add(shape)
            used = Usage(1, done.read + done.written, config.prices.of(done.read, done.written))
            if tight and done.reply.truncated:
                await self._settle(job, key, entry, used, None)
                raise LimitReached(tight)
            await self._settle(job, key, entry, used, asdict(done.reply))
            return asdict(done.reply)

    async def _settle(self, job: "Assignment", key: str, entry: str, used: Usage | None, result: Json | None) -> None:
        await self.ledger.settle(job.task.id, entry, used, json.dumps(result) if result else None)
        await self._report(job, key)
