"""When a prompt was shown, what was typed before that, and sign-ins that an agent waits for."""

from alembic import op
from sqlalchemy import Column, Double, Integer, Text, text

revision = "006"
down_revision = "005"


def upgrade() -> None:
    op.add_column("prompts", Column("shown_at", Double))
    op.add_column("prompts", Column("typed_early", Text))
    op.add_column("prompts", Column("private_text", Text, nullable=False, server_default=""))
    op.add_column("runs", Column("awaits_sign_in", Integer, nullable=False, server_default="0"))
    op.execute(text("CREATE INDEX runs_signing_in ON runs (id) WHERE awaits_sign_in = 1"))
    # A Slack card was shown at its message's ts. The local consoles show a prompt as soon as it exists.
    op.execute(
        text(
            "UPDATE prompts SET shown_at = (SELECT CASE WHEN r.console = 'local' THEN prompts.opened"
            " ELSE CAST(nullif(p.ts, '') AS DOUBLE PRECISION) END"
            " FROM runs r LEFT JOIN posts p ON p.thread_id = r.thread_id AND p.slot = prompts.id"
            " WHERE r.id = prompts.run_id) WHERE state = 'open'"
        )
    )
