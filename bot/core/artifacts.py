"""Files that an agent sends back: fetched within the limits, then kept with the timeline."""

import hashlib
import secrets

from threadesk.adapters.a2a import reading
from threadesk.adapters.a2a.download import Blocked, Unavailable, download
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.types import File, Task
from threadesk.adapters.runtime.http import TooLarge
from threadesk.bot.core.attachments import Dropped, megabytes
from threadesk.bot.core.change import Change
from threadesk.bot.core.records import Run
from threadesk.config.bot import FileLimits

MAX_FILES = 20


async def _fetch(peer: Peer, file: File, limits: FileLimits) -> File | Dropped:
    if file.content is not None:
        fits = len(file.content) * 4 / 3 <= limits.inline_bytes
        return file if fits else Dropped("file_too_large", file.name, limit=megabytes(limits.inline_bytes))
    try:
        content = await download(
            file.url or "", origin=peer.origin, credentials=peer.credentials, most=limits.uri_bytes
        )
    except TooLarge:
        return Dropped("file_too_large", file.name, limit=megabytes(limits.uri_bytes))
    except Blocked:
        return Dropped("file_blocked", file.name)
    except Unavailable as error:
        return Dropped("file_unreadable", file.name, reason=str(error))
    return File(file.name, file.media_type, content)


async def gather(peer: Peer, task: Task, limits: FileLimits) -> list[File | Dropped]:
    """The files of a task that has paused or ended."""
    closing = reading.for_people(task.message.parts) if task.message else ()
    groups = [*map(reading.readable, task.artifacts.values()), tuple(task.attached), closing]
    files = list(dict.fromkeys(part.file for parts in groups for part in parts if part.file))
    surplus = [Dropped("file_surplus", file.name, limit=MAX_FILES) for file in files[MAX_FILES:]]
    return [*[await _fetch(peer, file, limits) for file in files[:MAX_FILES]], *surplus]


async def keep(change: Change, run: Run, files: list[File | Dropped]) -> list[str]:
    """Returns each file's name and digest, so that a decision can be bound to them."""
    kept = []
    for file in files:
        if isinstance(file, Dropped):
            await change.notice(run, file.why, once=f"{file.why}:{file.values['name']}", **file.values)
            continue
        content = change.secrets.masked_bytes(run, file.content or b"")
        file_id, digest = secrets.token_hex(8), hashlib.sha256(content).hexdigest()
        kept.append(f"{file.name}  sha256:{digest}")
        if await change.record(run, "file", once=kept[-1], file=file_id, name=file.name, size=len(content)):
            await change.sql.run("INSERT INTO files (id, run_id, content) VALUES (?, ?, ?)", file_id, run.id, content)
    return kept
