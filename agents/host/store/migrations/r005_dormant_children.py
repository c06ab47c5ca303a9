"""Gives "its parent is paused" a column of its own. It was stored as `ended = -1`."""

import sqlalchemy as sa
from alembic import op

revision = "005"
down_revision = "004"


def upgrade() -> None:
    op.drop_index("children_running", "children")
    op.add_column("children", sa.Column("dormant", sa.Integer, nullable=False, server_default="0"))
    op.execute("UPDATE children SET ended = 0, dormant = 1 WHERE ended = -1")
    running = sa.text("ended = 0 AND dormant = 0")
    op.create_index("children_running", "children", ["task_id"], sqlite_where=running, postgresql_where=running)
