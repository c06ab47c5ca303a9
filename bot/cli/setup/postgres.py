"""The doctor's check of one process's PostgreSQL database. It changes nothing."""

from threadesk.adapters.database import Database, open_read_only
from threadesk.bot.cli.setup.findings import Finding
from threadesk.config.database import PostgresConfig
from threadesk.config.files import ConfigError

_FACTS = """
SELECT split_part(current_setting('server_version'), ' ', 1) AS version, current_user AS role,
    current_database() AS database, current_setting('transaction_read_only') = 'on' AS read_only,
    has_database_privilege(current_database(), 'CREATE') AS may_create,
    (SELECT has_schema_privilege(oid, 'USAGE') AND has_schema_privilege(oid, 'CREATE')
        FROM pg_namespace WHERE nspname = ?) AS may_use,
    to_regclass('alembic_version') IS NOT NULL AS migrated
"""


async def _judge(db: Database, config: PostgresConfig, newest: str | None) -> Finding:
    [facts] = await db.all(_FACTS, config.schema)
    server, role, schema = f"{config.variable}: PostgreSQL {facts['version']}", facts["role"], config.schema
    if facts["read_only"]:
        return Finding("FAIL", "database", f"{server} is read-only. Give the primary's address.")
    if facts["may_use"] is None and facts["may_create"]:
        return Finding("ok", "database", f"{server}. The first start will create the schema {schema}.")
    if facts["may_use"] is None:
        fix = f'GRANT CREATE ON DATABASE "{facts["database"]}" TO "{role}"'
        return Finding("FAIL", "database", f"{server}. {role} may not create the schema {schema}. Run: {fix}")
    if not facts["may_use"]:
        fix = f'GRANT USAGE, CREATE ON SCHEMA "{schema}" TO "{role}"'
        return Finding("FAIL", "database", f"{server}. {role} may not use the schema {schema}. Run: {fix}")
    row = facts["migrated"] and await db.one("SELECT max(version_num) AS revision FROM alembic_version")
    if newest and row and (row["revision"] or "") > newest:
        return Finding("FAIL", "database", f"The schema {schema} was written by a newer Threadesk. Upgrade this one.")
    return Finding("ok", "database", f"{server}. {role} may use the schema {schema}.")


async def check_postgres(name: str, config: PostgresConfig, newest: str | None) -> Finding:
    """`newest` is the last revision of the schema that this version knows."""
    try:
        async with open_read_only(name) as db:
            return await _judge(db, config, newest)
    except ConfigError as error:
        fix = f"Check that the server runs, and the address, role and password in {config.variable}."
        return Finding("FAIL", "database", f"{' '.join(str(error).split())} {fix}")
