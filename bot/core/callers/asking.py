"""Puts a caller's request to people, once for each key."""

import hashlib

from threadesk.bot.core.approvals import prompts
from threadesk.bot.core.callers.contents import content_of
from threadesk.bot.core.driver import artifacts, signed
from threadesk.bot.core.runs import lifecycle, limits
from threadesk.bot.model.callers import CallerError, CallerRequest, caller_id
from threadesk.bot.model.content import File, PromptContent
from threadesk.bot.model.records import Run, Thread
from threadesk.bot.model.requests import Place, Request, Via
from threadesk.bot.store.unit_of_work import UnitOfWork
from threadesk.config.callers import CallerConfig


def request_id(caller: str, key: str) -> str:
    """The id of a key's run. Since it follows from the key, a repeat finds the first."""
    return hashlib.sha256(f"{caller}\n{key}".encode()).hexdigest()[:16]


async def ask(unit: UnitOfWork, caller: CallerConfig, request: CallerRequest, own_place: Place) -> None:
    """Stores the request, unless its key has one. `own_place` is for a card that belongs in no run's thread."""
    run_id = request_id(caller.name, request.key)
    await unit.lock(run_id)
    earlier = await unit.find_run(run_id)
    if earlier:
        await _check_is_repeat(unit, earlier, request)
        return
    content = content_of(request)
    parent = await _open_run_of(unit, caller, request.run_id)
    if parent:
        await _check_fits_thread(unit, parent, content)
    await _check_limits(unit, caller)
    thread = await unit.thread(parent.thread_id) if parent else _add_thread(unit, own_place, run_id)
    run = lifecycle.add_run(unit, thread, _as_request(caller, request), caller.name, "held", run_id)
    unit.update(run, input_key=request.key)
    if parent:
        unit.update(run, parent_id=parent.id, requester=parent.requester, language=parent.language, masks=parent.masks)
    lifecycle.note_request(unit, run)
    labels = await artifacts.keep_files(unit, run, [File(file.name, "", file.content) for file in request.files])
    await prompts.put(unit, run, signed.with_file_labels(content, labels), pause=request.digest)


async def _check_is_repeat(unit: UnitOfWork, earlier: Run, request: CallerRequest) -> None:
    prompt = await unit.prompt(earlier.prompt_id)
    if prompt is None or prompt.pause != request.digest:
        raise CallerError("key_reused", "This key was used for a request with other content. Use a new key.")


async def _open_run_of(unit: UnitOfWork, caller: CallerConfig, run_id: str | None) -> Run | None:
    """The run with this id, if it is open and the caller is its agent."""
    run = await unit.find_run(run_id) if run_id else None
    if run is None or run.agent != caller.name or run.is_from_caller:
        return None
    run = await unit.lock_run(run)
    return None if run.ended or run.state == "held" else run


async def _check_fits_thread(unit: UnitOfWork, parent: Run, content: PromptContent) -> None:
    if unit.secrets.masked_content(parent, content) != content:
        raise CallerError("invalid", "The request holds a secret that was given in its run. Leave that out.")
    if content.kind != "question":
        return
    waiting = [run for run in await unit.waiting_runs_in(parent.thread_id) if run.requester == parent.requester]
    for run in waiting:
        prompt = await unit.prompt(run.prompt_id)
        if run.id == parent.id or (prompt and prompt.content.kind == "question"):
            message = "That thread already waits for a reply, which could not be told from one to this. Ask later."
            raise CallerError("question_open", message)


async def _check_limits(unit: UnitOfWork, caller: CallerConfig) -> None:
    """The tally comes first, since it makes one caller's requests take turns."""
    if not await limits.is_within_rate(unit, caller_id(caller.name), caller.requests_per_minute):
        raise CallerError("over_limit", f"{caller.name} may make {caller.requests_per_minute} new requests a minute.")
    if await unit.count_open_requests_of(caller.name) >= caller.open_requests:
        raise CallerError("over_limit", f"{caller.name} may have {caller.open_requests} requests open at a time.")


def _add_thread(unit: UnitOfWork, place: Place, run_id: str) -> Thread:
    thread = Thread(place.thread_id if place.root else run_id, place.console, place.channel, place.root)
    unit.add(thread)
    return thread


def _as_request(caller: CallerConfig, request: CallerRequest) -> Request:
    text = request.text.strip() or (request.tool.name if request.tool else "")
    return Request(user=caller_id(caller.name), text=text, via=Via("caller", caller.name))
