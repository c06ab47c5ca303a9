"""Splits a table's source, which the parser keeps whole, into its cells."""

import re


def cells(line: str) -> list[str]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]


def alignment(marks: str) -> str:
    """What the colons under a heading say."""
    if not marks.endswith(":"):
        return "left"
    return "center" if marks.startswith(":") else "right"
