"""The doctor's checks of this machine: the agents that `up` starts, and the databases."""

import asyncio
import json
import os
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from threadesk.adapters.database.inspection import sqlite_is_intact, sqlite_version
from threadesk.adapters.database.schema import newest_revision
from threadesk.adapters.database.sqlite_files import open_read_only
from threadesk.bot.cli.modules import module
from threadesk.bot.cli.setup.findings import Finding
from threadesk.bot.cli.setup.postgres import check_listening, check_postgres
from threadesk.config.agent import AgentConfig
from threadesk.config.database import postgres_for
from threadesk.config.files import ConfigError, home

_MIGRATIONS = Path(__file__).parents[2] / "store" / "migrations"
_SCANNED_BYTES = 200 << 20  # a larger database would take too long to read whole


async def check_own_agents(agents: list[AgentConfig]) -> AsyncIterator[Finding]:
    """Loads the agents that `up` would start. Another process does it, because the bot never imports an agent."""
    if not agents:
        return
    hidden = {peer.secret_env for agent in agents for peer in agent.delegates}
    env = {
        name: value
        for name, value in os.environ.items()
        if name not in hidden and not name.startswith(("SLACK_", "OPENAI_"))
    }
    process = await asyncio.create_subprocess_exec(
        *module("agents.doctor"),
        env=env,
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
    """The SQLite files that exist, by process. Raises ConfigError if one, or their folder, cannot be written."""
    folder = home().absolute()
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise ConfigError(f"Cannot write in {nearest}. Set THREADESK_HOME to a folder that you can write in.")
    paths = {name: folder / f"{name}.db" for name in names}
    files = {name: path for name, path in paths.items() if path.exists()}
    for path in files.values():
        if not os.access(path, os.R_OK | os.W_OK):
            raise ConfigError(f"Cannot write {path}. Run as its owner, or set another THREADESK_HOME.")
    return files


async def _check_sqlite(name: str, path: Path) -> Finding:
    try:
        async with open_read_only(name) as database:
            is_small = path.stat().st_size < _SCANNED_BYTES  # noqa: ASYNC240
            if is_small and not await sqlite_is_intact(database):
                raise ConfigError(f"{path} is damaged.")
            version = await sqlite_version(database)
    except ConfigError as error:
        return Finding("FAIL", "database", f"{error} Restore it from a backup, or move it away to start afresh.")
    if name == "bot" and version.is_too_new_for(newest_revision(_MIGRATIONS)):
        return Finding("FAIL", "database", f"{path} was written by a newer Threadesk. Upgrade this one.")
    return Finding("ok", "database", f"{path} can be read and written.")


async def check_databases(names: Sequence[str]) -> AsyncIterator[Finding]:
    """Checks each named process's database. It takes no lock, so it works beside a running bot."""
    newest = {"bot": newest_revision(_MIGRATIONS)}
    postgres_checks = []
    on_sqlite = []
    configs = {name: postgres_for(name) for name in names}
    for name, config in configs.items():
        if config:
            postgres_checks.append(check_postgres(name, config, newest.get(name)))
        else:
            on_sqlite.append(name)
    listeners = [config for config in configs.values() if config and config.listen_url]
    if listeners:
        postgres_checks.append(check_listening(listeners[0]))  # they all share one address
    for finding in await asyncio.gather(*postgres_checks):
        yield finding
    files = _writable_files(on_sqlite)
    if on_sqlite and not files:
        yield Finding("ok", "database", f"The first start will create it in {home()}.")
    for name, path in files.items():
        yield await _check_sqlite(name, path)
