"""Files that an agent sends back: fetched within the limits, then kept with the timeline."""

import hashlib
import secrets

from threadesk.adapters.a2a import reading
from threadesk.adapters.a2a.download import Blocked, Unavailable, download
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.types import File, Task
from threadesk.adapters.runtime.http import TooLarge
from threadesk.bot.core.driver.attachments import base64_size, megabytes
from threadesk.bot.model.errors import FileLeftOut
from threadesk.bot.model.events import FileReturned
from threadesk.bot.model.records import Run
from threadesk.bot.store.unit_of_work import UnitOfWork
from threadesk.config.bot import FileLimits

MAX_FILES = 20

type Fetched = list[File | FileLeftOut]
type Downloads = dict[File, File | FileLeftOut]


async def fetch_files(peer: Peer, task: Task, limits: FileLimits, downloads: Downloads) -> Fetched:
    """The files of a task that has paused or ended. `downloads` holds those fetched before, and gains the rest."""
    closing = reading.for_people(task.message.parts) if task.message else ()
    groups = [*map(reading.readable, task.artifacts.values()), tuple(task.attached), closing]
    files = list(dict.fromkeys(part.file for parts in groups for part in parts if part.file))
    fetched: Fetched = []
    for file in files[:MAX_FILES]:
        if file not in downloads:
            downloads[file] = await _fetch(peer, file, limits)
        fetched.append(downloads[file])
    return fetched + [FileLeftOut("file_surplus", file.name, limit=MAX_FILES) for file in files[MAX_FILES:]]


def label_of(name: str, content: bytes) -> str:
    return f"{name}  sha256:{hashlib.sha256(content).hexdigest()}"


async def keep_files(unit: UnitOfWork, run: Run, files: Fetched) -> list[str]:
    """Stores the files. Returns each one's name and digest, so that a decision can be bound to them."""
    labels = []
    for file in files:
        if isinstance(file, FileLeftOut):
            unit.tell_refusal(run, file, once=f"{file.say}:{file.name}")
            continue
        content = unit.secrets.masked_bytes(run, file.content or b"")
        file_id = secrets.token_hex(8)
        label = label_of(file.name, content)
        if await unit.append_once(run, FileReturned(file_id, file.name, len(content)), label):
            unit.save_file(run, file_id, content)
        labels.append(label)
    return labels


async def _fetch(peer: Peer, file: File, limits: FileLimits) -> File | FileLeftOut:
    if file.content is not None:
        if base64_size(len(file.content)) > limits.inline_bytes:
            return FileLeftOut("file_too_large", file.name, limit=megabytes(limits.inline_bytes))
        return file
    credentials = await peer.access.headers()
    try:
        content = await download(file.url or "", origin=peer.origin, credentials=credentials, most=limits.uri_bytes)
    except TooLarge:
        return FileLeftOut("file_too_large", file.name, limit=megabytes(limits.uri_bytes))
    except Blocked:
        return FileLeftOut("file_blocked", file.name)
    except Unavailable as error:
        return FileLeftOut("file_unreadable", file.name, reason=str(error))
    return File(file.name, file.media_type, content)
