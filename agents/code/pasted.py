"""Undoes what Slack and keyboards do to pasted code: odd spaces, curled quotes and lost margins."""

import re
from collections.abc import Iterator

from threadesk.agents.code.examples import parse

# A string left open runs to the end of its line, so that no text is scanned twice.
_STRING = r"\"\"\".*?\"\"\"|'''.*?'''|\"(?:\\.|[^\"\\\n])*\"?|'(?:\\.|[^'\\\n])*'?"
LITERAL = re.compile(
    rf"#[^\n]*|{_STRING}|(?P<long>[“”]{{3}}.*?[“”]{{3}})|(?P<short>[“”][^“”\n]*[“”]|[‘’][^‘’\n]*[‘’])", re.DOTALL
)
SPACES = str.maketrans(dict.fromkeys("\u00a0\u2007\u202f\u3000", " ") | dict.fromkeys("\u200b\ufeff", ""))
QUOTES = str.maketrans("“”‘’", "\"\"''")


def tidy(block: str) -> str:
    """The least altered form that parses. Failing that, one whose syntax error is the person's own."""
    for form in _forms(block):
        if parse(form):
            return form
    return dedented(block.translate(SPACES))


def _forms(block: str) -> Iterator[str]:
    """The ways to read the block, from the least altered to the most."""
    spaced = block.translate(SPACES)
    for form in dict.fromkeys((block, spaced, LITERAL.sub(_straightened, spaced), spaced.translate(QUOTES))):
        yield dedented(form)
        # Slack trims a message's first line, so that of code indented as a whole loses its margin.
        first, _, others = form.strip().partition("\n")
        margin = min((indent(line) for line in others.split("\n") if line.strip()), default=0)
        if margin:
            yield "\n".join([first, *(line[margin:] for line in others.split("\n"))])


def _straightened(literal: re.Match[str]) -> str:
    """Straightens the quotes that delimit a string. Those inside one are data."""
    text = literal[0]
    width = 3 if literal["long"] else 1
    if not literal.lastgroup:
        return text
    return text[:width].translate(QUOTES) + text[width:-width] + text[-width:].translate(QUOTES)


def indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def dedented(block: str) -> str:
    """The block without blank lines around it, and without the margin of its first line."""
    lines = block.rstrip().split("\n")
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    margin = lines[first][: indent(lines[first])]
    if first == 0 and margin == " ":  # a space typed after the fence
        return "\n".join([lines[0][1:], *lines[1:]])
    return "\n".join(line.removeprefix(margin) for line in lines[first:])
