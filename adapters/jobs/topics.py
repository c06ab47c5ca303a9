"""What replicas tell one another: a notification holds its sender's id, then one topic a line."""

from collections.abc import Iterable, Iterator

from threadesk.adapters.query import Query

EVERYTHING = "*"  # a replica is gone, perhaps with news that it never announced
HAND_OVER = "*jobs"  # some jobs need a replica
_PAYLOAD_BYTES = 7000  # of the 8,000 that a notification holds
_LONGEST_TOPIC = 500
_NOTIFY = "SELECT pg_notify(?, ?)"


def notifications(channel: str, sender: str, topics: Iterable[str]) -> Iterator[Query]:
    payload = sender
    for topic in topics:
        if len(payload) > _PAYLOAD_BYTES:
            yield Query(_NOTIFY, (channel, payload))
            payload = sender
        fits = topic.isascii() and topic.isprintable() and len(topic) <= _LONGEST_TOPIC
        payload += f"\n{topic if fits else EVERYTHING}"
    if payload != sender:
        yield Query(_NOTIFY, (channel, payload))
