"""Keeps the files in the data folder to their owner, whatever the folder's own mode and the umask."""

import logging
import os
import stat
from contextlib import suppress
from pathlib import Path

from threadesk.config.files import home

log = logging.getLogger(__name__)

_OTHERS = stat.S_IRWXG | stat.S_IRWXO
_FIXED_NAMES = ("console.json", "supervisor.flock", "terminal.log")
_DATABASE_ENDINGS = (".db", ".checkpoints.db")
_SIDE_FILE_ENDINGS = ("", "-wal", "-shm", "-journal")


def _restrict(path: Path) -> None:
    try:
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & _OTHERS:
            path.chmod(mode & ~_OTHERS)
    except FileNotFoundError:
        return
    except OSError as error:
        log.warning("other users may be able to read %s, and its mode cannot be changed: %s", path, error.strerror)


def private_file(path: Path) -> Path:
    """Makes sure that the file exists and is its owner's alone. SQLite gives a database's mode to its side files."""
    # An existing file is not opened, because closing it would drop the locks that SQLite holds on it.
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    _restrict(path)
    return path


def prepare_home() -> None:
    """Creates the data folder, and restricts the files that earlier starts left in it.

    An existing folder keeps its mode, and so do files that are not ours: the operator may use it for other things.
    """
    folder = home()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name in _FIXED_NAMES:
        _restrict(folder / name)
    for lock in folder.glob("*.lock"):  # each process that ever kept a database here has left one
        if lock.with_suffix(".db").exists():
            _restrict(lock)
            for ending in _DATABASE_ENDINGS:
                restrict_database(lock.with_suffix(ending))


def restrict_database(path: Path) -> None:
    """Restricts a SQLite file and those beside it, where they exist."""
    for ending in _SIDE_FILE_ENDINGS:
        _restrict(path.with_name(path.name + ending))
