"""App Home: what waits on me, what I started, and my use against my budget."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import dataclass, field

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.desk import Desk
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.records import Prompt, Run, RunSummary
from threadesk.bot.present.cards import present_card
from threadesk.bot.present.sentences import Sentence
from threadesk.bot.slack.text import literal
from threadesk.bot.slack.views.blocks import (
    actions,
    button,
    context,
    plain,
    section,
    sentence,
    shorten,
    thread_link,
    written,
)
from threadesk.bot.slack.views.cards import card_view, stop_button
from threadesk.bot.slack.views.layout import body
from threadesk.config.catalogue import Language, say

LISTED = 7
OUTCOME_SECONDS = 60  # for which Home waits to show that an agent has taken a decision
_LOOK = 0.5
# Of a card that is shown here, so that the view stays within 100 blocks.
_LONGEST_TEXT = 2500
_MOST_BLOCKS = 5
_REPEATS = ("already_decided", "already_signed")  # refusals
_DIVIDER = {"type": "divider"}


def _header(key: str, language: Language) -> Json:
    return {"type": "header", "text": plain(say(f"home.{key}", language))}


@dataclass
class Kept:
    """The cards that a person saw when they acted. Each keeps its place, or the next would slide into it."""

    prompts: list[str] = field(default_factory=list)
    refusals: dict[str, Refusal] = field(default_factory=dict)  # by prompt


def _in_place_of_buttons(user: str, prompt: Prompt, refusal: Refusal | None, language: Language) -> Json:
    is_second_click = refusal is not None and refusal.say in _REPEATS and user in (prompt.decided_by, *prompt.signers)
    if refusal is None or is_second_click:
        return context(say("home.stays", language))
    return section(f"⚠ {written(Sentence.of(refusal), language)}")


class Home:
    def __init__(self, desk: Desk, workspace_url: str) -> None:
        self._desk = desk
        self._workspace_url = workspace_url

    async def views(self, user: str, kept: Kept) -> AsyncGenerator[Json]:
        """The person's Home, and again each time that an agent takes a decision which it shows as on its way."""
        deadline = asyncio.get_running_loop().time() + OUTCOME_SECONDS
        while True:
            standing = await self._standing(kept)
            yield await self._view(user, kept, standing)
            on_their_way = [prompt.id for _, prompt in standing if prompt.state == "decided"]
            if not on_their_way or not await self._await_outcome(on_their_way, deadline):
                return

    async def _standing(self, kept: Kept) -> list[tuple[Run, Prompt]]:
        found = [await self._desk.queries.prompt_with_run(prompt_id) for prompt_id in kept.prompts[:LISTED]]
        return [each for each in found if each]

    async def _await_outcome(self, prompt_ids: list[str], deadline: float) -> bool:
        """False when none of the prompts has its outcome by the deadline."""
        while asyncio.get_running_loop().time() < deadline:
            await asyncio.sleep(_LOOK)
            prompts = [await self._desk.queries.prompt(prompt_id) for prompt_id in prompt_ids]
            if any(prompt is None or prompt.state != "decided" for prompt in prompts):
                return True
        return False

    async def _view(self, user: str, kept: Kept, standing: list[tuple[Run, Prompt]]) -> Json:
        language = await self._language(user)
        shown, blocks = await self._waiting(user, language, kept, standing)
        blocks += await self._started(user, language)
        blocks += await self._usage(user, language)
        return {"type": "home", "blocks": blocks, "private_metadata": " ".join(shown)}

    async def _language(self, user: str) -> Language:
        if self._desk.config.language:
            return self._desk.config.language
        try:
            person = await self._desk.directory.person(user)
        except Refusal:
            return "en"
        return person.language

    async def _waiting(
        self, user: str, language: Language, kept: Kept, standing: list[tuple[Run, Prompt]]
    ) -> tuple[list[str], list[Json]]:
        """The ids of the prompts that are shown, and their blocks. New cards go below those that keep their places."""
        inbox = await self._desk.inbox_of(user, 2 * LISTED)
        waiting = inbox.waiting
        cards = list({prompt.id: (run, prompt) for run, prompt in (*standing, *waiting)}.values())
        waiting_ids = {prompt.id for _, prompt in waiting}
        blocks = [_header("waiting", language)]
        for run, prompt in cards[:LISTED]:
            refusal = kept.refusals.get(prompt.id)
            is_offered = prompt.id in waiting_ids and refusal is None
            ending = None if is_offered else _in_place_of_buttons(user, prompt, refusal, language)
            blocks += await self._card(run, prompt, language, ending)
        if inbox.unchecked:
            blocks.append(context(sentence("home.cannot_tell", language, reason=inbox.unchecked)))
        elif not waiting:
            blocks.append(context(say("home.nothing_waiting", language)))
        elif len(cards) > LISTED:
            blocks.append(context(say("home.more_waiting", language)))
        if standing or inbox.unchecked:
            blocks += actions([button("refresh", say("home.refresh", language), language=language)])
        return [prompt.id for _, prompt in cards[:LISTED]], blocks

    async def _card(self, run: Run, prompt: Prompt, language: Language, ending: Json | None) -> list[Json]:
        """Only what is shown whole can be decided here. With an `ending`, that stands in place of the buttons."""
        view = card_view(present_card(self._desk.queries.policy(run), run, prompt, language), run, language)
        origin = context(f"{sentence('home.from', language, user=run.requester)} · {await self._link(run, language)}")
        below = view.below
        if ending:
            below = [*(block for block in below if block["type"] != "actions"), ending]
        if len(view.text) <= _LONGEST_TEXT:
            whole = [*body(view, view.text), *below]
            if len(whole) <= _MOST_BLOCKS + bool(ending):
                return [*view.above, origin, *whole, _DIVIDER]
        return [*view.above, origin, ending or section(say("home.too_long", language)), _DIVIDER]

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
