"""Fingerprints of the secrets that a run was given."""

from alembic import op
from sqlalchemy import Column, Text

revision = "004"
down_revision = "003"


def upgrade() -> None:
    op.add_column("runs", Column("masks", Text, nullable=False, server_default=""))
