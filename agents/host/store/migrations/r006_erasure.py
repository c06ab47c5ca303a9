"""Whether a task's caller has had it erased."""

import sqlalchemy as sa
from alembic import op

revision = "006"
down_revision = "005"


def upgrade() -> None:
    op.add_column("tasks", sa.Column("erasure", sa.Text))  # null, 'owed' or 'done'
