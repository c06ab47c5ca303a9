"""Files on the way in, as part of a request, and on the way out, into the folder that was asked for."""

import re
import sys
from contextlib import nullcontext
from itertools import count
from pathlib import Path

from threadesk.config.files import ConfigError

MOST_BYTES = 500_000  # even with every byte escaped, a message stays within the API's limit


def _text(path: Path | None) -> str:
    """The text of a file, or of standard input when `path` is None."""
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
    """A request made of the words, or of standard input for "-", and then each file as a code block."""
    parts = [_text(None) if words == ["-"] else " ".join(words)]
    for path in paths:
        code = _text(path).rstrip()
        longest_backticks = max(map(len, re.findall("`+", code)), default=0)
        fence = "`" * max(3, longest_backticks + 1)
        language = "python" if path.suffix == ".py" else ""
        parts.append(f"{fence}{language}\n{code}\n{fence}")
    return "\n".join(parts).strip()


def _safe_name(name: str) -> Path:
    """A short file name that is no path, is not hidden, and cannot pass for an option."""
    last_part = re.split(r"[/\\]", name)[-1]
    cleaned = re.sub(r"[^\w. -]", "_", last_part)
    return Path(cleaned[-60:].lstrip(". -") or "file")


def save(folder: Path, name: str, content: bytes) -> Path:
    """Saves a returned file in the folder. The agent chose the name, so it is made safe and replaces no file."""
    plain = _safe_name(name)
    path = folder / plain
    numbers = count(2)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists() or path.is_symlink():
            path = folder / f"{plain.stem}-{next(numbers)}{plain.suffix}"
        with path.open("xb") as out:
            out.write(content)
    except OSError as error:
        raise ConfigError(f"Cannot save {path}: {error.strerror}.") from None
    return path
