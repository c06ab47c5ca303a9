"""A Slack stand-in on loopback that drives a real Bolt app over the real wire.

It follows Slack's documentation and recorded payloads, and has never been compared with a live workspace. The payloads
of forwards, pasted tables, canvases, voice clips and tombstones follow other projects' public reports. Where a forward
holds a pasted table is a guess, and the limits of 50 tasks a plan and 256 characters a task are unconfirmed.

In a test:

    async with Playground() as slack:
        ...  # start the app with slack.env()
        channel = slack.add_channel()
        request = await slack.say(channel, "@threadesk write a slugify function")
        posts = lambda: slack.replies(channel, request["ts"])
        cards = await slack.until(lambda: [post for post in posts() if "Approve" in buttons(post)])
        await slack.click(cards[0], "Approve")

`writing` and `people` have what people can do, `server` has the faults and settings, `reading` reads messages, and
`model` has the members. Message dicts are live, so take a `copy.deepcopy` to click on a stale screen.

It enforces the 3 s for an ack, the shapes and sizes in `limits`, one use of a `trigger_id` within 3 s, and five uses of
a `response_url` in 30 minutes. Only events are retried, after 0, 1 and 5 s, where Slack waits minutes. With
`rate_limits`, a channel takes a post a second after a burst of five, and each method has its tier. A method that is not
in `methods.table` answers `unknown_method`.

It leaves out reactions, OAuth, file permissions, previews of web pages and `blocks` chunks in streams. It refuses image
blocks, icon buttons, overflow menus, and date or user pickers. Scopes are reported but not enforced: use `fail(method,
"missing_scope")`. A stream expires only through `expire_streams()`, `push` replaces the open modal, and a file's
`preview` holds its whole text. The page has no sign-in, so other origins and hosts are refused.
"""

from threadesk.adapters.playground.delivery import NotAcknowledged
from threadesk.adapters.playground.reading import buttons, feedback_buttons, pings, shown, tables, tasks
from threadesk.adapters.playground.server import Playground

__all__ = ["NotAcknowledged", "Playground", "buttons", "feedback_buttons", "pings", "shown", "tables", "tasks"]
