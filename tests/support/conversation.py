"""One Slack thread, as its people act in it and see it."""

import asyncio
import copy

from threadesk.adapters.playground import buttons, shown

REQUESTER, TEAMMATE, LEAD = "UREQUESTER", "UTEAMMATE", "ULEAD"


async def eventually(condition, seconds=20):
    """For what the playground does not announce. The condition may be a coroutine function."""
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if value := await value if asyncio.iscoroutine(value) else value:
                return value
            await asyncio.sleep(0.01)


async def told(slack, words, user=REQUESTER):
    """The private message that holds these words."""
    return await slack.until(lambda: next((m for m in slack.private(user) if words in shown(m)), None))


class Conversation:
    def __init__(self, slack, channel, root):
        self.slack, self.channel, self.root = slack, channel, root

    @classmethod
    async def begin(cls, slack, text, channel=None, **options):
        channel = channel or slack.add_channel()
        return cls(slack, channel, (await slack.say(channel, f"@threadesk {text}", **options))["ts"])

    @property
    def posts(self):
        return self.slack.replies(self.channel, self.root)

    @property
    def texts(self):
        return [shown(post) for post in self.posts]

    async def reply(self, text, user=REQUESTER, **options):
        await self.slack.say(self.channel, text, user=user, thread_ts=self.root, **options)

    async def _until(self, holds, seconds):
        try:
            return await self.slack.until(lambda: next(filter(holds, self.posts), None), seconds)
        except TimeoutError as error:
            raise AssertionError(f"{error} The thread shows: {self.texts}") from None

    async def sees(self, words, seconds=30):
        return await self._until(lambda post: words in shown(post), seconds)

    async def offered(self, label, seconds=30):
        """A copy of the message with this button, as a screen would hold it."""
        return copy.deepcopy(await self._until(lambda post: label in buttons(post), seconds))

    async def press(self, label, user=REQUESTER):
        await self.slack.click(await self.offered(label), label, user=user)
