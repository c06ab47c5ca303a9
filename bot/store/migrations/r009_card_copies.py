"""Copies of an approval's card, outside its thread."""

from alembic import op
from sqlalchemy import Column, Double, Integer, Text

revision = "009"
down_revision = "008"


def upgrade() -> None:
    op.create_table(
        "slack_owed_copies",
        Column("prompt_id", Text, primary_key=True),
        Column("seq", Integer, nullable=False),
        Column("retry_at", Double, nullable=False),
    )
    op.create_table(
        "slack_copy_parts",
        Column("prompt_id", Text, primary_key=True),
        Column("recipient", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("channel", Text, nullable=False),
        Column("ts", Text, index=True),
        Column("step", Integer, nullable=False),
        Column("fallback", Integer, nullable=False),
        Column("unsure", Integer, nullable=False),
        Column("shown", Text, nullable=False),
    )
