"""Files on the way in, as part of a request, and on the way out, into the folder that was asked for."""

import re
import sys
from contextlib import nullcontext
from itertools import count
from pathlib import Path

from threadesk.config.files import ConfigError

MOST_BYTES = 500_000  # even with every byte escaped, a message stays within the API's limit


def _text(path: Path | None) -> str:
    """Of a file, or of standard input."""
    name = path or "Standard input"
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as source:
            content = source.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise ConfigError(f"{name} is over the limit of {MOST_BYTES:,} bytes.")
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    except OSError as error:
        raise ConfigError(f"Cannot read {name}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ConfigError(f"{name} is not UTF-8 text.") from None


def compose(words: list[str], paths: list[Path]) -> str:
    parts = [_text(None) if words == ["-"] else " ".join(words)]
    for path in paths:
        code = _text(path).rstrip()
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
        parts.append(f"{fence}{'python' if path.suffix == '.py' else ''}\n{code}\n{fence}")
    return "\n".join(parts).strip()


def save(folder: Path, name: str, content: bytes) -> Path:
    """The agent chose the name, so it is never a path, never hidden, and never replaces a file."""
    plain = Path(re.sub(r"[^\w. -]", "_", re.split(r"[/\\]", name)[-1])[-60:].lstrip(". -") or "file")
    numbers, path = count(2), folder / plain
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists() or path.is_symlink():
            path = folder / f"{plain.stem}-{next(numbers)}{plain.suffix}"
        with path.open("xb") as out:
            out.write(content)
    except OSError as error:
        raise ConfigError(f"Cannot save {path}: {error.strerror}.") from None
    return path
