"""Read-only questions about a database's health and version, for a start and for `threadesk doctor`."""

from dataclasses import dataclass

from threadesk.adapters.database.core import Database
from threadesk.adapters.database.schema import COMPATIBILITY_TABLE, READ_OLDEST_USABLE, READ_REVISION, SchemaVersion

_POSTGRES_ACCESS = """
SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
    current_user AS role,
    current_database() AS database,
    current_setting('transaction_read_only') = 'on' AS read_only,
    has_database_privilege(current_database(), 'CREATE') AS may_create_schema,
    (SELECT has_schema_privilege(oid, 'USAGE') AND has_schema_privilege(oid, 'CREATE')
        FROM pg_namespace WHERE nspname = ?) AS may_use_schema
"""


@dataclass(frozen=True)
class PostgresAccess:
    """The server that a connection reached, and what its role may do there."""

    version: str
    role: str
    database: str
    read_only: bool
    may_create_schema: bool
    may_use_schema: bool | None  # None while the schema does not exist

    def grant_to_create_schema(self) -> str:
        """The statement that an administrator runs to let this role create schemas."""
        return f'GRANT CREATE ON DATABASE "{self.database}" TO "{self.role}"'

    def grant_to_use_schema(self, schema: str) -> str:
        """The statement that an administrator runs to let this role use the schema."""
        return f'GRANT USAGE, CREATE ON SCHEMA "{schema}" TO "{self.role}"'


async def postgres_access(database: Database, schema: str) -> PostgresAccess:
    [row] = await database.all(_POSTGRES_ACCESS, schema)
    return PostgresAccess(**row)


async def postgres_version(database: Database) -> SchemaVersion:
    """How far the connection's schema has been migrated."""
    return await _version(database, "SELECT 1 WHERE to_regclass(?) IS NOT NULL")


async def sqlite_version(database: Database) -> SchemaVersion:
    """How far the file has been migrated."""
    return await _version(database, "SELECT 1 FROM sqlite_master WHERE name = ?")


async def sqlite_is_intact(database: Database) -> bool:
    """Whether the file passes SQLite's quick check, which reads all of it."""
    [row] = await database.all("PRAGMA quick_check(1)")
    return bool(row["quick_check"] == "ok")


async def _version(database: Database, find_table: str) -> SchemaVersion:
    async def read(table: str, sql: str) -> str:
        if not await database.one(find_table, table):
            return ""
        row = await database.one(sql)
        return str(row["revision"] or "") if row else ""

    revision = await read("alembic_version", READ_REVISION)
    return SchemaVersion(revision, await read(COMPATIBILITY_TABLE, READ_OLDEST_USABLE))
