"""A2A's structured-input extension: a JSON Schema goes up, and a value that names its request comes back."""

from threadesk.adapters.a2a.dialects.structured.dialect import StructuredDialect
from threadesk.adapters.a2a.dialects.structured.request import URI, find_marked_part

__all__ = ["URI", "StructuredDialect", "find_marked_part"]
