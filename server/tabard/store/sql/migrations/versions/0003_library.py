"""The host's library."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    def placed() -> tuple[sa.Column[str], ...]:
        return (
            sa.Column("id", sa.String, primary_key=True),
            sa.Column("name", sa.String, nullable=False),
            sa.Column("folder", sa.String, sa.ForeignKey("library_folders.id")),
        )

    op.create_table("library_folders", *placed())
    op.create_table(
        "library_entries",
        *placed(),
        sa.Column("what", sa.String, nullable=False),
        *(sa.Column(name, sa.String) for name in ("system", "kind", "picture", "colour")),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
