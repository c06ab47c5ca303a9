"""Tasks, what was said in them, what they spent, and the tasks that they started elsewhere."""

import sqlalchemy as sa
from alembic import op

revision = "001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tasks",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("caller", sa.Text, nullable=False),
        sa.Column("context_id", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("said", sa.Integer, nullable=False),  # the number of its newest message
        sa.Column("status", sa.Integer),  # the number of its status message
        sa.Column("artifact", sa.LargeBinary),
        sa.Column("created", sa.BigInteger, nullable=False),  # microseconds
        sa.Column("updated", sa.BigInteger, nullable=False),
    )
    op.create_index("tasks_by_context", "tasks", ["caller", "context_id", "created"])
    working = sa.text("state = 'working'")
    op.create_index("tasks_working", "tasks", ["id"], sqlite_where=working, postgresql_where=working)
    op.create_table(
        "messages",
        sa.Column("task_id", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("sender", sa.Text, nullable=False),  # the caller, or empty for the agent itself
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("answers", sa.Text),  # the request that it validly answered
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.UniqueConstraint("sender", "id"),
    )
    op.create_table(
        "children",
        sa.Column("task_id", sa.Text, primary_key=True),
        sa.Column("message_id", sa.Text, primary_key=True),
        sa.Column("delegate", sa.Text, nullable=False),
        sa.Column("child_id", sa.Text),
        sa.Column("ended", sa.Integer, nullable=False, server_default="0"),
    )
    running = sa.text("ended = 0")
    op.create_index("children_running", "children", ["task_id"], sqlite_where=running, postgresql_where=running)
    op.create_table(
        "spending",
        sa.Column("task_id", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("step", sa.Text),  # the key of the agent's own call; null for one that a delegate reported
        sa.Column("day", sa.Text),  # UTC; null likewise
        sa.Column("said", sa.Integer, nullable=False),  # the task's newest message then, to compare with an allowance
        sa.Column("calls", sa.Integer, nullable=False),
        sa.Column("tokens", sa.BigInteger, nullable=False),
        sa.Column("cost", sa.Double, nullable=False),
        sa.Column("result", sa.Text),  # JSON, on the attempt that ended the step
    )
    op.create_index("spending_by_day", "spending", ["day", "calls", "tokens", "cost"])
