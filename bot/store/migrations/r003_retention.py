"""How retention finds what is old."""

from alembic import op
from sqlalchemy import text

revision = "003"
down_revision = "002"


def upgrade() -> None:
    unpruned = "ended IS NOT NULL AND coalesce(task_id, id) <> ''"
    op.execute(text(f"CREATE INDEX runs_unpruned ON runs (ended) WHERE {unpruned}"))
    op.create_index("inputs_at", "inputs", ["at"])
    op.create_index("links_expires", "links", ["expires"])
