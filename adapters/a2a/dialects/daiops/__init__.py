"""daiops, a hosted agent service.

`prompts` has its `Dialect`. `quirks` has its `Quirks`, which follow a task through `following` and `events`.
"""

from threadesk.adapters.a2a.dialects.daiops.prompts import DaiopsDialect

__all__ = ["DaiopsDialect"]
