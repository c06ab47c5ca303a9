"""Answers to "help", "status" and "agents", which are for Threadesk and never reach an agent."""

from threadesk.bot.core.desk import Desk
from threadesk.bot.core.intake import commands
from threadesk.bot.model.records import Run
from threadesk.bot.model.requests import Place, Request
from threadesk.config.catalogue import Language, say

LISTED = 20
_REQUEST_LENGTH = 60


async def reply_to(desk: Desk, place: Place, request: Request, language: Language) -> str | None:
    """The answer in plain text, or None when the message is none of these words."""
    if commands.typed_in(request) is None:
        return None
    match commands.meant(request, await desk.conversation(place, request.user)):
        case "help":
            return say("web.help", language)
        case "status":
            return await _status(desk, request.user, language)
        case "agents":
            return await _agents(desk, place.channel, language)
        case _:
            return None


async def _status(desk: Desk, user: str, language: Language) -> str:
    count = await desk.queries.count_open_runs(user)
    title = say("web.open_runs" if count else "web.no_open_runs", language, count=count)
    runs = await desk.queries.open_runs(user, LISTED)
    return "\n".join([title, *(_run_line(run, language) for run in runs)])


def _run_line(run: Run, language: Language) -> str:
    request = " ".join(run.request.text_or_file_names.split())
    if len(request) > _REQUEST_LENGTH:
        request = f"{request[:_REQUEST_LENGTH]}…"
    return f"• {request} · {say(f'run.state_{run.state}', language)} · {run.id[:8]}"


async def _agents(desk: Desk, channel: str, language: Language) -> str:
    cards = await desk.agent_cards(channel)
    lines = [say("web.agent_list", language, default=next(iter(cards)))]
    for name, card in cards.items():
        about = card.description if card else say("web.agent_away", language)
        lines.append(f"• {name}: {about}")
    return "\n".join(lines)
