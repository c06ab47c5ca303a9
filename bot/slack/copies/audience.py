"""Who is owed a copy of a card.

A copy goes to each person who may decide an approval but cannot read its thread. For a DM that is everyone but the
requester, for a private channel those outside it, and for a public one the guests and external people outside it. When
Slack will not describe the conversation, everyone gets one. Questions, forms, secrets and sign-in links are never
copied, and neither are the cards of requests made outside Slack.
"""

from dataclasses import dataclass, field

from threadesk.bot.core.desk import Desk
from threadesk.bot.model.deciders import deciders
from threadesk.bot.model.errors import LookupFailed, Refusal
from threadesk.bot.model.records import Prompt, Run
from threadesk.bot.slack.client.api import SlackApi
from threadesk.bot.slack.client.people import is_slack_id
from threadesk.bot.slack.client.visibility import Visibility
from threadesk.config.policy import is_group

_MOST_PAGES = 10  # of members; someone who is not among those gets a copy


def is_dm(channel: str) -> bool:
    return channel.startswith("D")


@dataclass
class Recipients:
    found: list[str] = field(default_factory=list)  # people, and perhaps a channel
    unchecked: dict[str, str] = field(default_factory=dict)  # why a person or a group could not be looked up


class Audience:
    def __init__(self, desk: Desk, api: SlackApi) -> None:
        self._desk = desk
        self._visibility = Visibility(api, desk.directory, _MOST_PAGES)

    async def of(self, run: Run, prompt: Prompt) -> Recipients:
        """The policy's card channel, and each person who may decide now but is not known to read the thread."""
        policy = self._desk.queries.policy(run)
        recipients = Recipients()
        if policy.card_channel not in (None, run.channel):
            recipients.found.append(str(policy.card_channel))
        if not (policy.guests or policy.external) and await self._is_known_to_be_public(run.channel):
            return recipients
        people: set[str] = set()
        for who in filter(is_slack_id, deciders(policy, run, prompt)):
            try:
                people |= await self._desk.directory.members(who) if is_group(who) else {who}
            except LookupFailed as failure:
                recipients.unchecked[who] = failure.reason
        for user in sorted(people):
            try:
                if not await self._can_read(user, run):
                    await self._desk.decidable(prompt.id, user)
                    recipients.found.append(user)
            except LookupFailed as failure:
                recipients.unchecked[user] = failure.reason
            except Refusal:
                continue  # the policy turns them away, as it may a guest in a group, so they are shown nothing
        return recipients

    async def _is_known_to_be_public(self, channel: str) -> bool:
        return not is_dm(channel) and await self._visibility.is_public(channel)

    async def _can_read(self, user: str, run: Run) -> bool:
        """False also when Slack will not tell."""
        if is_dm(run.channel):
            return user == run.requester
        return await self._visibility.can_read(user, run.channel)
