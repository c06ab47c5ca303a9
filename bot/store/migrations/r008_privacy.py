"""The record of erasures, how the audit's retention finds what is old, and a key for secrets' fingerprints."""

from alembic import op
from sqlalchemy import Column, Double, Text, text

from threadesk.bot.model.fingerprints import rekeyed
from threadesk.bot.store.keys import fingerprint_keys

revision = "008"
down_revision = "007"


def upgrade() -> None:
    op.create_table(
        "erasures",
        Column("at", Double, primary_key=True),
        Column("run_id", Text, primary_key=True),  # empty when the person had no run
        Column("operator", Text, nullable=False),
        Column("person", Text, nullable=False),  # empty when one run was named
    )
    op.execute("CREATE INDEX runs_pruned ON runs (ended) WHERE ended IS NOT NULL AND pruned = 1")
    _rekey_fingerprints()


def _rekey_fingerprints() -> None:
    """They were keyed by their agent's credential alone, so without one a short secret could be guessed."""
    connection = op.get_bind()
    runs = connection.execute(text("SELECT id, masks FROM runs WHERE masks <> ''")).all()
    if not runs:
        return
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA secure_delete = ON")  # or the old ones stay in the file's free space
    key = fingerprint_keys()[0]
    for run_id, masks in runs:
        values = {"id": run_id, "masks": " ".join(rekeyed(key, each) for each in masks.split())}
        connection.execute(text("UPDATE runs SET masks = :masks WHERE id = :id"), values)
