"""Indexes that keep start-up, the sweeps and a reply from reading rows that do not concern them."""

from alembic import op
from sqlalchemy import text

revision = "005"
down_revision = "004"


def upgrade() -> None:
    op.execute(text("CREATE INDEX posts_live ON posts (thread_id) WHERE slot LIKE 'live:%'"))
    op.execute(text("CREATE INDEX posts_stale ON posts (thread_id) WHERE slot LIKE 'stale:%'"))
    op.drop_index("runs_thread")  # for a person's latest run in a thread, SQLite passed it over for all their runs
    op.create_index("runs_thread", "runs", ["thread_id", "requester", "created"])
    op.drop_index("threads_behind")
    op.execute(text("CREATE INDEX threads_behind ON threads (console, parked) WHERE flushed < head"))
