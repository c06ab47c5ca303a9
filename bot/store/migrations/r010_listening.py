"""Who else talks in a thread, and which message a run came from."""

from alembic import op
from sqlalchemy import Column, Integer, Text

revision = "010"
down_revision = "009"


def upgrade() -> None:
    op.add_column("threads", Column("company", Text, nullable=False, server_default="none"))
    op.add_column("runs", Column("input_key", Text))
    op.add_column("runs", Column("withdrawn", Integer, nullable=False, server_default="0"))
