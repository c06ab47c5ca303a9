"""Brings a schema up to date with Alembic. A migration's file is `r<revision>_<what>.py`."""

from collections.abc import Callable, Sequence
from pathlib import Path

from threadesk.config.files import ConfigError


def newest_revision(migrations: Path) -> str:
    """The last revision in the folder, read from the files' names so that Alembic need not be imported."""
    return max(path.name[1:].partition("_")[0] for path in migrations.glob("r*.py"))


def _as_option(folder: Path) -> str:
    return str(folder).replace("%", "%%")  # Alembic interpolates its options


def upgrade(dialect: str, connect: Callable[[], object], migrations: Path, prologue: Sequence[str]) -> None:
    """Applies what is missing in one transaction, which begins with `prologue`. A kill leaves the old schema whole."""
    # Imported late: together they cost half a second and 30 MB, and most starts need neither.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError
    from sqlalchemy import NullPool, create_engine

    config = Config()
    config.set_main_option("path_separator", "newline")
    config.set_main_option("script_location", _as_option(Path(__file__).parent / "migrations"))
    config.set_main_option("version_locations", _as_option(migrations))
    with create_engine(dialect, creator=connect, poolclass=NullPool).begin() as connection:
        for statement in prologue:
            connection.exec_driver_sql(statement)
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise ConfigError(f"The data was written by a newer Threadesk; upgrade this one. ({error})") from error
