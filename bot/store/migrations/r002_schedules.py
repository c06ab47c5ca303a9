"""Recurring requests, and the order in which the audit trail is read."""

from alembic import op
from sqlalchemy import Column, Double, Text

revision = "002"
down_revision = "001"


def upgrade() -> None:
    op.create_index("timeline_at", "timeline", ["at", "thread_id", "seq"])
    op.create_table(
        "schedules",
        Column("id", Text, primary_key=True),
        Column("owner", Text, nullable=False, index=True),
        Column("console", Text, nullable=False),
        Column("channel", Text, nullable=False),
        Column("request", Text, nullable=False),
        Column("language", Text, nullable=False),
        Column("words", Text, nullable=False),
        Column("rule", Text, nullable=False),
        Column("zone", Text, nullable=False),
        Column("created", Double, nullable=False),
        Column("due", Double, nullable=False, index=True),
        Column("refusal", Text),
    )
