"""Who people are, as Slack knows them."""

from async_lru import alru_cache

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.directory import Directory, Person
from threadesk.bot.model.errors import LookupFailed
from threadesk.bot.slack.client.api import SlackApi, SlackRefused, SlackUnclear

# For how long someone who was removed still counts. Slack allows 100 and 20 of these calls a minute.
PERSON_SECONDS = 300
GROUP_SECONDS = 30
UNKNOWN_SECONDS = 30  # for which a failed look-up that nothing depends on is not repeated


def is_slack_id(member_id: str) -> bool:
    """Whether an id names someone in Slack. Other consoles put their name and a colon before theirs."""
    return ":" not in member_id


class People(Directory):
    """Looks up users and user groups, and caches the answers briefly. `me` is the answer to `auth.test`."""

    def __init__(self, api: SlackApi, me: Json) -> None:
        self._api = api
        self._team = me["team_id"]
        self._enterprise = me.get("enterprise_id")
        self._person = alru_cache(10_000, ttl=PERSON_SECONDS)(self._read_person)
        self._workspace_url = str(me.get("url") or "").rstrip("/")
        self._person_if_known = alru_cache(10_000, ttl=UNKNOWN_SECONDS)(super().person_if_known)
        self._members = alru_cache(1_000, ttl=GROUP_SECONDS)(self._read_members)

    def recognises(self, member_id: str) -> bool:
        return is_slack_id(member_id)

    async def person(self, user: str) -> Person:
        return await self._person(user)

    async def members(self, group: str) -> frozenset[str]:
        return await self._members(group)

    async def person_if_known(self, user: str) -> Person | None:
        return await self._person_if_known(user)

    def thread_url(self, channel: str, root: str | None) -> str | None:
        """The link that chat.getPermalink would give for the thread's first message."""
        if not self._workspace_url:
            return None
        url = f"{self._workspace_url}/archives/{channel}"
        return f"{url}/p{root.replace('.', '')}" if root else url

    async def _read_person(self, user: str) -> Person:
        found = await self._look_up("users.info", "user", user=user, include_locale=1)
        profile = found.get("profile") or {}
        return Person(
            guest=bool(found.get("is_restricted") or found.get("is_ultra_restricted")),
            external=bool(found.get("is_stranger")) or not self._is_colleague(found),
            timezone=found.get("tz") or "UTC",
            language="ko" if str(found.get("locale")).startswith("ko") else "en",
            name=profile.get("real_name") or found.get("real_name") or profile.get("display_name") or found.get("name"),
            locale=found.get("locale") or None,
            email=profile.get("email") or None,  # only with the scope users:read.email
            team=found.get("team_id") or "",
        )

    def _is_colleague(self, user: Json) -> bool:
        """Whether the user belongs to the bot's workspace, or to another of its organization."""
        if user.get("team_id") == self._team:
            return True
        if not self._enterprise:
            return False
        return bool(user.get("enterprise_user", {}).get("enterprise_id") == self._enterprise)

    async def _read_members(self, group: str) -> frozenset[str]:
        return frozenset(await self._look_up("usergroups.users.list", "users", usergroup=group))

    async def _look_up(self, method: str, key: str, **args: object) -> Json:
        try:
            answer: Json = (await self._api.call(method, **args))[key]
        except (SlackRefused, SlackUnclear, KeyError) as error:
            reason = error.code if isinstance(error, SlackRefused) else "no answer"
            raise LookupFailed(f"{method}: {reason}") from error
        return answer
