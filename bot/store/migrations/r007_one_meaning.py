"""Gives each column one meaning, by splitting those that had several."""

from alembic import op
from sqlalchemy import Column, Double, Integer, Text

revision = "007"
down_revision = "006"


def _flag(name: str) -> Column[int]:
    return Column(name, Integer, nullable=False, server_default="0")


def upgrade() -> None:
    _split_inputs()
    _split_thread_steps()
    _split_posts()
    _mark_pruned_runs()
    _split_prompt_stages()
    op.execute("ALTER TABLE tallies RENAME COLUMN person TO subject")


def _split_inputs() -> None:
    """`inputs` was also the queue of replies and the readiness probe."""
    op.create_table(
        "queued_replies",
        Column("key", Text, primary_key=True),
        Column("run_id", Text, nullable=False, index=True),
        Column("at", Double, nullable=False),
        Column("request", Text, nullable=False),
    )
    op.execute(
        "INSERT INTO queued_replies (key, run_id, at, request)"
        " SELECT key, queued_for, at, request FROM inputs WHERE queued_for IS NOT NULL"
    )
    op.drop_index("inputs_queued")
    op.execute("ALTER TABLE inputs DROP COLUMN queued_for")
    op.execute("ALTER TABLE inputs DROP COLUMN request")
    op.create_table("probes", Column("key", Text, primary_key=True), Column("filler", Text, nullable=False))


def _split_thread_steps() -> None:
    """`step` also held the fallback, times a million."""
    op.add_column("threads", _flag("fallback"))
    op.execute("UPDATE threads SET fallback = step / 1000000, step = step - step / 1000000 * 1000000 WHERE step > 0")


def _split_posts() -> None:
    """`posts.ts` held a message's ts, a row's number or a time, by the prefix of its slot."""
    op.add_column("threads", Column("retry_at", Double))
    op.execute(
        "UPDATE threads SET retry_at = (SELECT CAST(ts AS DOUBLE PRECISION) FROM posts"
        " WHERE thread_id = threads.id AND slot = 'parked') WHERE parked IS NOT NULL"
    )

    op.create_table("slack_statuses", Column("thread_id", Text, primary_key=True))
    op.execute(r"INSERT INTO slack_statuses (thread_id) SELECT thread_id FROM posts WHERE slot = 'live\:status'")

    op.create_table(
        "slack_deferred_edits",
        Column("thread_id", Text, primary_key=True),
        Column("slot", Text, primary_key=True),
        Column("seq", Integer, nullable=False),
    )
    op.execute(
        "INSERT INTO slack_deferred_edits (thread_id, slot, seq)"
        " SELECT thread_id, substr(slot, 7), CAST(ts AS INTEGER) FROM posts WHERE substr(slot, 1, 6) = 'stale:'"
    )

    op.create_table(
        "slack_messages",
        Column("thread_id", Text, primary_key=True),
        Column("slot", Text, primary_key=True),
        Column("ts", Text),
        _flag("transient"),
    )
    op.execute(
        "INSERT INTO slack_messages (thread_id, slot, ts, transient)"
        " SELECT thread_id, substr(slot, 6), nullif(ts, ''), 1"
        r" FROM posts WHERE substr(slot, 1, 5) = 'live:' AND slot <> 'live\:status'"
    )
    op.execute(
        "INSERT INTO slack_messages (thread_id, slot, ts, transient)"
        " SELECT thread_id, slot, nullif(ts, ''), 0 FROM posts"
        " WHERE slot <> 'parked' AND substr(slot, 1, 5) <> 'live:' AND substr(slot, 1, 6) <> 'stale:'"
        " ON CONFLICT DO NOTHING"
    )
    op.execute("CREATE INDEX slack_messages_transient ON slack_messages (thread_id) WHERE transient = 1")
    op.drop_table("posts")


def _mark_pruned_runs() -> None:
    """An empty `task_id` meant pruned."""
    op.drop_index("runs_unpruned")
    op.add_column("runs", _flag("pruned"))
    op.execute("UPDATE runs SET pruned = 1, task_id = NULL WHERE task_id = ''")
    op.execute("CREATE INDEX runs_unpruned ON runs (ended) WHERE ended IS NOT NULL AND pruned = 0")


def _split_prompt_stages() -> None:
    """`stage` packed two flags."""
    op.add_column("prompts", _flag("reminded"))
    op.add_column("prompts", _flag("escalated"))
    op.execute("UPDATE prompts SET reminded = stage & 1, escalated = stage / 2 WHERE stage > 0")
    op.execute("ALTER TABLE prompts DROP COLUMN stage")
