"""The migrations of a version that does not exist yet."""

import shutil

from threadesk.adapters.database.schema import newest_revision

TEMPLATE = """
from alembic import op

revision = {revision!r}
down_revision = {previous!r}
{declaration}

def upgrade():
    for statement in {statements!r}:
        op.execute(statement)
"""


def with_next_migration(migrations, folder, statements, oldest_usable=""):
    """Copies the migrations to the folder, and adds one. `oldest_usable` is a revision, or "previous"."""
    shutil.copytree(migrations, folder)
    previous = newest_revision(migrations)
    revision = f"{int(previous) + 1:03}"
    if oldest_usable == "previous":
        oldest_usable = previous
    declaration = f"oldest_usable = {oldest_usable!r}" if oldest_usable else ""
    source = TEMPLATE.format(revision=revision, previous=previous, declaration=declaration, statements=statements)
    (folder / f"r{revision}_made_up.py").write_text(source)
    return folder
