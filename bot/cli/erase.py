"""`threadesk erase`: has the bot erase a person or a run, and says what may be left.

The bot does the work, since it alone holds its agents' tokens. One is started if none is running.

Another try would erase more if an agent was down, a stop is unconfirmed, a reader held a SQLite file, or the person
answered in someone else's run that is still open.
"""

import asyncio
import sys
from collections.abc import Iterator

import aiohttp

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.cli.terminal.stack import Stack
from threadesk.config.console import Address
from threadesk.config.files import ConfigError

INCOMPLETE = 1  # the exit code when doing it again later would erase more
UNCONFIRMED = 2
_MOST_NAMED = 10


async def erase(person: str, run: str, *, confirmed: bool) -> int:
    """Without `confirmed`, only says what would be erased. Returns the exit code."""
    try:
        answer = await _ask_bot({"person": person, "run": run, "confirmed": confirmed}, with_agents=confirmed)
    except asyncio.CancelledError:
        print("Interrupted before it was done. Run the command again.", file=sys.stderr)
        return INCOMPLETE
    if confirmed:
        return _print_report(answer)
    print(f"This would erase {_described(answer)}.", flush=True)
    print("It cannot be undone. Nothing has been erased: add --yes to do it.", file=sys.stderr)
    return UNCONFIRMED


async def _ask_bot(body: Json, *, with_agents: bool) -> Json:
    timeout = aiohttp.ClientTimeout(sock_connect=5)
    async with aiohttp.ClientSession(timeout=timeout) as session, Stack(session, agents=with_agents) as stack:
        return await _call(session, await stack.address(), body)


async def _call(session: aiohttp.ClientSession, address: Address, body: Json) -> Json:
    headers = {"Authorization": f"Bearer {address.token}"}
    try:
        async with session.post(f"{address.url}/api/erasures", json=body, headers=headers) as response:
            answer: Json = await response.json()
    except aiohttp.ClientError:
        raise ConfigError("The bot did not finish the erasure. See its log, and run the command again.") from None
    if not response.ok:
        raise ConfigError(answer["error"])
    return answer


def _print_report(report: Json) -> int:
    print(f"Erased from the bot: {_described(report['scope'])}.")
    for agent, count in report["agents"]["tasks"].items():
        print(f"Erased from {agent}: {_counted(count, 'task')}.")
    unfinished = list(_unfinished(report))
    _print_list("Out of Threadesk's reach:", list(_out_of_reach(report)))
    _print_list("Not finished. Run the same command again later:", unfinished)
    return INCOMPLETE if unfinished else 0


def _print_list(heading: str, lines: list[str]) -> None:
    if lines:
        print(f"\n{heading}", *(f"- {line}" for line in lines), sep="\n")


def _described(scope: Json) -> str:
    parts = [_counted(len(scope["runs"]), "run")]
    if scope["open_runs"]:
        parts[0] += f" (stopping {len(scope['open_runs'])} still open)"
    if scope["joined_runs"]:
        parts.append(f"answers in {_counted(len(scope['joined_runs']), 'run')} of other people")
    if scope["schedules"]:
        parts.append(_counted(scope["schedules"], "schedule"))
    return ", ".join(parts)


def _out_of_reach(report: Json) -> Iterator[str]:
    for gap in report["agents"]["gaps"]:
        if gap["kind"] == "outside":
            yield f"{gap['name']} is an outside agent, and keeps what it was sent. Ask its operator."
    if report["channels"]:
        yield (
            f"Slack keeps its own messages and files, the bot's among them, in {_named(report['channels'])}"
            " and wherever a card was copied to."
        )
    if report["scope"]["joined_runs"]:
        yield (
            f"Agents were given this person's answers in {_named(report['scope']['joined_runs'])}, and may have"
            " repeated them there. Erase those with --run if they must go too."
        )
    if report["later_runs"]:
        yield f"Later runs in the same thread may repeat this one: {_named(report['later_runs'])}."
    if report["is_shared"]:
        yield "PostgreSQL keeps the old rows in its files until they are vacuumed and written over, and in its WAL."
    yield "Backups, exports, quotations in other people's requests, and what a model's provider keeps."


def _unfinished(report: Json) -> Iterator[str]:
    for gap in report["agents"]["gaps"]:
        if gap["kind"] == "unreached":
            yield f"{gap['name']} and the agents below it may still hold their tasks: {gap['reason']}."
        elif gap["kind"] == "residue":
            yield f"The old bytes may still be in {gap['reason']}."
    if report["unconfirmed_runs"]:
        yield f"No agent has yet confirmed the stop of {_named(report['unconfirmed_runs'])}, so more may arrive."
    if report["joined_open_runs"]:
        yield f"This person's answers stay in {_named(report['joined_open_runs'])} for as long as those are open."


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def _named(names: list[str]) -> str:
    listed = ", ".join(names[:_MOST_NAMED])
    return listed if len(names) <= _MOST_NAMED else f"{listed} and {len(names) - _MOST_NAMED:,} more"
