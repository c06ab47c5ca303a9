"""The doctor's check of one process's PostgreSQL database. It changes nothing."""

from threadesk.adapters.database import Database, open_read_only
from threadesk.adapters.database.inspection import postgres_access, postgres_version
from threadesk.bot.cli.setup.findings import Finding
from threadesk.config.database import LISTEN_URL, PostgresConfig
from threadesk.config.files import ConfigError


async def check_postgres(name: str, config: PostgresConfig, newest: str | None) -> Finding:
    """Whether the process `name` could use its database. `newest` is the last revision that this version knows."""
    try:
        async with open_read_only(name) as database:
            return await _check_schema(database, config, newest)
    except ConfigError as error:
        cause = " ".join(str(error).split())
        fix = f"Check that the server runs, and the address, role and password in {config.variable}."
        return Finding("FAIL", "database", f"{cause} {fix}")


async def check_listening(config: PostgresConfig) -> Finding:
    """Whether replicas would hear of each other's work at the address for listening."""
    from threadesk.adapters.database.postgres.probe import is_heard  # needs the PostgreSQL driver

    fix = f"Give the address of the same database as in {config.variable}, past any pooler."
    try:
        if await is_heard(config):
            return Finding("ok", "database", f"{LISTEN_URL} receives notifications.")
    except ConfigError as error:
        cause = " ".join(str(error).split())
        return Finding("FAIL", "database", f"{cause} {fix}")
    return Finding("FAIL", "database", f"{LISTEN_URL} receives no notifications. {fix}")


async def _check_schema(database: Database, config: PostgresConfig, newest: str | None) -> Finding:
    schema = config.schema
    access = await postgres_access(database, schema)
    server = f"{config.variable}: PostgreSQL {access.version}"
    if access.read_only:
        return Finding("FAIL", "database", f"{server} is read-only. Give the primary's address.")
    if access.may_use_schema is None:
        if access.may_create_schema:
            return Finding("ok", "database", f"{server}. The first start will create the schema {schema}.")
        fix = access.grant_to_create_schema()
        return Finding("FAIL", "database", f"{server}. {access.role} may not create the schema {schema}. Run: {fix}")
    if not access.may_use_schema:
        fix = access.grant_to_use_schema(schema)
        return Finding("FAIL", "database", f"{server}. {access.role} may not use the schema {schema}. Run: {fix}")
    version = await postgres_version(database)
    if newest and version.is_too_new_for(newest):
        return Finding("FAIL", "database", f"The schema {schema} was written by a newer Threadesk. Upgrade this one.")
    return Finding("ok", "database", f"{server}. {access.role} may use the schema {schema}.")
