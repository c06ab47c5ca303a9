"""App Home: what waits on me, what I started, and my use against my budget."""

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core import budget
from threadesk.bot.core.directory import Directory
from threadesk.bot.core.inbox import waiting_on
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.records import Ask, Run
from threadesk.bot.core.refusal import Refusal
from threadesk.bot.slack.client.api import SlackApi
from threadesk.bot.slack.outbox.notices import Notices
from threadesk.bot.slack.text import literal
from threadesk.bot.slack.views.blocks import actions, context, plain, section, sentence, shorten, thread_link
from threadesk.bot.slack.views.cards import card, stop_button
from threadesk.bot.slack.views.layout import body
from threadesk.config.catalogue import Language, say

LISTED = 7
_LONGEST, _MOST_BLOCKS = 2500, 3  # of content that is shown here, so that the view stays within 100 blocks


def _header(key: str, language: Language) -> Json:
    return {"type": "header", "text": plain(say(f"home.{key}", language))}


class Home:
    def __init__(
        self, desk: Orchestrator, api: SlackApi, private: Notices, people: Directory, workspace_url: str
    ) -> None:
        self._desk, self._api, self._private, self._people, self._url = desk, api, private, people, workspace_url

    def show(self, user: str) -> None:
        self._private.later(self._publish(user))

    async def _publish(self, user: str) -> None:
        try:
            language = self._desk.config.language or (await self._people.person(user)).language
        except Refusal:
            language = "en"
        blocks = [*await self._waiting(user, language), *await self._started(user, language)]
        view = {"type": "home", "blocks": [*blocks, *await self._usage(user, language)]}
        await self._api.call("views.publish", user_id=user, view=view)

    async def _waiting(self, user: str, language: Language) -> list[Json]:
        waiting = await waiting_on(self._desk.read, self._people, user, LISTED + 1)
        blocks = [block for run, ask in waiting[:LISTED] for block in await self._card(run, ask, language)]
        if not waiting or len(waiting) > LISTED:
            blocks.append(context(say("home.more_waiting" if waiting else "home.nothing_waiting", language)))
        return [_header("waiting", language), *blocks]

    async def _card(self, run: Run, ask: Ask, language: Language) -> list[Json]:
        """Only what is shown whole can be decided here."""
        view = card(self._desk.read.policy(run), run, ask, language)
        content = body(view, view.text) if len(view.text) <= _LONGEST else None
        origin = context(f"{sentence('home.from', language, user=run.requester)} · {await self._link(run, language)}")
        if content is None or len(content) + len(view.below) > _MOST_BLOCKS + 2:
            return [*view.above, origin, section(say("home.too_long", language)), {"type": "divider"}]
        return [*view.above, origin, *content, *view.below, {"type": "divider"}]

    async def _link(self, run: Run, language: Language) -> str:
        return thread_link(self._url, await self._desk.read.thread(run.thread_id), language)

    async def _started(self, user: str, language: Language) -> list[Json]:
        blocks = []
        for run in await self._desk.read.started_by(user, LISTED):
            line = f"{sentence('home.run', language, when=run.created, state=say(f'run.state_{run.state}', language))}"
            if run.parked:
                line += f" · {sentence('slack.not_posted', language, reason=run.parked)}"
            stop = actions([] if run.ended else [stop_button(run, language)])
            blocks += [
                *literal(shorten(run.request.text, 100)),
                context(f"{line} · {await self._link(run, language)}"),
                *stop,
            ]
        return [_header("started", language), *(blocks or [context(say("home.nothing_started", language))])]

    async def _usage(self, user: str, language: Language) -> list[Json]:
        spent, lines = await budget.spent_today(self._desk.read, "person", user), []
        for meter, cap in self._desk.config.budgets.per_person:
            figures = {"spent": f"{round(spent[meter], 4):,.10g}", "cap": f"{cap:,.10g}"}
            lines.append(sentence("home.capped" if cap else "home.uncapped", language, meter=meter, **figures))
        return [_header("usage", language), section("\n".join(lines))]
