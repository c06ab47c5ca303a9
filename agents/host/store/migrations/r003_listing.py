"""The order of ListTasks. The state is there so that a count reads no task's row."""

from alembic import op

revision = "003"
down_revision = "002"


def upgrade() -> None:
    op.create_index("tasks_by_change", "tasks", ["caller", "updated", "id", "state"])
