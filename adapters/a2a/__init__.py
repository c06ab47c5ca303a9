"""A client for A2A agents. Start at `peer.Peer`.

- `sending`, `following`, `signing_in` and `turn` carry a task from a message to its next pause or its end.
- `draft`, `drafting`, `thinking` and `reading` find the text that is meant for people.
- `wire` speaks HTTP, and `quirks` adapts to servers that depart from the specification.
- `dialects` and `forms` turn a pause into a `prompt`, and a person's answer into a reply.
"""
