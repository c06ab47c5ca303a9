"""Examples as people type them. This module only parses: examples are evaluated inside the sandbox."""

from threadesk.agents.code.examples.canonical import as_read, identity
from threadesk.agents.code.examples.finding import find_doctests, find_examples
from threadesk.agents.code.examples.meaning import Example, called_names, parse_example
from threadesk.agents.code.examples.syntax import parse, statements

__all__ = [
    "Example",
    "as_read",
    "called_names",
    "find_doctests",
    "find_examples",
    "identity",
    "parse",
    "parse_example",
    "statements",
]
