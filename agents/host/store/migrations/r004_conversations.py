"""The conversations of graphs on `messages`, and the answers that were handed to a graph's `interrupt()`."""

import sqlalchemy as sa
from alembic import op

revision = "004"
down_revision = "003"


def upgrade() -> None:
    op.create_table(
        "conversations",
        sa.Column("caller", sa.Text, primary_key=True),
        sa.Column("context_id", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),  # how many turns it has taken in
        sa.Column("encoding", sa.Text, nullable=False),  # as LangGraph's serializer names it
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "turns",  # tasks that have begun, and are not yet part of their conversation
        sa.Column("task_id", sa.Text, primary_key=True),
        sa.Column("caller", sa.Text, nullable=False),
        sa.Column("context_id", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),  # of the conversation that it began from
    )
    op.create_index("turns_by_context", "turns", ["caller", "context_id"])
    op.create_table(
        "resumes",
        sa.Column("task_id", sa.Text, primary_key=True),
        sa.Column("pause_id", sa.Text, primary_key=True),
        sa.Column("tool_calls", sa.Text, nullable=False),  # JSON: the ids of those that waited for the answer
    )
