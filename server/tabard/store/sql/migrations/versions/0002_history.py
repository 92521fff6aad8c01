"""Undos and rewinds, erasures, and what spectators watch."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "reversals",
        sa.Column(
            "world", sa.String, sa.ForeignKey("worlds.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("seq", sa.BigInteger, nullable=False),
        sa.Column("flips", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("world", "seq"),
    )
    op.add_column("worlds", sa.Column("edition", sa.Integer, nullable=False, server_default="0"))
    for column in (
        sa.Column("since", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("team", sa.String),
        sa.Column("director", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("delay", sa.Integer, nullable=False, server_default="0"),
    ):
        op.add_column("seats", column)
    # They held copies of messages, out of an erasure's reach. Opening a world makes new ones.
    op.execute("DELETE FROM snapshots")
