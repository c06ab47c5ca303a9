"""How retention finds the tasks that have ended."""

import sqlalchemy as sa
from alembic import op

revision = "002"
down_revision = "001"


def upgrade() -> None:
    op.add_column("tasks", sa.Column("swept", sa.Integer, nullable=False, server_default="0"))  # of its checkpoints
    ended = sa.text("state NOT IN ('working', 'input-required')")
    op.create_index("tasks_ended", "tasks", ["swept", "updated"], sqlite_where=ended, postgresql_where=ended)
