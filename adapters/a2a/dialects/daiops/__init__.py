"""daiops, a hosted agent service.

`prompts` has its `Dialect`. `quirks` has its `Quirks`, which follow a task through `following` and `events`.

The real service has never been tried. This follows daiops's A2A guide and its public runner,
`gemmy-studio/daiops-agent-runner`. Where the guide leaves something open, it is taken as follows.

A session's events may be A2A events, with or without the JSON-RPC envelope, or the runner's own. The runner's name no
address for an answer, so with them `tasks/get` must give the pause's message. Text streamed before a restart of the bot
may be missing. "Still processing" is looked for only with `max_response_seconds`. Any 2xx accepts a decision or a
secret, and after 404 or 409 the card closes and the task is followed to its end.
"""

from threadesk.adapters.a2a.dialects.daiops.prompts import DaiopsDialect

__all__ = ["DaiopsDialect"]
