"""The doctor's checks of this machine: the agents that `up` starts, and the databases."""

import asyncio
import json
import os
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from threadesk.adapters.database.schema import newest_revision
from threadesk.adapters.database.sqlite_files import open_read_only
from threadesk.bot.cli.modules import module
from threadesk.bot.cli.setup.findings import Finding
from threadesk.bot.cli.setup.postgres import check_postgres
from threadesk.config.agent import AgentConfig
from threadesk.config.database import postgres_for
from threadesk.config.files import ConfigError, home

_MIGRATIONS = Path(__file__).parents[2] / "store" / "migrations"
_SCANNED_BYTES = 200 << 20  # a larger database would take too long to read whole


async def check_own_agents(agents: list[AgentConfig]) -> AsyncIterator[Finding]:
    """In another process, because the bot never imports an agent."""
    if not agents:
        return
    hidden = {peer.token_env for agent in agents for peer in agent.delegates}
    process = await asyncio.create_subprocess_exec(
        *module("agents.doctor"),
        env={k: v for k, v in os.environ.items() if k not in hidden and not k.startswith(("SLACK_", "OPENAI_"))},
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        output, _ = await process.communicate("\n".join(agent.model_dump_json() for agent in agents).encode())
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode:
        raise ConfigError("They could not be loaded. Run `threadesk agent NAME` to see why.")
    for finding in json.loads(output.splitlines()[-1]):  # an agent's own code may print too
        yield Finding(*finding)


def _writable_files(names: Iterable[str]) -> dict[str, Path]:
    folder = home().absolute()
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise ConfigError(f"Cannot write in {nearest}. Set THREADESK_HOME to a folder that you can write in.")
    files = {name: path for name in names if (path := folder / f"{name}.db").exists()}
    for path in files.values():
        if not os.access(path, os.R_OK | os.W_OK):
            raise ConfigError(f"Cannot write {path}. Run as its owner, or set another THREADESK_HOME.")
    return files


async def _inspect(name: str, path: Path) -> Finding:
    restore = "Restore it from a backup, or move it away to start afresh."
    try:
        async with open_read_only(name) as db:
            scan = await db.one("PRAGMA quick_check(1)") if path.stat().st_size < _SCANNED_BYTES else None  # noqa: ASYNC240
            if scan and scan["quick_check"] != "ok":
                raise ConfigError(f"{path} is damaged.")
            made = await db.one("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'")
            row = made and await db.one("SELECT max(version_num) AS revision FROM alembic_version")
    except ConfigError as error:
        return Finding("FAIL", "database", f"{error} {restore}")
    if name == "bot" and row and (row["revision"] or "") > newest_revision(_MIGRATIONS):
        return Finding("FAIL", "database", f"{path} was written by a newer Threadesk. Upgrade this one.")
    return Finding("ok", "database", f"{path} can be read and written.")


async def check_databases(names: Sequence[str]) -> AsyncIterator[Finding]:
    """Takes no lock, so it works beside a running bot."""
    shared = {name: config for name in names if (config := postgres_for(name))}
    newest = {"bot": newest_revision(_MIGRATIONS)}
    for finding in await asyncio.gather(*(check_postgres(name, shared[name], newest.get(name)) for name in shared)):
        yield finding
    embedded = [name for name in names if name not in shared]
    if not (files := _writable_files(embedded)) and embedded:
        yield Finding("ok", "database", f"The first start will create it in {home()}.")
    for name, path in files.items():
        yield await _inspect(name, path)
