"""Which status a thread's session has in Slack."""

from alembic import op
from sqlalchemy import Column, Text

revision = "011"
down_revision = "010"


def upgrade() -> None:
    op.add_column("slack_statuses", Column("status", Text, nullable=False, server_default="processing"))
