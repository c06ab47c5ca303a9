from tests.support.conversation import REQUESTER
from threadesk.adapters.playground.model import TEAM

UNFIT, MENDED = "a\ud83d b\0 c😀", "a\ufffd b\ufffd c😀"


def nested(depth):
    value = 1
    for _ in range(depth):
        value = {"in": value}
    return value


async def mention(slack, channel, text, **fields):
    """The event of a message that stands in the channel, for a test to deliver."""
    ts = (await slack.bot_says(channel, "root"))["ts"]
    event = {"type": "app_mention", "user": REQUESTER, "channel": channel, "ts": ts, "text": text, **fields}
    return {"type": "event_callback", "team_id": TEAM, "event": event}
