"""What changed between two pieces of code that a reviewer judged."""

import difflib
import re

_DEFINITION = re.compile(r"^(?:async def|def|class|function|func|fn) +(\w+)", re.MULTILINE)


def changes(old: str, new: str) -> str:
    """A unified diff, or "" when the new code is no version of the old."""
    if not _is_related(old, new):
        return ""
    lines = list(difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm=""))
    return "\n".join(lines[2:])  # without the names of the two files


def _is_related(old: str, new: str) -> bool:
    """Whether both define the same thing, or most of their lines are the same, as after a renaming."""
    old_names = _names(old)
    new_names = _names(new)
    if old_names == new_names or old_names & new_names:
        return True
    old_lines = _lines(old)
    new_lines = _lines(new)
    return 2 * len(old_lines & new_lines) >= max(len(old_lines), len(new_lines))


def _names(code: str) -> set[str]:
    """The public names that the code defines, spelled so that `isEven` and `is_even` are one."""
    public = (name for name in _DEFINITION.findall(code) if not name.startswith("_"))
    return {name.replace("_", "").lower() for name in public}


def _lines(code: str) -> set[str]:
    return {line.strip() for line in code.splitlines() if any(map(str.isalnum, line))}
