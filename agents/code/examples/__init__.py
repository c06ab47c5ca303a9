"""Examples as people type them. This module only parses: examples are evaluated inside the sandbox."""

from threadesk.agents.code.examples.blocks import find_doctests
from threadesk.agents.code.examples.canonical import as_read, identity
from threadesk.agents.code.examples.finding import Doubt, find_claims
from threadesk.agents.code.examples.meaning import Example, called_names, parse_example
from threadesk.agents.code.examples.syntax import parse, statements

__all__ = [
    "Doubt",
    "Example",
    "as_read",
    "called_names",
    "find_claims",
    "find_doctests",
    "identity",
    "parse",
    "parse_example",
    "statements",
]
