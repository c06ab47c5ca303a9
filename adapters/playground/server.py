"""The playground as one object: the server, and the handles that tests need."""

from collections.abc import Callable, Iterable, Sequence
from typing import Self

from aiohttp import web

from threadesk.adapters.playground.api import Fault, WebApi
from threadesk.adapters.playground.model import BOT_USER, NAMES, TEAM, Channel
from threadesk.adapters.playground.page import Page, local_only
from threadesk.adapters.playground.people import People

MAX_BODY = 64 * 1024 * 1024


class Playground(People):
    """A Slack workspace served on loopback, for as long as its `async with` lasts."""

    bot_user = BOT_USER
    team = TEAM

    def __init__(self, port: int = 0, rate_limits: bool = False, examples: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__()
        self.api = WebApi(self, rate_limits)
        self.calls = self.api.calls
        self.refusals = self.api.refusals
        self._port = port
        app = web.Application(client_max_size=MAX_BODY, middlewares=[local_only])
        app.add_routes([*self.api.routes(), *Page(self, self.api, examples).routes()])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, "127.0.0.1", self._port).start()
        except OSError:
            await self._runner.cleanup()
            raise
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.delivery.close()
        await self._runner.cleanup()

    @property
    def events_url(self) -> str | None:
        """When set, deliveries go there by HTTP; otherwise by Socket Mode."""
        return self.delivery.events_url

    @events_url.setter
    def events_url(self, url: str | None) -> None:
        self.delivery.events_url = url
        self.changes.notify()

    @property
    def connections(self) -> int:
        """How many Socket Mode connections are open."""
        return len(self.delivery.sockets)

    def env(self, socket_mode: bool = True) -> dict[str, str]:
        """The environment that points an app here."""
        env = {"SLACK_API_URL": f"{self.url}/api/", "SLACK_BOT_TOKEN": self.bot_token}
        if socket_mode:
            return env | {"SLACK_APP_TOKEN": self.app_token}
        return env | {"SLACK_SIGNING_SECRET": self.delivery.signing_secret}

    def add_channel(self, member: bool = True, private: bool = False, people: Iterable[str] | None = None) -> str:
        """`member` says whether the bot is in it. Without `people`, everyone is."""
        channel_id = self.new_id("C")
        self.channels[channel_id] = Channel(channel_id, f"channel-{len(self.channels)}", member, private)
        if people is not None:
            self.channels[channel_id].people = set(people)
        self.changes.notify()
        return channel_id

    def add_group_dm(self, people: Iterable[str], member: bool = True) -> str:
        """A DM among several people. `member` says whether the bot is one of them."""
        channel_id = self.new_id("C")
        users = list(people)
        name = f"mpdm-{'--'.join(NAMES[user].lower() for user in users)}-1"
        self.channels[channel_id] = Channel(channel_id, name, member, private=True, people=set(users), is_group_dm=True)
        self.changes.notify()
        return channel_id

    def refuse_blocks(self, *names: str) -> None:
        """From now on, answers `invalid_blocks` to these types of block, element or chunk, and to these fields."""
        self.refused_blocks.update(names)

    def fail(self, method: str, kind: str, times: int = 1, channel: str | None = None, retry_after: int = 1) -> None:
        """Fails the next calls with "429", "500", a Slack error code, or "drop" (done, but the response is lost)."""
        if times > 0:
            self.api.faults.append(Fault(method, kind, times, channel, retry_after))
            self.changes.notify()

    def expire_streams(self) -> None:
        """Ends every open stream, as Slack does after about five minutes."""
        for channel in self.channels.values():
            channel.streams = {ts: state for ts, state in channel.streams.items() if state != "open"}
        self.changes.notify()

    async def disconnect(self, reason: str = "refresh_requested") -> None:
        """Tells every Socket Mode client to reconnect."""
        await self.delivery.disconnect(reason)

    async def until[T](self, condition: Callable[[], T | None], timeout: float = 15) -> T:  # noqa: ASYNC109
        """Waits until the condition is truthy, and returns its value."""
        try:
            return await self.changes.until(condition, timeout)
        except TimeoutError:
            recent = [method for method, _ in self.calls[-5:]]
            raise TimeoutError(
                f"Not true in {timeout} s. Last calls: {recent}. Refused: {self.refusals[-5:]}"
            ) from None
