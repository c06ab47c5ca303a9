"""App Home: what waits on me, what I started, and my use against my budget."""

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.desk import Desk
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.records import Prompt, Run, RunSummary
from threadesk.bot.present.cards import present_card
from threadesk.bot.slack.text import literal
from threadesk.bot.slack.views.blocks import actions, context, plain, section, sentence, shorten, thread_link
from threadesk.bot.slack.views.cards import card_view, stop_button
from threadesk.bot.slack.views.layout import body
from threadesk.config.catalogue import Language, say

LISTED = 7
# Of a card that is shown here, so that the view stays within 100 blocks.
_LONGEST_TEXT = 2500
_MOST_BLOCKS = 5
_DIVIDER = {"type": "divider"}


def _header(key: str, language: Language) -> Json:
    return {"type": "header", "text": plain(say(f"home.{key}", language))}


class Home:
    def __init__(self, desk: Desk, workspace_url: str) -> None:
        self._desk = desk
        self._workspace_url = workspace_url

    async def view(self, user: str) -> Json:
        language = await self._language(user)
        blocks = await self._waiting(user, language)
        blocks += await self._started(user, language)
        blocks += await self._usage(user, language)
        return {"type": "home", "blocks": blocks}

    async def _language(self, user: str) -> Language:
        if self._desk.config.language:
            return self._desk.config.language
        try:
            person = await self._desk.directory.person(user)
        except Refusal:
            return "en"
        return person.language

    async def _waiting(self, user: str, language: Language) -> list[Json]:
        waiting = await self._desk.waiting_on(user, LISTED + 1)
        blocks = [_header("waiting", language)]
        for run, prompt in waiting[:LISTED]:
            blocks += await self._card(run, prompt, language)
        if not waiting:
            blocks.append(context(say("home.nothing_waiting", language)))
        elif len(waiting) > LISTED:
            blocks.append(context(say("home.more_waiting", language)))
        return blocks

    async def _card(self, run: Run, prompt: Prompt, language: Language) -> list[Json]:
        """Only what is shown whole can be decided here."""
        view = card_view(present_card(self._desk.queries.policy(run), run, prompt, language), run, language)
        origin = context(f"{sentence('home.from', language, user=run.requester)} · {await self._link(run, language)}")
        if len(view.text) <= _LONGEST_TEXT:
            whole = [*body(view, view.text), *view.below]
            if len(whole) <= _MOST_BLOCKS:
                return [*view.above, origin, *whole, _DIVIDER]
        return [*view.above, origin, section(say("home.too_long", language)), _DIVIDER]

    async def _link(self, run: Run, language: Language) -> str:
        return thread_link(self._workspace_url, await self._desk.queries.thread(run.thread_id), language)

    async def _started(self, user: str, language: Language) -> list[Json]:
        runs = await self._desk.queries.runs_started_by(user, LISTED)
        blocks = [_header("started", language)]
        for run in runs:
            blocks += await self._run(run, language)
        if not runs:
            blocks.append(context(say("home.nothing_started", language)))
        return blocks

    async def _run(self, run: RunSummary, language: Language) -> list[Json]:
        facts = [sentence("home.run", language, when=run.created, state=say(f"run.state_{run.state}", language))]
        if run.parked:
            facts.append(sentence("slack.not_posted", language, reason=run.parked))
        facts.append(await self._link(run, language))
        buttons = [] if run.ended else [stop_button(run, language)]
        return [*literal(shorten(run.request.text, 100)), context(" · ".join(facts)), *actions(buttons)]

    async def _usage(self, user: str, language: Language) -> list[Json]:
        spent = await self._desk.spent_today(user)
        lines = []
        for meter, cap in self._desk.config.budgets.per_person:
            figures = {"spent": f"{round(spent[meter], 4):,.10g}", "cap": f"{cap:,.10g}"}
            lines.append(sentence("home.capped" if cap else "home.uncapped", language, meter=meter, **figures))
        return [_header("usage", language), section("\n".join(lines))]
