"""Links a caller's request to the run in whose thread it was asked."""

from alembic import op
from sqlalchemy import Column, Text, text

revision = "013"
down_revision = "012"


def upgrade() -> None:
    op.add_column("runs", Column("parent_id", Text))
    op.execute(text("CREATE INDEX runs_open_children ON runs (agent) WHERE parent_id IS NOT NULL AND ended IS NULL"))
