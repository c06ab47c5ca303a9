"""Brings a schema up to date with Alembic. A migration's file is `r<revision>_<what>.py`.

A schema that is newer than the program is used as it is, if it says that this is safe. A migration that an earlier
program cannot run beside sets `oldest_usable` to the revision that a program must know, and the schema keeps that.

On PostgreSQL a migration waits at most 0.2 s for a table, as during a pg_dump. It then lets the running replicas pass,
and tries again a second later. Once it has a table, they wait until it commits.

A migration must let the version before it keep running, which tests/adapters/database/test_compatibility.py checks:

- Add tables and indexes freely, but no unique index on an old table. Building an index holds up writes to its table.
- A new column is nullable or has a default. Stores name their columns, and never use `*`.
- To remove a column, stop using it in one version, which must have a migration. Drop it in the next, and set
  `oldest_usable` there to the earlier version's last revision.
- To rename or retype one, add a column, write both for one version, and then remove the old one.
- Release the code that reads a new kind of event, state or stored field one version before the code that writes it. No
  test checks this.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from threadesk.config.files import ConfigError

COMPATIBILITY_TABLE = "schema_compatibility"
READ_REVISION = "SELECT max(version_num) AS revision FROM alembic_version"
READ_OLDEST_USABLE = f"SELECT oldest_usable AS revision FROM {COMPATIBILITY_TABLE} WHERE revision = ({READ_REVISION})"


@dataclass(frozen=True)
class SchemaVersion:
    revision: str = ""  # the last migration applied; empty before the first
    oldest_usable: str = ""  # the revision that a program must know to use it; empty if it does not say

    def is_too_new_for(self, known: str) -> bool:
        """Whether a program whose last migration is `known` must keep off."""
        return known < (self.oldest_usable or self.revision)

    def needs_upgrade(self, migrations: Path) -> bool:
        """Whether the folder has migrations to apply. Raises ConfigError if the schema cannot be used at all."""
        known = newest_revision(migrations)
        if self.is_too_new_for(known):
            raise ConfigError(
                "The data was written by a newer Threadesk; upgrade this one."
                f" (It needs revision {self.oldest_usable or self.revision}, and this one has {known}.)"
            )
        return self.revision < known


class OvertakenUpgrade(Exception):
    """A newer program migrated the schema first. Nothing was changed, and its version must be read again."""


def newest_revision(migrations: Path) -> str:
    """The last revision in the folder, read from the files' names so that Alembic need not be imported."""
    return max(path.name[1:].partition("_")[0] for path in migrations.glob("r*.py"))


def _as_option(folder: Path) -> str:
    return str(folder).replace("%", "%%")  # Alembic interpolates its options


def upgrade(dialect: str, connect: Callable[[], object], migrations: Path, prologue: Sequence[str]) -> None:
    """Applies what is missing in one transaction, which begins with `prologue`. A kill leaves the old schema whole.

    A database's error is raised as its driver raised it.
    """
    # Imported late: together they cost half a second and 30 MB, and most starts need neither.
    from alembic import command
    from alembic.config import Config
    from alembic.runtime.migration import MigrationContext
    from alembic.script import ScriptDirectory
    from sqlalchemy import NullPool, create_engine, text
    from sqlalchemy.exc import DBAPIError

    config = Config()
    config.set_main_option("path_separator", "newline")
    config.set_main_option("script_location", _as_option(Path(__file__).parent / "migrations"))
    config.set_main_option("version_locations", _as_option(migrations))
    scripts = ScriptDirectory.from_config(config).walk_revisions()
    oldest_usable = max(getattr(script.module, "oldest_usable", "001") for script in scripts)
    newest = newest_revision(migrations)
    try:
        with create_engine(dialect, creator=connect, poolclass=NullPool).begin() as connection:
            for statement in prologue:
                connection.exec_driver_sql(statement)
            if (MigrationContext.configure(connection).get_current_revision() or "") > newest:
                raise OvertakenUpgrade
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            columns = "revision text PRIMARY KEY, oldest_usable text NOT NULL"
            connection.exec_driver_sql(f"CREATE TABLE IF NOT EXISTS {COMPATIBILITY_TABLE} ({columns})")
            record = f"INSERT INTO {COMPATIBILITY_TABLE} VALUES (:revision, :oldest_usable) ON CONFLICT DO NOTHING"
            connection.execute(text(record), {"revision": newest, "oldest_usable": oldest_usable})
    except DBAPIError as error:
        raise error.orig or error from None
