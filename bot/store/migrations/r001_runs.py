"""Threads, their runs and timelines, prompts, and what came in and went out."""

from alembic import op
from sqlalchemy import Column, Double, Integer, LargeBinary, Text, text

revision = "001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "threads",
        Column("id", Text, primary_key=True),
        Column("console", Text, nullable=False),
        Column("channel", Text, nullable=False),
        Column("root", Text),
        Column("head", Integer, nullable=False, server_default="0"),
        Column("flushed", Integer, nullable=False, server_default="0"),
        Column("step", Integer, nullable=False, server_default="0"),
        Column("unsure", Integer, nullable=False, server_default="0"),
        Column("parked", Text),
        sqlite_with_rowid=False,
    )
    # Only a command's thread has an id that does not tell its place.
    op.execute(text("CREATE INDEX threads_opened ON threads (channel, root) WHERE id <> channel || ':' || root"))
    op.execute(text("CREATE INDEX threads_behind ON threads (console) WHERE flushed < head"))

    op.create_table(
        "inputs",
        Column("key", Text, primary_key=True),
        Column("at", Double, nullable=False),
        Column("queued_for", Text),
        Column("request", Text),
        sqlite_with_rowid=False,
    )
    op.execute(text("CREATE INDEX inputs_queued ON inputs (queued_for) WHERE queued_for IS NOT NULL"))

    op.create_table(
        "runs",
        Column("id", Text, primary_key=True),
        Column("thread_id", Text, nullable=False),
        Column("console", Text, nullable=False),
        Column("channel", Text, nullable=False),
        Column("requester", Text, nullable=False),
        Column("agent", Text, nullable=False),
        Column("language", Text, nullable=False),
        Column("request", Text, nullable=False),
        Column("created", Double, nullable=False),
        Column("state", Text, nullable=False),
        Column("context_id", Text),
        Column("task_id", Text),
        Column("prompt_id", Text),
        Column("delivery", Text, nullable=False),
        Column("cancel_owed", Integer, nullable=False),
        Column("due", Double),
        Column("ended", Double),
    )
    op.create_index("runs_thread", "runs", ["thread_id"])
    op.create_index("runs_created", "runs", ["created"])
    op.create_index("runs_requester", "runs", ["requester", "created"])
    op.execute(text("CREATE INDEX runs_open ON runs (requester, created) WHERE ended IS NULL"))
    op.execute(text("CREATE INDEX runs_waiting ON runs (agent, due) WHERE state = 'waiting'"))
    op.execute(text("CREATE INDEX runs_waiting_in ON runs (channel, due) WHERE state = 'waiting'"))
    op.execute(text("CREATE INDEX runs_waiting_for ON runs (requester, due) WHERE state = 'waiting'"))
    op.execute(text("CREATE INDEX runs_due ON runs (due) WHERE due IS NOT NULL"))
    op.execute(text("CREATE INDEX runs_busy ON runs (id) WHERE state = 'working' OR cancel_owed = 1"))

    op.create_table(
        "timeline",
        Column("thread_id", Text, primary_key=True),
        Column("seq", Integer, primary_key=True, autoincrement=False),
        Column("run_id", Text, nullable=False),
        Column("key", Text),
        Column("at", Double, nullable=False),
        Column("kind", Text, nullable=False),
        Column("data", Text, nullable=False),
    )
    op.execute(text("CREATE UNIQUE INDEX timeline_once ON timeline (run_id, key) WHERE key IS NOT NULL"))

    op.create_table(
        "prompts",
        Column("id", Text, primary_key=True),
        Column("run_id", Text, nullable=False),
        Column("pause", Text, nullable=False),
        Column("prompt", Text, nullable=False),
        Column("hash", Text, nullable=False),
        Column("opened", Double, nullable=False),
        Column("deadline", Double, nullable=False),
        Column("state", Text, nullable=False),
        Column("stage", Integer, nullable=False),
        Column("signers", Text, nullable=False),
        Column("answer", Text),
        Column("cursor", Text, nullable=False),
        Column("reply", Text),
        Column("decided_by", Text),
        Column("decided_at", Double),
    )
    op.create_index("prompts_run", "prompts", ["run_id"])

    op.create_table(
        "posts",
        Column("thread_id", Text, primary_key=True),
        Column("slot", Text, primary_key=True),
        Column("ts", Text, nullable=False),
    )

    op.create_table(
        "usage",
        Column("day", Text, primary_key=True),
        Column("scope", Text, primary_key=True),
        Column("subject", Text, primary_key=True),
        Column("calls", Double, nullable=False),
        Column("tokens", Double, nullable=False),
        Column("cost", Double, nullable=False),
    )

    op.create_table(
        "tallies",
        Column("person", Text, primary_key=True),
        Column("since", Double, nullable=False),
        Column("requests", Integer, nullable=False),
        Column("open_at_most", Integer, nullable=False),
    )

    op.create_table(
        "files",
        Column("id", Text, primary_key=True),
        Column("run_id", Text, nullable=False, index=True),
        Column("content", LargeBinary, nullable=False),
    )

    op.create_table(
        "links",
        Column("digest", Text, primary_key=True),
        Column("console", Text, nullable=False),
        Column("attachment", Text, nullable=False),
        Column("expires", Double, nullable=False),
    )
