"""daiops, a hosted agent service. `prompts` reads and answers its pauses, and `quirks` talks to its server."""

from threadesk.adapters.a2a.dialects.daiops.prompts import DaiopsDialect

__all__ = ["DaiopsDialect"]
