"""Private notices of refused messages, until they have been shown."""

from alembic import op
from sqlalchemy import Column, Double, Text

revision = "012"
down_revision = "011"


def upgrade() -> None:
    op.create_table(
        "owed_notices",
        Column("key", Text, primary_key=True),
        Column("person", Text, nullable=False),
        Column("channel", Text, nullable=False),
        Column("root", Text),
        Column("text", Text, nullable=False),
        Column("at", Double, nullable=False),
    )
    op.create_index("owed_notices_at", "owed_notices", ["at"])
