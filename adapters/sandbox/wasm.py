"""Prepares the start of a WebAssembly host: its private folder, and the packages that it lends.

A package is compiled at its first import, outside the run's time, into the data folder. A copy is kept in the user's
cache folder, which no sandbox sees and which can be deleted at any time.
"""

import hashlib
import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from threadesk.adapters.sandbox.launch import SCRATCH_BYTES, Launch
from threadesk.config.files import home


def launch(lent: dict[str, Path]) -> Launch:
    spec = find_spec("eryx")
    if not spec or not spec.origin:
        raise OSError("pyeryx is not installed")
    folder = _private_folder()
    bytecode = folder / "bytecode"
    bytecode.mkdir(exist_ok=True)
    mounts = {"/packages": str(_index(folder, lent))}
    mounts |= {f"/packages/{name}": str(path) for name, path in lent.items() if path.is_dir()}
    cache = _bytecode_cache([Path(spec.origin), *lent.values()])
    script = Path(__file__).with_name("host.py")
    return Launch(
        command=[sys.executable, "-I", "-S", str(script), str(Path(spec.origin).parents[1])],
        setup={"mounts": mounts, "bytecode": str(bytecode), "cache": cache, "scratch_bytes": SCRATCH_BYTES},
        folder=folder,
        variables={"TMPDIR": str(folder)},
    )


def _private_folder() -> Path:
    """The folder where eryx unpacks its runtime. It trusts what it finds, so nobody else may write there."""
    folder = home().absolute() / "sandbox"
    _make_private(folder)
    return folder


def _make_private(folder: Path) -> None:
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.stat().st_uid != os.getuid():
        raise OSError(f"{folder} belongs to another user")
    folder.chmod(0o700)


def _bytecode_cache(installed: list[Path]) -> str | None:
    """Where this user's data folders share the bytecode of these very installations. None if that is not safe."""
    try:
        root = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "threadesk"
        if not root.is_absolute() or root.is_symlink():
            return None
        _make_private(root)
    except (OSError, RuntimeError):  # the home folder is read-only, or there is none
        return None
    versions = sorted((str(path), path.stat().st_mtime_ns) for path in installed if path.exists())
    return str(root / "bytecode" / hashlib.sha256(repr(versions).encode()).hexdigest()[:16])


def _index(folder: Path, lent: dict[str, Path]) -> Path:
    """A folder with an empty stand-in for each lent folder, and a copy of each lone file.

    Python finds modules by listing a folder, and WASI lists no mounts.
    """
    contents = sorted((name, path.stat().st_mtime_ns if path.is_file() else 0) for name, path in lent.items())
    index = folder / "packages" / hashlib.sha256(repr(contents).encode()).hexdigest()[:16]
    index.mkdir(parents=True, exist_ok=True)
    for name, path in lent.items():
        if path.is_dir():
            (index / name).mkdir(exist_ok=True)
        elif not (index / name).exists():
            draft = index / f"{name}.{os.getpid()}"
            shutil.copy2(path, draft)
            draft.replace(index / name)
    return index
