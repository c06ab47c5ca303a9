"""Model calls: checked against the budget, retried, reported to the caller, and made once per key."""

import asyncio
import json
import logging
from dataclasses import asdict

from threadesk.adapters.a2a.types import FOR_PROGRAMS, THREADESK, Message, Part
from threadesk.adapters.model import Messages, Model, ModelError, Reply, prompt_tokens
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.agent import Failure, OverBudget
from threadesk.agents.host.budget import LimitReached, Usage
from threadesk.agents.host.runtime.running_task import RunningTask
from threadesk.agents.host.store.spending import Spending
from threadesk.config.catalogue import say

log = logging.getLogger(__name__)

FIRST_WAIT = 0.5  # seconds before the first retry; it doubles with each one
LONGEST_WAIT = 20.0
_SCHEMA_REFUSED = (400, 422, 501)


def _may_be_schema_refusal(error: ModelError) -> bool:
    return error.status in _SCHEMA_REFUSED and error.cause != "too_long"


def _charge_for(error: ModelError) -> Usage | None:
    """What a failed attempt used. It is unknown for an answer that we gave up on or could not read."""
    return None if error.cause in ("timeout", "garbled") else Usage()


def _retry_wait(error: ModelError, retries: int) -> float:
    backoff: float = FIRST_WAIT * 2**retries
    return min(max(error.retry_after, backoff), LONGEST_WAIT)


def _failure_text(job: RunningTask, model: Model, error: ModelError) -> str:
    seconds = f"{model.config.timeout_seconds:g}"
    cause = say(f"host.model_{error.cause}", job.language, model=model.name, status=error.status, seconds=seconds)
    return say("host.model_failed", job.language, agent=job.agent, cause=cause)


class ModelCalls:
    """Calls an agent's model. A step's result is stored as a `Reply`'s fields, or as {"failure": text}."""

    def __init__(self, spending: Spending, model: Model | None, *, fell_back: bool) -> None:
        self.spending = spending
        self.model = model
        self.fell_back = fell_back
        self._refused_schemas: set[str] = set()

    async def complete(self, job: RunningTask, key: str, messages: Messages, schema: Json | None) -> Reply:
        """The model's reply for this step. A replay gets the stored reply, or the stored failure."""
        result = await self._report_attempts(job, key)
        if result is None:
            try:
                result = await self._call_with_retries(job, key, messages, schema)
            except LimitReached as reached:
                raise OverBudget(reached.limit.explain(job.language, self.spending.currency)) from None
        if "failure" in result:
            raise Failure(result["failure"])
        return Reply(**result)

    async def _report_attempts(self, job: RunningTask, key: str) -> Json | None:
        """Tells the caller of each attempt that is new to it, a killed one too. Returns the stored result."""
        result = None
        for attempt in await self.spending.attempts(job.task.id, key):
            figures = asdict(attempt.usage)
            mark = {"kind": "usage", "by": job.agent, **figures}
            parts = (Part(data=figures, metadata=FOR_PROGRAMS),)
            await job.tell(Message(attempt.id, parts, metadata={THREADESK: mark}))
            if attempt.result:
                result = attempt.result
        return result

    async def _call_with_retries(self, job: RunningTask, key: str, messages: Messages, schema: Json | None) -> Json:
        model = self.model
        if not model:
            raise Failure(say("host.no_model", job.language, agent=job.agent))
        enforce = json.dumps(schema) not in self._refused_schemas
        retries = 0
        while True:
            earlier_attempts = await self.spending.attempts(job.task.id, key)
            attempt_id = job.task.derive("call", key, str(len(earlier_attempts)))
            try:
                return await self._attempt(job, model, key, attempt_id, messages, schema, enforce=enforce)
            except ModelError as error:
                status = error.status or "none"
                log.warning("Task %s: a model call failed: %s (HTTP %s)", job.task.id, error.cause, status)
                if schema and enforce and _may_be_schema_refusal(error):
                    await self._settle(job, key, attempt_id, _charge_for(error))
                    enforce = False
                elif error.is_transient and retries < model.config.retries:
                    await self._settle(job, key, attempt_id, _charge_for(error))
                    await asyncio.sleep(_retry_wait(error, retries))
                    retries += 1
                else:
                    failure = {"failure": _failure_text(job, model, error)}
                    await self._settle(job, key, attempt_id, _charge_for(error), failure)
                    return failure

    async def _attempt(
        self,
        job: RunningTask,
        model: Model,
        key: str,
        attempt_id: str,
        messages: Messages,
        schema: Json | None,
        *,
        enforce: bool,
    ) -> Json:
        """Books one call, makes it, and stores its reply."""
        prices = model.config.prices
        reservation = await self.spending.reserve(
            job.task.id, key, attempt_id, prompt_tokens(messages, schema), model.config.max_tokens, prices
        )
        done = await model.complete(messages, schema, reservation.max_tokens, enforce=enforce)
        if not enforce:
            self._refused_schemas.add(json.dumps(schema))
        used = Usage(
            calls=1,
            tokens=done.input_tokens + done.output_tokens,
            cost=prices.of(done.input_tokens, done.output_tokens),
        )
        if reservation.lowered_by and done.reply.truncated:
            await self._settle(job, key, attempt_id, used)
            raise LimitReached(reservation.lowered_by)
        result = asdict(done.reply)
        await self._settle(job, key, attempt_id, used, result)
        return result

    async def _settle(
        self, job: RunningTask, key: str, attempt_id: str, used: Usage | None, result: Json | None = None
    ) -> None:
        await self.spending.settle(job.task.id, attempt_id, used, result)
        await self._report_attempts(job, key)
